#pragma once

#include <random>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

// Seeded grids for tests and benchmarks.
namespace kopi::test {

using Random = std::mt19937_64;

// From 0 to `bound` - 1.
int random_below(Random& random, int bound);

Transform random_transform(Random& random);
Grid disguise(const Grid& grid, Random& random);

// `clues` cells with any of the digits 1 to `digits`, with no regard for the rules.
Grid random_cells(Random& random, int clues, int digits = kSide);

// A full grid that obeys the rules.
Grid random_solution(Random& random);

// `clues` of the clues of `grid`. The result need not have only one solution.
Grid random_subset(const Grid& grid, int clues, Random& random);

}  // namespace kopi::test
