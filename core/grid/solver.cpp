#include "core/grid/solver.h"

#include <algorithm>
#include <bit>

#include "core/grid/solver_board.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace solver {
namespace {

Board board_of(const Grid& grid) {
  static constexpr std::array<std::uint32_t, kSide + 1> kCandidates{kField, 1,  2,  4,   8,
                                                                    16,     32, 64, 128, 256};
  Board board{};
  for (int i = 0; i < kSide; ++i) {
    const auto band = [&](int b) {
      const std::uint8_t* cell = &grid.cells[(3 * b + i / 3) * kSide + i % 3];
      return kCandidates[cell[0]] | kCandidates[cell[3]] << kFieldBits |
             kCandidates[cell[6]] << 2 * kFieldBits;
    };
    board.cells[i] = Lanes{band(0), band(1), band(2), band(0)};
  }
  return board;
}

Grid grid_of(const Board& board) {
  Grid grid;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      grid.at(row, column) = std::countr_zero(board.candidates(Spot::of(row, column))) + 1;
    }
  }
  return grid;
}

Lanes larger_fields(Lanes a, Lanes b) {
  const Lanes guards = ((a | kGuards) - b) & kGuards;
  return b ^ ((a ^ b) & (guards - (guards >> kSide)));
}

// The open cell with the fewest candidates.
Spot narrowest_cell(const Board& board) {
  Spot best;
  int fewest = kSide + 1;
  for (int cell = 0; cell < kCells; ++cell) {
    const Spot spot = Spot::of(cell / kSide, cell % kSide);
    const int count = std::popcount(board.candidates(spot));
    if (count < 2 || count >= fewest) continue;
    fewest = count;
    best = spot;
  }
  return best;
}

// Of the cells with two candidates, the one that sees the most open cells: either guess then
// settles much.
Spot cell_to_guess(const Board& board) {
  std::array<Lanes, kSide> pairs;
  std::array<Lanes, 3> in_row{};
  std::array<Lanes, 3> in_column{};
  for (int i = 0; i < kSide; ++i) {
    const Lanes others = without_lowest(board.cells[i]);
    const Lanes open = filled(others);
    pairs[i] = open & ~filled(without_lowest(others));
    in_row[i / 3] += open & kOnes;
    in_column[i % 3] += open & kOnes;
  }
  const Lanes in_box = in_row[0] + in_row[1] + in_row[2];
  for (Lanes& row : in_row) row = next_stack(row + (next_stack(row) & kDigits)) & kDigits;
  for (Lanes& column : in_column) column = next_band(column + next_band(column));

  // A rank is the count of at most 21 cells, then four bits that name the vector.
  Lanes ranks{};
  for (std::uint32_t i = 0; i < kSide; ++i) {
    const Lanes seen = in_box + in_row[i / 3] + in_column[i % 3];
    ranks = larger_fields(ranks, (seen << 4 | i * kOnes) & pairs[i]);
  }
  if (!any(ranks)) return narrowest_cell(board);
  std::uint32_t best = 0;
  for (int band = 0; band < 3; ++band) {
    for (int stack = 0; stack < 3; ++stack) {
      best = std::max(best, (ranks[band] >> stack * kFieldBits & kField) << 4 | band << 2 | stack);
    }
  }
  const int rank = static_cast<int>(best);
  return {rank >> 4 & 15, rank >> 2 & 3, (rank & 3) * kFieldBits};
}

// Sweeps until no more cells settle; false on a contradiction. A full board that passes has been
// through one whole sweep unchanged, so it obeys the rules.
bool propagate(Board& board, int& sweeps) {
  for (;;) {
    const Lanes before = board.placed;
    ++sweeps;
    if (!board.sweep()) return false;
    if (!any(board.placed ^ before)) return true;
  }
}

// Also tries every candidate, and removes those that lead straight to a contradiction.
bool propagate_with_trials(Board& board, int& sweeps) {
  if (!propagate(board, sweeps)) return false;
  for (int cell = 0; cell < kCells; ++cell) {
    const Spot spot = Spot::of(cell / kSide, cell % kSide);
    for (std::uint32_t digit = 1; digit < kField; digit <<= 1) {
      const std::uint32_t candidates = board.candidates(spot);
      if ((candidates & digit) == 0 || candidates == digit) continue;
      Board trial = board;
      trial.remove(spot, candidates ^ digit);
      if (propagate(trial, sweeps)) continue;
      board.remove(spot, digit);
      if (!propagate(board, sweeps)) return false;
    }
  }
  return true;
}

// Depth first, for as long as `wants_more` of each solved board. False if the budget runs out.
template <bool (*Propagate)(Board&, int&)>
bool visit_solutions(Board board, int budget, const auto& wants_more) {
  // Each waiting board is the other side of a guess, and each guess settles a cell.
  std::array<Board, kCells> waiting;
  int depth = 0;
  for (int sweeps = 0; sweeps < budget;) {
    if (Propagate(board, sweeps)) {
      if (any(board.placed ^ kDigits)) {
        const Spot spot = cell_to_guess(board);
        const std::uint32_t candidates = board.candidates(spot);
        const std::uint32_t guess = candidates & -candidates;
        waiting[depth] = board;
        waiting[depth++].remove(spot, guess);
        board.remove(spot, candidates ^ guess);
        continue;
      }
      if (!wants_more(board)) return true;
    }
    if (depth == 0) return true;
    board = waiting[--depth];
  }
  return false;
}

template <bool (*Propagate)(Board&, int&)>
Solved search(const Board& board, int budget) {
  Solved found{Solutions::kNone};
  const auto until_the_second = [&](const Board& solved) {
    found = found.solutions == Solutions::kNone ? Solved{Solutions::kOne, grid_of(solved)}
                                                : Solved{Solutions::kMany};
    return found.solutions == Solutions::kOne;
  };
  return visit_solutions<Propagate>(board, budget, until_the_second) ? found : Solved{};
}

}  // namespace
}  // namespace solver

std::string_view name_of(Solutions solutions) {
  constexpr std::array<std::string_view, 4> kNames{"none", "one", "many", "unknown"};
  return kNames.at(static_cast<std::size_t>(solutions));
}

Solved solve(const Grid& grid) {
  return solve_within(grid, kSolverBudget);
}

// A plain search is quickest even for the hardest puzzles. What outlasts it is typically a sparse
// grid whose contradiction lies away from the guesses, and trials find that at once.
Solved solve_within(const Grid& grid, int budget) {
  stop_point();
  const solver::Board board = solver::board_of(grid);
  const int plain_budget = budget / 8;
  const Solved solved = solver::search<solver::propagate>(board, plain_budget);
  if (solved.solutions != Solutions::kUnknown) return solved;
  return solver::search<solver::propagate_with_trials>(board, budget - plain_budget);
}

std::vector<Grid> few_solutions(const Grid& grid, std::size_t most) {
  std::vector<Grid> solutions;
  const bool ended = solver::visit_solutions<solver::propagate>(
      solver::board_of(grid), kSolverBudget / 8, [&](const solver::Board& solved) {
        solutions.push_back(solver::grid_of(solved));
        return solutions.size() <= most;
      });
  if (!ended || solutions.size() > most) solutions.clear();
  return solutions;
}

}  // namespace kopi
