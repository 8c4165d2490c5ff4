#pragma once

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

// A solution with 648 symmetries, the most that any has.
Grid most_symmetric_solution();

// Each row is the one above, shifted: the one solution of many a simple generator. 54 symmetries.
Grid shifted_rows_solution();

}  // namespace kopi::test
