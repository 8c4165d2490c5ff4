#pragma once

#include <vector>

#include "core/grid/grid.h"
#include "support/random_grids.h"

// Grids that are hard on a search for the canonical form.
namespace kopi::test {

struct MinlexVector {
  Grid grid;
  Grid form;
};

// The lines of tests/data/minlex.tsv. Those from kFirstAwkwardVector on are sparse, rule-breaking
// or highly symmetric.
std::vector<MinlexVector> minlex_vectors();
inline constexpr int kFirstAwkwardVector = 600;

// Full, with no digit twice in a row or column, but with no regard for the boxes. It is the table
// of a group, and so has many ties.
Grid random_latin_square(Random& random);

// The digit of each cell is a simple function of its band, stack, row and column.
Grid random_regular_grid(Random& random);

// A small change: to a cell, or a whole line that is cleared, filled or copied.
Grid mutate(Grid grid, Random& random);

}  // namespace kopi::test
