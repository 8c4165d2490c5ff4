#include "core/symmetry/canonical.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <tuple>

#include "core/symmetry/operations.h"
#include "support/random_puzzles.h"
#include "symmetry/exhaustive.h"
#include "symmetry/families.h"

namespace kopi::test {
namespace {

// Operations are always allowed ones, so replaying them also shows that the transform is.
void expect_form(const Grid& grid, const Grid& form) {
  const Canonical canonical = canonicalize(grid);
  const Transform& transform = canonical.transform;
  ASSERT_EQ(canonical.form.text(), form.text()) << grid.text();
  EXPECT_EQ(canonical_form(grid), form) << grid.text();
  EXPECT_EQ(replay(grid, to_operations(transform, grid)), form) << grid.text();
  EXPECT_EQ(transform.then(transform.inverse()), Transform{}) << grid.text();
}

TEST(CanonicalForm, MatchesEveryVector) {
  const std::vector<MinlexVector> vectors = minlex_vectors();
  ASSERT_EQ(vectors.size(), 1200U);
  Random random(1);
  for (const auto& [grid, form] : vectors) {
    expect_form(grid, form);
    expect_form(form, form);
    expect_form(disguise(grid, random), form);
  }
}

TEST(CanonicalForm, OfTheEmptyGridIsEmpty) {
  expect_form(Grid{}, Grid{});
}

TEST(CanonicalForm, PutsALoneClueLast) {
  Grid form;
  form.cells.back() = 1;
  for (int cell = 0; cell < kCells; ++cell) {
    Grid grid;
    grid.cells[cell] = 1 + cell % kSide;
    expect_form(grid, form);
  }
}

TEST(CanonicalForm, OracleMatchesVectors) {
  const std::vector<MinlexVector> vectors = minlex_vectors();
  for (std::size_t i = 0; i < vectors.size(); i += 171) {
    EXPECT_EQ(exhaustive_form(vectors[i].grid).form.text(), vectors[i].form.text());
  }
}

class CanonicalFormOf : public testing::TestWithParam<GridFamily> {};

TEST_P(CanonicalFormOf, EqualsTheOracle) {
  Random random(2);
  for (int i = 0; i < 5; ++i) {
    const Grid grid = disguise(GetParam().make(random), random);
    expect_form(grid, exhaustive_form(grid).form);
  }
}

TEST_P(CanonicalFormOf, IsTheSameUnderAnyTransformAndItsOwnForm) {
  Random random(3);
  for (int i = 0; i < GetParam().samples && !HasFailure(); ++i) {
    const Grid grid = GetParam().make(random);
    const Grid copy = disguise(grid, random);
    const Canonical canonical = canonicalize(grid);
    expect_form(copy, canonical.form);
    EXPECT_EQ(canonical_form(canonical.form), canonical.form) << grid.text();
    EXPECT_EQ(transform_between(canonical, canonicalize(copy)).apply(grid), copy) << grid.text();
  }
}

INSTANTIATE_TEST_SUITE_P(Grids, CanonicalFormOf, testing::ValuesIn(grid_families()),
                         testing::PrintToStringParamName());

void expect_symmetries(const Grid& solution, std::size_t count) {
  const CanonicalSolution canonical = canonicalize_solution(solution);
  EXPECT_EQ(canonical.form, canonical_form(solution));
  std::set<std::tuple<bool, LineOrder, LineOrder>> different;
  for (const Transform& transform : canonical.transforms) {
    EXPECT_EQ(transform.apply(solution), canonical.form);
    different.emplace(transform.transpose, transform.rows, transform.columns);
  }
  EXPECT_EQ(canonical.transforms.size(), count) << solution.text();
  EXPECT_EQ(different.size(), count) << solution.text();
}

// Two rows of a band can trade the digits of a cycle of columns. The result is another solution,
// with only some of the symmetries.
Grid with_trade(const Grid& solution, Random& random) {
  const Grid before = disguise(solution, random);
  Grid after = before;
  const auto* top = before.cells.data();
  std::ptrdiff_t column = 0;
  do {
    std::swap(after.at(0, column), after.at(1, column));
    column = std::find(top, top + kSide, before.at(1, column)) - top;
  } while (column != 0);
  return after;
}

TEST(CanonicalSolution, FindsTheKnownCountsOfSymmetries) {
  Random random(4);
  for (int i = 0; i < 5; ++i) {
    expect_symmetries(disguise(most_symmetric_solution(), random), 648);
    expect_symmetries(disguise(shifted_rows_solution(), random), 54);
  }
}

TEST(CanonicalSolution, FindsAsManySymmetriesAsTheOracle) {
  Random random(5);
  std::set<int> counts;
  for (int i = 0; i < 10; ++i) {
    Grid grid = i % 2 == 0 ? most_symmetric_solution() : shifted_rows_solution();
    for (int trades = 0; trades <= i / 3; ++trades) grid = with_trade(grid, random);
    const Exhaustive oracle = exhaustive_form(grid);
    expect_symmetries(disguise(grid, random), oracle.ways);
    EXPECT_EQ(canonicalize_solution(grid).form, oracle.form);
    counts.insert(oracle.ways);
  }
  EXPECT_GE(counts.size(), 4U);
}

TEST(CanonicalSolution, RefusesWhatIsNotASolution) {
  Random random(6);
  Grid with_blank = random_solution(random);
  with_blank.cells[40] = 0;
  Grid with_repeat = random_solution(random);
  with_repeat.cells[0] = with_repeat.cells[1];
  Grid broken_boxes;
  for (int cell = 0; cell < kCells; ++cell)
    broken_boxes.cells[cell] = 1 + (cell / kSide + cell) % kSide;
  for (const Grid& grid : {Grid{}, with_blank, with_repeat, broken_boxes}) {
    EXPECT_THROW(canonicalize_solution(grid), std::invalid_argument) << grid.text();
  }
}

}  // namespace
}  // namespace kopi::test
