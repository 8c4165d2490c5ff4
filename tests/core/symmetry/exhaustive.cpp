#include "symmetry/exhaustive.h"

#include <algorithm>
#include <vector>

#include "core/symmetry/transform.h"

namespace kopi::test {
namespace {

bool keeps_bands_together(const LineOrder& order) {
  for (int i = 0; i < kSide; ++i) {
    if (order[i] / 3 != order[i - i % 3] / 3) return false;
  }
  return true;
}

std::vector<LineOrder> all_line_orders() {
  std::vector<LineOrder> orders;
  LineOrder order{0, 1, 2, 3, 4, 5, 6, 7, 8};
  do {
    if (keeps_bands_together(order)) orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  return orders;
}

// With the cells in place, the smallest labels number the digits as they first appear.
void try_order(const Grid& grid, const LineOrder& rows, const LineOrder& columns,
               Exhaustive& best) {
  std::array<std::uint8_t, kSide + 1> labels{};
  std::uint8_t given = 0;
  bool smaller = false;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const int digit = grid.at(rows[row], columns[column]);
      if (digit != 0 && labels[digit] == 0) labels[digit] = ++given;
      std::uint8_t& held = best.form.at(row, column);
      if (!smaller && labels[digit] > held) return;
      smaller = smaller || labels[digit] < held;
      held = labels[digit];
    }
  }
  best.ways = smaller ? 1 : best.ways + 1;
}

}  // namespace

Exhaustive exhaustive_form(const Grid& grid) {
  static const std::vector<LineOrder> orders = all_line_orders();
  Exhaustive best{grid};
  for (const Grid& view : {grid, Transform{.transpose = true}.apply(grid)}) {
    for (const LineOrder& rows : orders) {
      for (const LineOrder& columns : orders) try_order(view, rows, columns, best);
    }
  }
  return best;
}

}  // namespace kopi::test
