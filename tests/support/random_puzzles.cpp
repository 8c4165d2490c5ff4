#include "support/random_puzzles.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/grid/solver.h"

namespace kopi::test {
namespace {

// Drops clues in a random order while one solution remains, down to `clues` at the least.
Grid thinned(Grid puzzle, int clues, Random& random) {
  std::array<int, kCells> order{};
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  int left = puzzle.clues();
  for (const int cell : order) {
    if (left <= clues) break;
    if (puzzle.cells[cell] == 0) continue;
    Grid lesser = puzzle;
    lesser.cells[cell] = 0;
    if (solve(lesser).solutions != Solutions::kOne) continue;
    puzzle = lesser;
    --left;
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

}  // namespace kopi::test
