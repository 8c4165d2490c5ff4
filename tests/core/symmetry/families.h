#pragma once

#include <ostream>
#include <vector>

#include "core/grid/grid.h"
#include "support/awkward_grids.h"
#include "support/random_grids.h"

namespace kopi::test {

// A kind of grid that takes its own way through the search.
struct GridFamily {
  const char* name;
  Grid (*make)(Random&);
  int samples;  // As many as are quick to test.
};

inline std::ostream& operator<<(std::ostream& out, const GridFamily& family) {
  return out << family.name;
}

template <int Fewest, int Most>
Grid part_of_solution(Random& random) {
  const Grid solution = random_solution(random);
  return random_subset(solution, Fewest + random_below(random, Most - Fewest + 1), random);
}

// No digit repeats in a line, but one may in a box.
inline Grid part_of_latin_square(Random& random) {
  const Grid square = random_latin_square(random);
  return random_subset(square, 10 + random_below(random, 71), random);
}

template <int Fewest, int Most>
Grid any_cells(Random& random) {
  const int clues = Fewest + random_below(random, Most - Fewest + 1);
  return random_cells(random, clues, 1 + random_below(random, kSide));
}

inline Grid nearly_regular_grid(Random& random) {
  return mutate(random_regular_grid(random), random);
}

inline std::vector<GridFamily> grid_families() {
  return {{"Sparse", part_of_solution<1, 16>, 1500},
          {"Puzzle", part_of_solution<17, 35>, 4000},
          {"Dense", part_of_solution<36, 80>, 800},
          {"Solution", random_solution, 100},
          {"LatinSquare", random_latin_square, 12},
          {"PartOfLatinSquare", part_of_latin_square, 1000},
          {"SparseRuleBreaking", any_cells<2, 20>, 800},
          {"DenseRuleBreaking", any_cells<21, 81>, 800},
          {"Regular", random_regular_grid, 150},
          {"NearlyRegular", nearly_regular_grid, 200}};
}

}  // namespace kopi::test
