#include "core/support/spill_sorter.h"

#include <gtest/gtest.h>

#include <set>

#include "support/random_grids.h"

namespace kopi::test {
namespace {

TEST(SpillSorter, SortsAndDropsRepeatsWhateverItsMemory) {
  for (const std::size_t bytes : {64, 1000, 40'000, 1'000'000}) {
    Random random(bytes);
    SpillSorter<int> sorter(bytes);
    std::set<int> expected;
    for (int i = 0; i < 25'000; ++i) {
      const int value = random_below(random, 30'000) - 15'000;
      sorter.add(value);
      expected.insert(value);
    }
    std::vector<int> sorted;
    sorter.drain(777, [&](std::span<const int> piece) {
      EXPECT_LE(piece.size(), 777U);
      sorted.insert(sorted.end(), piece.begin(), piece.end());
    });
    EXPECT_EQ(sorted, std::vector<int>(expected.begin(), expected.end())) << bytes;
    EXPECT_EQ(sorter.added(), 25'000U);
  }
}

TEST(SpillSorter, SortsKeysOfAnySpreadWithTheirTies) {
  using Row = std::array<std::int64_t, 2>;
  Random random(1);
  SpillSorter<Row> sorter(200'000);
  std::set<Row> expected;
  for (int i = 0; i < 25'000; ++i) {
    const Row row{static_cast<std::int64_t>(random()) >> i % 64, random_below(random, 50)};
    sorter.add(row);
    expected.insert(row);
  }
  std::vector<Row> sorted;
  sorter.drain(777, [&](auto piece) { sorted.insert(sorted.end(), piece.begin(), piece.end()); });
  EXPECT_TRUE(sorted == std::vector<Row>(expected.begin(), expected.end()));
}

}  // namespace
}  // namespace kopi::test
