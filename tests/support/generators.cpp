#include "support/generators.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/grid/solver.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

// Drops pairs of cells that a half turn exchanges, down to about `clues`.
Grid dug_in_pairs(Grid puzzle, int clues, Random& random) {
  std::array<int, kCells / 2 + 1> order{};
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  for (const int cell : order) {
    Grid lesser = puzzle;
    lesser.cells[cell] = lesser.cells[kCells - 1 - cell] = 0;
    if (puzzle.clues() > clues && solve(lesser).solutions == Solutions::kOne) puzzle = lesser;
  }
  return puzzle;
}

Grid on_pattern(const Grid& pattern, Random& random) {
  for (;;) {
    Grid puzzle = random_solution(random);
    for (int cell = 0; cell < kCells; ++cell) {
      if (pattern.cells[cell] == 0) puzzle.cells[cell] = 0;
    }
    if (solve(puzzle).solutions == Solutions::kOne) return puzzle;
  }
}

}  // namespace

std::vector<Generator> honest_generators(Random& random) {
  const Grid base = random_solution(random);
  const Grid pattern = dug_in_pairs(random_solution(random), 30, random);
  return {
      {"independent", random_puzzle},
      {"one base grid", [base](Random& own) { return random_puzzle_on(disguise(base, own), own); }},
      {"one symmetric base grid",
       [](Random& own) { return random_puzzle_on(disguise(shifted_rows_solution(), own), own); }},
      {"one unshuffled base grid, dug in pairs",
       [](Random& own) { return dug_in_pairs(shifted_rows_solution(), 32, own); }},
      {"one clue pattern", [pattern](Random& own) { return on_pattern(pattern, own); }}};
}

Grid copy_of(const Grid& original, int way, Random& random) {
  if (way < 3) return disguise(with_changed_clues(original, way, way, random), random);
  const Grid solution = solve(original).solution;
  Grid copy = original;
  while (copy.clues() < original.clues() + 8) {
    const int cell = random_below(random, kCells);
    copy.cells[cell] = solution.cells[cell];
  }
  return disguise(copy, random);
}

}  // namespace kopi::test
