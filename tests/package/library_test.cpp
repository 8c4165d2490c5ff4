#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <kopi/kopi.h>

#include <sstream>
#include <stdexcept>

#include "core/symmetry/operations.h"
#include "support/files.h"
#include "support/random_grids.h"

namespace kopi::test {
namespace {

using ::testing::IsEmpty;
using ::testing::Optional;
using ::testing::StrEq;
using ::testing::ThrowsMessage;

TEST(Library, GivesTheKnownCanonicalForms) {
  std::istringstream vectors(read_file(source_path("tests/data/minlex.tsv")));
  int count = 0;
  for (std::string grid, form; vectors >> grid >> form; ++count) {
    ASSERT_EQ(v1::canonical_form(grid), form) << grid;
  }
  EXPECT_EQ(count, 1200);
}

TEST(Library, GivesTheKnownHashOfAGridInNineLines) {
  const std::string sample = read_file(source_path("tests/data/pairwise-sample.in"));
  EXPECT_EQ(canonical_hash(sample.substr(sample.find('\n'), kCells + kSide)),
            "785ecf7d3817a636d449abf5a109b713cc6cdbb1170c5fefe80ece7664fe827f");
}

TEST(Library, StepsLeadFromAGridToItsDisguise) {
  Random random(1);
  for (int clues = 0; clues <= kCells; ++clues) {
    const Grid from = random_cells(random, clues);
    const Grid to = disguise(from, random);
    const auto steps = steps_between(from.text(), to.text());
    ASSERT_TRUE(steps) << from.text();
    Grid grid = from;
    for (const std::string& step : *steps) grid = Operation::parse(step).apply(grid);
    EXPECT_EQ(grid, to) << from.text();
    EXPECT_THAT(steps_between(from.text(), from.text()), Optional(IsEmpty()));
  }
}

TEST(Library, TakesOtherSizesAndRules) {
  std::istringstream vectors(read_file(source_path("tests/data/board-forms.tsv")));
  int count = 0;
  for (std::string grid, form, hash; vectors >> grid >> form >> hash; ++count) {
    ASSERT_EQ(v1::canonical_form(grid), form) << grid;
    ASSERT_EQ(canonical_hash(grid), hash);
    ASSERT_TRUE(steps_between(grid, form)) << grid;
  }
  EXPECT_GT(count, 200);
  EXPECT_THAT(steps_between("12.. .... 2... ..../cage=3:1.2", "43.. .... 3... ..../cage=7:1.2"),
              Optional(testing::Contains("I")));
  EXPECT_EQ(steps_between("1.............../diagonal", "1..............."), std::nullopt);
  EXPECT_THAT([] { return canonical_hash("................/windows"); },
              ThrowsMessage<std::invalid_argument>(StrEq("grid: rule 1: only a 9x9 has windows")));
}

TEST(Library, DifferentPuzzlesHaveNoSteps) {
  const std::string blanks(kCells - 2, '0');
  EXPECT_EQ(steps_between("11" + blanks, "12" + blanks), std::nullopt);
}

TEST(Library, ABadGridIsAStandardExceptionThatNamesTheParameterAndTheCause) {
  const std::string good(kCells, '.');
  const auto refusal = [](const char* message) {
    return ThrowsMessage<std::invalid_argument>(StrEq(message));
  };
  EXPECT_THAT([] { return v1::canonical_form({}); }, refusal("grid: 0 cells, expected 81"));
  EXPECT_THAT([&] { return canonical_hash(good + "1"); }, refusal("grid: 82 cells, expected 81"));
  EXPECT_THAT([&] { return steps_between("1 2", good); }, refusal("from: 2 cells, expected 81"));
  EXPECT_THAT([&] { return steps_between(good, good.substr(1) + "x"); },
              refusal("to: the cell in row 9, column 9 is neither a digit nor a blank"));
}

}  // namespace
}  // namespace kopi::test
