#include "core/symmetry/operations.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <utility>

#include "core/support/error.h"
#include "core/symmetry/symmetries.h"
#include "support/random_grids.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

Grid lone_clue(int row, int column, int digit) {
  Grid grid;
  grid.at(row - 1, column - 1) = digit;
  return grid;
}

TEST(Operation, DoesWhatItsTextSaysAndUndoesItself) {
  const Grid grid = lone_clue(2, 6, 7);
  const std::pair<const char*, Grid> cases[] = {{"F", lone_clue(6, 2, 7)},
                                                {"D 7 9", lone_clue(2, 6, 9)},
                                                {"D 1 7", lone_clue(2, 6, 1)},
                                                {"R 1 3", lone_clue(8, 6, 7)},
                                                {"C 2 1", lone_clue(2, 3, 7)},
                                                {"r 2 3", lone_clue(3, 6, 7)},
                                                {"c 4 6", lone_clue(2, 4, 7)},
                                                {"R 2 3", grid},
                                                {"D 7 7", grid},
                                                {"r 2 2", grid},
                                                {"C 2 2", grid}};
  for (const auto& [text, expected] : cases) {
    const Operation operation = Operation::parse(text);
    EXPECT_EQ(operation.text(), text);
    EXPECT_EQ(operation.apply(grid), expected) << text;
    EXPECT_EQ(operation.apply(expected), grid) << text;
  }
}

TEST(Operation, ReadsPastExtraSpace) {
  EXPECT_EQ(Operation::parse("  D\t3   5 \r").text(), "D 3 5");
}

TEST(Operation, NamesWhatIsWrongWithItsText) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "not an operation"},
      {"f", "not an operation"},
      {"F 1 2", "not an operation"},
      {"X 1 2", "not an operation"},
      {"DD 1 2", "not an operation"},
      {"D 1", "not an operation"},
      {"D 1 2 3", "not an operation"},
      {"D 0 1", "D takes two numbers from 1 to 9"},
      {"D 1 10", "D takes two numbers from 1 to 9"},
      {"r -1 2", "r takes two numbers from 1 to 9"},
      {"R 1 4", "R takes two numbers from 1 to 3"},
      {"C a 1", "C takes two numbers from 1 to 3"},
      {"r 3 4", "rows 3 and 4 are not in one band"},
      {"c 9 1", "columns 9 and 1 are not in one stack"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { Operation::parse(bad.first); },
                ThrowsMessage<InputError>(HasSubstr(bad.second)))
        << bad.first;
  }
}

TEST(ToOperations, ReplaysInAtMost25StepsThatEachChangeTheGrid) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Grid grid = random_cells(random, i % (kCells + 1), 1 + i % kSide);
    const Transform transform = random_transform(random);
    const Operations operations = to_operations(transform, grid);
    ASSERT_LE(operations.size(), 25U);
    Grid held = grid;
    for (const Operation& operation : operations) {
      const Grid next = Operation::parse(operation.text()).apply(held);
      ASSERT_NE(next, held) << operation.text() << " on " << held.text();
      held = next;
    }
    ASSERT_EQ(held, transform.apply(grid));
    ASSERT_EQ(replay(grid, operations), held);
  }
}

TEST(ToOperations, NeedsAll25WhenEverythingMovesInCycles) {
  Random random(2);
  const LineOrder cycles{4, 5, 3, 7, 8, 6, 1, 2, 0};
  const Transform transform{true, cycles, cycles, {0, 2, 3, 4, 5, 6, 7, 8, 9, 1}};
  EXPECT_EQ(to_operations(transform, random_solution(random)).size(), kMaxOperations);
}

TEST(ToOperations, SpellsOneTransformAlikeForAllGridsEvenIfADigitIsAbsent) {
  Random random(21);
  for (int round = 0; round < 200; ++round) {
    const Transform transform = random_transform(random);
    EXPECT_EQ(to_transform(to_operations(transform)), transform);
    const Grid grid = disguise(random_cells(random, kCells, 8 + round % 2), random);
    EXPECT_EQ(to_operations(transform, grid), to_operations(transform));
  }
}

TEST(Symmetries, AreAllFoundUpToTheLimit) {
  Random random(22);
  EXPECT_EQ(symmetries_of(random_cells(random, 60), 1000).size(), 1U);
  EXPECT_EQ(symmetries_of(random_cells(random, 60, 6), 1000).size(), 6U);
  EXPECT_EQ(symmetries_of(Grid(), 1000).size(), 1000U);
  const Grid grid = disguise(most_symmetric_solution(), random);
  const std::vector<Transform> symmetries = symmetries_of(grid, 1000);
  EXPECT_EQ(symmetries.size(), 648U);
  for (const Transform& symmetry : symmetries) EXPECT_EQ(symmetry.apply(grid), grid);
}

TEST(ToOperations, GivesNoneIfTheGridEndsAsItWas) {
  Grid grid = lone_clue(1, 1, 1);
  grid.at(1, 0) = 2;
  const Transform symmetry{.rows = {1, 0, 2, 3, 4, 5, 6, 7, 8},
                           .digits = {0, 2, 1, 3, 4, 5, 6, 7, 8, 9}};
  EXPECT_THAT(to_operations(symmetry, grid), IsEmpty());
}

}  // namespace
}  // namespace kopi::test
