#pragma once

#include <optional>

#include "core/grid/grid.h"
#include "support/random_grids.h"

// Seeded puzzles that have exactly one solution.
namespace kopi::test {

// About 26 clues, on a solution of its own.
Grid random_puzzle(Random& random);

// About 26 of the cells of `solution`, which is full and obeys the rules.
Grid random_puzzle_on(const Grid& solution, Random& random);

// As generators make them: no clue can be dropped. About 24 clues, and slower.
Grid random_minimal_puzzle_on(const Grid& solution, Random& random);

// `grid` with `removed` of its clues blanked, and `added` new ones that break no rule in cells that
// were blank. The result need not be solvable.
Grid with_changed_clues(const Grid& grid, int removed, int added, Random& random);

// `grid` with `count` more cells of `solution`.
Grid with_digits_of(const Grid& solution, int count, Grid grid, Random& random);

// Padded copies of a puzzle, not disguised. Each has one solution, which is not the puzzle's. There
// may be none to be had.

// It exchanges two digits in four or six cells of the solution, `swaps` times, and adds `added`
// clues. At most four digits move, and at most `swaps` + 2 of the puzzle's clues change with them.
std::optional<Grid> easy_edition(const Grid& puzzle, int swaps, int added, Random& random);

// It drops some clues and adds others, of a solution that differs in more than four digits.
std::optional<Grid> on_another_solution(const Grid& puzzle, int dropped, int added, Random& random);

// The puzzle with `right` cells of its solution, and `wrong` others that do not fit it.
Grid part_solved(const Grid& puzzle, int right, int wrong, Random& random);

// A solution with 648 symmetries, the most that any has.
Grid most_symmetric_solution();

// Each row is the one above, shifted: the one solution of many a simple generator. 54 symmetries.
Grid shifted_rows_solution();

}  // namespace kopi::test
