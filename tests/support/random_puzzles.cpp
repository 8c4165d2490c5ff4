#include "support/random_puzzles.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/grid/solver.h"

namespace kopi::test {
namespace {

// Drops clues of a full grid in a random order while one solution remains, down to `clues` at the
// least.
Grid thinned(Grid puzzle, int clues, Random& random) {
  std::array<int, kCells> order{};
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  int left = kCells;
  int next = 0;
  const auto try_dropping = [&](int count) {
    Grid lesser = puzzle;
    for (int i = next; i < next + count; ++i) lesser.cells[order[i]] = 0;
    if (solve(lesser).solutions != Solutions::kOne) return false;
    puzzle = lesser;
    left -= count;
    next += count;
    return true;
  };
  // Early clues can nearly always go, so they are tried many at a time, to the same effect.
  for (const int count : {24, 8, 4, 4, 3, 3}) try_dropping(count);
  while (next < kCells && left > clues) {
    if (!try_dropping(1)) ++next;
  }
  return puzzle;
}

}  // namespace

Grid random_puzzle(Random& random) {
  return random_puzzle_on(random_solution(random), random);
}

Grid random_puzzle_on(const Grid& solution, Random& random) {
  return thinned(solution, 26, random);
}

Grid random_minimal_puzzle_on(const Grid& solution, Random& random) {
  return thinned(solution, 0, random);
}

Grid with_changed_clues(const Grid& grid, int removed, int added, Random& random) {
  Grid copy = random_subset(grid, grid.clues() - removed, random);
  while (added > 0) {
    const int cell = random_below(random, kCells);
    const int digit = 1 + random_below(random, kSide);
    bool fits = grid.cells[cell] == 0 && copy.cells[cell] == 0;
    const int corner = cell / 27 * 27 + cell % kSide / 3 * 3;
    for (int i = 0; i < kSide; ++i) {
      fits = fits && copy.at(cell / kSide, i) != digit && copy.at(i, cell % kSide) != digit &&
             copy.cells[corner + i / 3 * kSide + i % 3] != digit;
    }
    if (!fits) continue;
    copy.cells[cell] = digit;
    --added;
  }
  return copy;
}

Grid most_symmetric_solution() {
  return Grid::parse(
      "123456789456789123789123456231564897564897231897231564312645978645978312978312645");
}

Grid shifted_rows_solution() {
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) {
    grid.cells[cell] = (cell / kSide * 3 + cell / 27 + cell) % kSide + 1;
  }
  return grid;
}

}  // namespace kopi::test
