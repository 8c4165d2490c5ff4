#include "support/random_puzzles.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <vector>

#include "core/grid/solver.h"
#include "core/match/match.h"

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

int random_blank(const Grid& grid, Random& random) {
  for (;;) {
    const int cell = random_below(random, kCells);
    if (grid.cells[cell] == 0) return cell;
  }
}

bool see_each_other(int a, int b) {
  return a / kSide == b / kSide || a % kSide == b % kSide ||
         (a / 27 == b / 27 && a % kSide / 3 == b % kSide / 3);
}

// Exchanges two digits in a few cells, so that the rules still hold.
bool swap_in_few_cells(Grid& solution, Random& random) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    std::vector<int> cells{random_below(random, kCells)};
    const int one = solution.cells[cells[0]];
    const int other = 1 + random_below(random, kSide);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (int cell = 0; cell < kCells; ++cell) {
        if (solution.cells[cell] + solution.cells[cells[i]] == one + other &&
            see_each_other(cell, cells[i]) && std::ranges::count(cells, cell) == 0)
          cells.push_back(cell);
      }
    }
    if (one == other || cells.size() > 6) continue;
    for (const int cell : cells) solution.cells[cell] = one + other - solution.cells[cell];
    return true;
  }
  return false;
}

// Some solution of a grid that has one or more.
Grid any_solution(Grid grid, Random& random) {
  for (Solved solved = solve(grid);;) {
    if (solved.solutions == Solutions::kOne) return solved.solution;
    Grid fuller = grid;
    fuller.cells[random_blank(grid, random)] = 1 + random_below(random, kSide);
    solved = solve(fuller);
    if (solved.solutions != Solutions::kNone) grid = fuller;
  }
}

constexpr int kAttemptsAtACopy = 200;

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

Grid with_digits_of(const Grid& solution, int count, Grid grid, Random& random) {
  for (; count > 0; --count) {
    const int cell = random_blank(grid, random);
    grid.cells[cell] = solution.cells[cell];
  }
  return grid;
}

std::optional<Grid> easy_edition(const Grid& puzzle, int swaps, int added, Random& random) {
  const Grid original = solve(puzzle).solution;
  for (int attempt = 0; attempt < kAttemptsAtACopy; ++attempt) {
    Grid solution = original;
    for (int i = 0; i < swaps; ++i) {
      if (!swap_in_few_cells(solution, random)) return std::nullopt;
    }
    Grid copy = puzzle;
    for (int cell = 0; cell < kCells; ++cell) {
      if (copy.cells[cell] != 0) copy.cells[cell] = solution.cells[cell];
    }
    copy = with_digits_of(solution, added, copy, random);
    if (solution != original && clues_in_common(copy, puzzle) >= puzzle.clues() - swaps - 2 &&
        solve(copy).solutions == Solutions::kOne)
      return copy;
  }
  return std::nullopt;
}

std::optional<Grid> on_another_solution(const Grid& puzzle, int dropped, int added,
                                        Random& random) {
  const Grid original = solve(puzzle).solution;
  for (int attempt = 0; attempt < kAttemptsAtACopy; ++attempt) {
    const Grid kept = random_subset(puzzle, puzzle.clues() - dropped, random);
    const Grid solution = any_solution(kept, random);
    std::bitset<kSide + 1> moved;
    for (int cell = 0; cell < kCells; ++cell) {
      if (solution.cells[cell] != original.cells[cell]) moved.set(solution.cells[cell]);
    }
    const Grid copy = with_digits_of(solution, added, kept, random);
    if (moved.count() > 4 && solve(copy).solutions == Solutions::kOne) return copy;
  }
  return std::nullopt;
}

Grid part_solved(const Grid& puzzle, int right, int wrong, Random& random) {
  const Grid solution = solve(puzzle).solution;
  Grid grid = with_digits_of(solution, right, puzzle, random);
  for (; wrong > 0; --wrong) {
    const int cell = random_blank(grid, random);
    grid.cells[cell] = 1 + (solution.cells[cell] + random_below(random, kSide - 1)) % kSide;
  }
  return grid;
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
