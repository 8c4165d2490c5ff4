#include "support/awkward_grids.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <string>

#include "support/files.h"

namespace kopi::test {
namespace {

// A number from 0 to 2 for each cell, linear in the four base-3 digits of its index.
std::array<int, kCells> random_trits(Random& random) {
  std::array<int, 4> weights{};
  for (int& weight : weights) weight = random_below(random, 3);
  std::array<int, kCells> trits{};
  for (int cell = 0; cell < kCells; ++cell) {
    trits[cell] = (weights[0] * cell + weights[1] * (cell / 3) + weights[2] * (cell / 9) +
                   weights[3] * (cell / 27)) %
                  3;
  }
  return trits;
}

}  // namespace

std::vector<MinlexVector> minlex_vectors() {
  std::istringstream in(read_file(source_path("tests/data/minlex.tsv")));
  std::vector<MinlexVector> vectors;
  for (std::string grid, form; in >> grid >> form;)
    vectors.push_back({Grid::parse(grid), Grid::parse(form)});
  return vectors;
}

Grid random_latin_square(Random& random) {
  Transform mix;
  if (random_below(random, 2) == 0) std::shuffle(mix.rows.begin(), mix.rows.end(), random);
  if (random_below(random, 2) == 0) std::shuffle(mix.columns.begin(), mix.columns.end(), random);
  const bool cyclic = random_below(random, 2) == 0;
  Grid grid;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const int a = mix.rows[row];
      const int b = mix.columns[column];
      grid.at(row, column) = 1 + (cyclic ? (a + b) % kSide : (a / 3 + b / 3) % 3 * 3 + (a + b) % 3);
    }
  }
  return grid;
}

Grid random_regular_grid(Random& random) {
  const auto high = random_trits(random);
  const auto low = random_trits(random);
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) grid.cells[cell] = 1 + 3 * high[cell] + low[cell];
  for (int sieves = random_below(random, 3); sieves > 0; --sieves) {
    const auto sieve = random_trits(random);
    for (int cell = 0; cell < kCells; ++cell) {
      if (sieve[cell] != 0) grid.cells[cell] = 0;
    }
  }
  return grid;
}

Grid mutate(Grid grid, Random& random) {
  if (random_below(random, 2) == 0) grid = Transform{.transpose = true}.apply(grid);
  std::uint8_t& cell = grid.cells[random_below(random, kCells)];
  std::uint8_t* row = &grid.at(random_below(random, kSide), 0);
  const Grid before = grid;
  switch (random_below(random, 8)) {
    case 0:
      std::fill_n(row, kSide, 0);
      break;
    case 1:
      std::copy_n(random_transform(random).digits.begin() + 1, kSide, row);
      break;
    case 2:
      std::copy_n(&before.cells[kSide * random_below(random, kSide)], kSide, row);
      break;
    case 3:
      cell = 0;
      break;
    case 4:
      cell = before.cells[random_below(random, kCells)];
      break;
    case 5:
      std::swap(cell, grid.cells[random_below(random, kCells)]);
      break;
    default:
      cell = 1 + random_below(random, kSide);
  }
  return grid;
}

}  // namespace kopi::test
