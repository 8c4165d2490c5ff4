#include "grid/plain_solver.h"

#include <bit>

namespace kopi::test {
namespace {

// A bit for each digit, from bit 1, that no other cell in the row, column or box holds.
unsigned digits_allowed(const Grid& grid, int cell) {
  const int row = cell / kSide;
  const int column = cell % kSide;
  Grid others = grid;
  others.cells[cell] = 0;
  unsigned seen = 0;
  for (int i = 0; i < kSide; ++i) {
    seen |= 1U << others.at(row, i) | 1U << others.at(i, column) |
            1U << others.at(row - row % 3 + i / 3, column - column % 3 + i % 3);
  }
  return 0x3fe & ~seen;
}

void complete(Grid grid, Solved& found) {
  int narrowest = -1;
  unsigned digits = ~0U;
  for (int cell = 0; cell < kCells && std::popcount(digits) > 1; ++cell) {
    if (grid.cells[cell] != 0) continue;
    const unsigned allowed = digits_allowed(grid, cell);
    if (std::popcount(allowed) >= std::popcount(digits)) continue;
    narrowest = cell;
    digits = allowed;
  }
  if (narrowest < 0) {
    found = found.solutions == Solutions::kNone ? Solved{Solutions::kOne, grid}
                                                : Solved{Solutions::kMany};
    return;
  }
  for (; digits != 0 && found.solutions != Solutions::kMany; digits &= digits - 1) {
    grid.cells[narrowest] = std::countr_zero(digits);
    complete(grid, found);
  }
}

}  // namespace

Solved solve_plainly(const Grid& grid) {
  Solved found{Solutions::kNone};
  for (int cell = 0; cell < kCells; ++cell) {
    const int digit = grid.cells[cell];
    if (digit != 0 && (digits_allowed(grid, cell) >> digit & 1) == 0) return found;
  }
  complete(grid, found);
  return found;
}

}  // namespace kopi::test
