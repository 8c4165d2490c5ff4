#pragma once

#include <cstdint>

#include "core/grid/solver.h"
#include "core/puzzle/board.h"

namespace kopi {

struct SolvedBoard {
  Solutions solutions = Solutions::kUnknown;
  Board solution;  // Filled only for kOne: the board, with a digit in every cell.
};

// The budget of solve(), in looks at a cell or at a cage's digits.
inline constexpr std::int64_t kBoardSolverBudget = 100'000'000;

// Tells whether `board` has no, one or many solutions, or kUnknown when the budget runs out. Work
// depends on how the board is laid out, so solve the canonical form wherever disguises must agree.
// Thread-safe, and the same on every processor.
SolvedBoard solve(const Board& board);

// The same with another budget, and without the quicker solver that a classic grid has.
SolvedBoard solve_within(const Board& board, std::int64_t budget);

}  // namespace kopi
