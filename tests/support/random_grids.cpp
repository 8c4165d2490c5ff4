#include "support/random_grids.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace kopi::test {
namespace {

LineOrder random_line_order(Random& random) {
  std::array<int, 3> triples{0, 1, 2};
  std::shuffle(triples.begin(), triples.end(), random);
  LineOrder order{};
  for (int i = 0; i < kSide; ++i) order[i] = 3 * triples[i / 3] + i % 3;
  for (int i = 0; i < kSide; i += 3) std::shuffle(order.begin() + i, order.begin() + i + 3, random);
  return order;
}

// `used` holds a bit for each digit placed in each row, column and box.
bool fill_from(int cell, Grid& grid, std::array<int, 3 * kSide>& used, Random& random) {
  if (cell == kCells) return true;
  int& row = used[cell / kSide];
  int& column = used[kSide + cell % kSide];
  int& box = used[2 * kSide + cell / 27 * 3 + cell % kSide / 3];
  const int start = random_below(random, kSide);
  for (int i = 0; i < kSide; ++i) {
    const int digit = (start + i) % kSide + 1;
    const int bit = 1 << digit;
    if (((row | column | box) & bit) != 0) continue;
    for (int* unit : {&row, &column, &box}) *unit ^= bit;
    grid.cells[cell] = digit;
    if (fill_from(cell + 1, grid, used, random)) return true;
    for (int* unit : {&row, &column, &box}) *unit ^= bit;
  }
  return false;
}

}  // namespace

int random_below(Random& random, int bound) {
  return static_cast<int>(random() % bound);
}

Transform random_transform(Random& random) {
  Transform transform{random_below(random, 2) == 1, random_line_order(random),
                      random_line_order(random)};
  std::shuffle(transform.digits.begin() + 1, transform.digits.end(), random);
  return transform;
}

Grid disguise(const Grid& grid, Random& random) {
  return random_transform(random).apply(grid);
}

Grid random_cells(Random& random, int clues, int digits) {
  Grid grid;
  for (int i = 0; i < clues; ++i) grid.cells[i] = 1 + random_below(random, digits);
  std::shuffle(grid.cells.begin(), grid.cells.end(), random);
  return grid;
}

Grid random_solution(Random& random) {
  Grid grid;
  std::array<int, 3 * kSide> used{};
  fill_from(0, grid, used, random);
  return disguise(grid, random);
}

Grid random_subset(const Grid& grid, int clues, Random& random) {
  std::vector<int> filled;
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] != 0) filled.push_back(cell);
  }
  std::shuffle(filled.begin(), filled.end(), random);
  Grid subset;
  for (int i = 0; i < clues; ++i) subset.cells[filled.at(i)] = grid.cells[filled.at(i)];
  return subset;
}

}  // namespace kopi::test
