#include "core/puzzle/board_solver.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "core/puzzle/notation.h"
#include "puzzle/sample_boards.h"

namespace kopi::test {
namespace {

// True if the digit in `cell` breaks no rule.
bool fits(const Board& board, int cell) {
  const int side = board.side;
  const auto clashes = [&](int other) {
    return other != cell && board.cells[other] == board.cells[cell];
  };
  for (int other = 0; other < side * side; ++other) {
    if (clashes(other) && (other / side == cell / side || other % side == cell % side ||
                           board.regions[other] == board.regions[cell]))
      return false;
  }
  for (const CellGroup& group : board.groups) {
    if (std::ranges::count(group.cells, cell) == 0) continue;
    int sum = 0;
    bool full = true;
    for (const int other : group.cells) {
      if (clashes(other)) return false;
      sum += board.cells[other];
      full &= board.cells[other] != 0;
    }
    if (group.is_cage() && full && sum != group.sum) return false;
  }
  return true;
}

// Up to two, by plain backtracking.
int count_solutions(Board& board, int cell = 0) {
  if (cell == board.side * board.side) return 1;
  if (board.cells[cell] != 0) return fits(board, cell) ? count_solutions(board, cell + 1) : 0;
  int count = 0;
  for (int digit = 1; digit <= board.side && count < 2; ++digit) {
    board.cells[cell] = digit;
    if (fits(board, cell)) count += count_solutions(board, cell + 1);
  }
  board.cells[cell] = 0;
  return std::min(count, 2);
}

TEST(BoardSolver, FindsTheOneSolutionOfPublishedPuzzles) {
  for (const std::string& line : published_boards()) {
    const Board board = parse_board(line);
    const SolvedBoard solved = solve_within(board, kBoardSolverBudget);
    ASSERT_EQ(solved.solutions, Solutions::kOne) << line;
    for (int cell = 0; cell < board.side * board.side; ++cell) {
      ASSERT_TRUE(solved.solution.cells[cell] != 0 && fits(solved.solution, cell)) << line;
      ASSERT_TRUE(board.cells[cell] == 0 || board.cells[cell] == solved.solution.cells[cell]);
    }
    EXPECT_EQ(solve(board).solution, solved.solution);
  }
}

TEST(BoardSolver, CountsAsPlainBacktrackingDoes) {
  Random random(1);
  std::map<Solutions, int> answers;
  const auto check = [&](Board board) {
    const Solutions solutions = solve(board).solutions;
    ++answers[solutions];
    EXPECT_EQ(static_cast<int>(solutions), count_solutions(board)) << text_of(board);
  };
  for (int round = 0; round < 2000; ++round) check(random_board(random, 4));
  for (const std::string& line : published_boards()) {
    Board board = parse_board(line);
    if (board.side > 6) continue;
    check(near_miss(board, random));
    if (board.has_cages()) board.groups.resize(board.groups.size() - random_below(random, 6));
    check(board);
  }
  for (const Solutions solutions : {Solutions::kNone, Solutions::kOne, Solutions::kMany})
    EXPECT_GT(answers[solutions], 50);
}

TEST(BoardSolver, ChecksACageWithTooManyFillingsToList) {
  // The first twelve cells of a row add up to anything from 78 to 234.
  const std::string cage = ":1.2.3.4.5.6.7.8.9.10.11.12";
  std::string cells = "123456789ABC" + std::string(613, '.');
  EXPECT_EQ(solve(parse_board(cells + "/cage=79" + cage)).solutions, Solutions::kNone);
  cells.replace(0, 12, 12, '.');
  EXPECT_EQ(solve(parse_board(cells + "/cage=156" + cage)).solutions, Solutions::kMany);
}

TEST(BoardSolver, GivesUpWhenItsBudgetRunsOut) {
  const Board empty = Board::empty({4, 4});
  EXPECT_EQ(solve_within(empty, 1000).solutions, Solutions::kUnknown);
  EXPECT_EQ(solve(empty).solutions, Solutions::kMany);
}

}  // namespace
}  // namespace kopi::test
