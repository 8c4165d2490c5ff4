#include "core/grid/solver.h"

#include <gtest/gtest.h>

#include <map>
#include <utility>

#include "core/symmetry/canonical.h"
#include "grid/plain_solver.h"
#include "support/files.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

TEST(Solver, NamesItsAnswers) {
  EXPECT_EQ(name_of(Solutions::kNone), "none");
  EXPECT_EQ(name_of(Solutions::kOne), "one");
  EXPECT_EQ(name_of(Solutions::kMany), "many");
  EXPECT_EQ(name_of(Solutions::kUnknown), "unknown");
}

TEST(Solver, AgreesWithPlainBacktracking) {
  Random random(1);
  std::map<Solutions, int> seen;
  for (int i = 0; i < 6000; ++i) {
    const Grid solution = random_solution(random);
    Grid grid = i % 3 == 0 ? random_puzzle_on(solution, random)
                           : random_subset(solution, 24 + i % 58, random);
    if (i % 2 == 0) grid.cells[random_below(random, kCells)] = random_below(random, kSide + 1);
    const Solved expected = solve_plainly(grid);
    const Solved solved = solve(grid);
    ASSERT_EQ(solved.solutions, expected.solutions) << grid.text();
    ASSERT_EQ(solved.solution, expected.solution) << grid.text();
    ++seen[solved.solutions];
  }
  for (const auto answer : {Solutions::kNone, Solutions::kOne, Solutions::kMany})
    EXPECT_GT(seen[answer], 500);
}

TEST(Solver, TwoEqualCluesLeaveNoSolutionExactlyWhenTheySeeEachOther) {
  EXPECT_EQ(solve(Grid{}).solutions, Solutions::kMany);
  for (int a = 0; a < kCells; ++a) {
    for (int b = 0; b < a; ++b) {
      Grid grid;
      grid.cells[a] = grid.cells[b] = 1 + (a + b) % kSide;
      const bool clash =
          a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
      ASSERT_EQ(solve(grid).solutions, clash ? Solutions::kNone : Solutions::kMany) << grid.text();
    }
  }
}

TEST(Solver, RefusesFullGridsThatBreakARule) {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    Grid grid = random_solution(random);
    ASSERT_EQ(solve(grid).solution, grid);
    // Exchanging two cells of one box and row breaks only columns.
    std::swap(grid.cells[0], grid.cells[1]);
    ASSERT_EQ(solve(disguise(grid, random)).solutions, Solutions::kNone);
    ASSERT_EQ(solve(random_cells(random, kCells, 1 + i % kSide)).solutions, Solutions::kNone);
  }
}

// Guessing elsewhere in these grids goes on for millions of steps.
TEST(Solver, SettlesSparseGridsWithAHiddenContradiction) {
  Random random(3);
  const Grid grid = Grid::parse(
      ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........");
  for (int i = 0; i < 20; ++i) EXPECT_EQ(solve(disguise(grid, random)).solutions, Solutions::kNone);
}

// Small budgets also hand ordinary puzzles to the solver's second, more careful search.
TEST(Solver, AnswersUnknownRatherThanWronglyWhenTheBudgetRunsOut) {
  Random random(4);
  std::map<Solutions, int> seen;
  for (int i = 0; i < 3000; ++i) {
    Grid grid = random_puzzle(random);
    grid.cells[random_below(random, kCells)] = random_below(random, kSide + 1);
    const Solved hurried = solve_within(grid, i % 100);
    ++seen[hurried.solutions];
    if (hurried.solutions == Solutions::kUnknown) continue;
    ASSERT_EQ(hurried.solutions, solve(grid).solutions) << grid.text();
    ASSERT_EQ(hurried.solution, solve(grid).solution) << grid.text();
  }
  EXPECT_EQ(seen.size(), 4);
}

TEST(Solver, SettlesEveryPublishedPuzzleWithinAFractionOfTheBudget) {
  for (const auto& [name, expected] : {std::pair{"17-clue.txt", Solutions::kOne},
                                       {"top1465.txt", Solutions::kOne},
                                       {"hardest-2011.txt", Solutions::kOne},
                                       {"hardest-2019.txt", Solutions::kOne},
                                       {"multi-solution.txt", Solutions::kMany}}) {
    const auto path = corpus_path(name);
    if (!path) GTEST_SKIP() << name << " is absent";
    for (const Grid& puzzle : read_list(*path)) {
      ASSERT_EQ(solve_within(canonical_form(puzzle), kSolverBudget / 2).solutions, expected)
          << puzzle.text();
    }
  }
}

TEST(RandomPuzzles, HaveTheGivenSolutionAndNoOther) {
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const Grid solution = random_solution(random);
    for (const Grid& puzzle :
         {random_puzzle_on(solution, random), random_minimal_puzzle_on(solution, random)}) {
      ASSERT_EQ(solve_plainly(puzzle).solution, solution);
      ASSERT_LT(puzzle.clues(), 30);
    }
  }
}

}  // namespace
}  // namespace kopi::test
