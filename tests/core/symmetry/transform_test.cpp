#include "core/symmetry/transform.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "core/symmetry/swaps.h"
#include "support/random_grids.h"

namespace kopi::test {
namespace {

TEST(Transform, TransposesBeforeItOrdersAndRelabels) {
  Grid grid;
  grid.at(0, 4) = 7;
  const Transform transform{.transpose = true,
                            .rows = {4, 3, 5, 0, 1, 2, 6, 7, 8},
                            .columns = {6, 7, 8, 1, 2, 0, 3, 4, 5},
                            .digits = {0, 7, 1, 3, 4, 5, 6, 2, 8, 9}};
  Grid expected;
  expected.at(0, 5) = 2;
  EXPECT_EQ(transform.apply(grid), expected);
  EXPECT_EQ(Transform{}.apply(grid), grid);
}

TEST(Transform, ComposesAsApplyingOneAfterTheOther) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Grid grid = random_cells(random, 60);
    const Transform a = random_transform(random);
    const Transform b = random_transform(random);
    const Transform c = random_transform(random);
    ASSERT_EQ(a.then(b).apply(grid), b.apply(a.apply(grid)));
    ASSERT_EQ(a.then(b).then(c), a.then(b.then(c)));
  }
}

TEST(Transform, InverseUndoesItFromEitherSide) {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const Grid grid = random_cells(random, 60);
    const Transform transform = random_transform(random);
    ASSERT_EQ(transform.inverse().apply(transform.apply(grid)), grid);
    ASSERT_EQ(transform.then(transform.inverse()), Transform{});
    ASSERT_EQ(transform.inverse().then(transform), Transform{});
  }
}

TEST(Transform, KnowsWhereEachCellCameFrom) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const Grid grid = random_cells(random, kCells);
    const Transform transform = random_transform(random);
    const Grid result = transform.apply(grid);
    for (int cell = 0; cell < kCells; ++cell) {
      ASSERT_EQ(result.cells[cell], transform.digits[grid.cells[transform.source_of(cell)]]);
    }
  }
}

int count_cycles(const std::vector<int>& order) {
  int cycles = 0;
  for (int start = 0; start < static_cast<int>(order.size()); ++start) {
    int member = order[start];
    while (member > start) member = order[member];
    cycles += member == start ? 1 : 0;
  }
  return cycles;
}

TEST(Swaps, ReachEveryOrderInTheFewestExchanges) {
  for (int size = 0; size <= 6; ++size) {
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    const std::vector<int> start = order;
    do {
      std::vector<int> held = start;
      int swaps = 0;
      for_each_swap(order, [&](int a, int b) {
        EXPECT_LT(a, b);
        std::swap(held.at(a), held.at(b));
        ++swaps;
      });
      ASSERT_EQ(held, order);
      ASSERT_EQ(swaps, size - count_cycles(order));
    } while (std::next_permutation(order.begin(), order.end()));
  }
}

}  // namespace
}  // namespace kopi::test
