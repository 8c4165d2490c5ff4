#include "core/companions/latin.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "core/support/error.h"

namespace kopi::test {
namespace {

// Fills every cell in every way, with no shortcut, and sorts the squares as they are finished.
class PlainCount {
 public:
  explicit PlainCount(int n) : counts_{n} { fill(0, true, true); }
  LatinCounts counts() const { return counts_; }

 private:
  void fill(int cell, bool row_in_order, bool column_in_order) {
    const int row = cell / counts_.n;
    const int column = cell % counts_.n;
    if (row == counts_.n) {
      ++counts_.total;
      counts_.first_row_fixed += row_in_order ? 1 : 0;
      counts_.reduced += row_in_order && column_in_order ? 1 : 0;
      return;
    }
    int& in_row = rows_[row];
    int& in_column = columns_[column];
    for (int symbol = 0; symbol < counts_.n; ++symbol) {
      if (((in_row | in_column) >> symbol & 1) != 0) continue;
      in_row ^= 1 << symbol;
      in_column ^= 1 << symbol;
      fill(cell + 1, row_in_order && (row != 0 || symbol == column),
           column_in_order && (column != 0 || symbol == row));
      in_row ^= 1 << symbol;
      in_column ^= 1 << symbol;
    }
  }

  LatinCounts counts_;
  std::array<int, kLargestLatinSquare> rows_{};
  std::array<int, kLargestLatinSquare> columns_{};
};

TEST(Latin, GivesTheKnownCounts) {
  for (const LatinCounts known : {LatinCounts{2, 1, 1, 2},
                                  {3, 1, 2, 12},
                                  {4, 4, 24, 576},
                                  {5, 56, 1344, 161'280},
                                  {6, 9408, 1'128'960, 812'851'200},
                                  {7, 16'942'080, 12'198'297'600, 61'479'419'904'000}}) {
    EXPECT_EQ(count_latin_squares(known.n), known) << known.n;
  }
}

TEST(Latin, AgreesWithAPlainCount) {
  for (int n = 2; n <= 5; ++n) EXPECT_EQ(count_latin_squares(n), PlainCount(n).counts()) << n;
}

TEST(Latin, AgreesWithTheSearchWithoutCycleTypes) {
  for (int n = 2; n <= 6; ++n) {
    EXPECT_EQ(count_latin_squares(n), count_latin_squares_without_cycle_types(n)) << n;
  }
}

TEST(Latin, NamesASizeOutOfRange) {
  for (const int n : {-1, 0, 1, 8, 1000}) {
    EXPECT_THAT([n] { count_latin_squares(n); },
                testing::ThrowsMessage<InputError>("the size " + std::to_string(n) +
                                                   " is out of range; N must be from 2 to 7"));
  }
}

}  // namespace
}  // namespace kopi::test
