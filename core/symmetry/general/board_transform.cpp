#include "core/symmetry/general/board_transform.h"

#include <algorithm>
#include <set>
#include <vector>

namespace kopi {

BoardTransform BoardTransform::of(const Transform& classic) {
  BoardTransform transform{classic.transpose};
  std::ranges::copy(classic.rows, transform.rows.begin());
  std::ranges::copy(classic.columns, transform.columns.begin());
  std::ranges::copy(classic.digits, transform.digits.begin());
  return transform;
}

BoardTransform BoardTransform::inversion(int side) {
  BoardTransform transform;
  std::reverse(transform.digits.begin() + 1, transform.digits.begin() + 1 + side);
  return transform;
}

Board BoardTransform::apply(const Board& board) const {
  const int side = board.side;
  const int row_step = transpose ? 1 : side;
  const int column_step = transpose ? side : 1;
  Board result = board;
  std::array<std::uint16_t, kMaxSide * kMaxSide> destinations;
  // As far as the compiler knows, writing a byte could change a vector's pointer.
  const std::uint8_t* old_cells = board.cells.data();
  const std::uint8_t* old_regions = board.regions.data();
  std::uint8_t* cells = result.cells.data();
  std::uint8_t* regions = result.regions.data();
  for (int row = 0, cell = 0; row < side; ++row) {
    const int start = rows[row] * row_step;
    for (int column = 0; column < side; ++column, ++cell) {
      const int source = start + columns[column] * column_step;
      cells[cell] = digits[old_cells[source]];
      regions[cell] = old_regions[source];
      destinations[source] = cell;
    }
  }
  for (CellGroup& group : result.groups) {
    for (std::uint16_t& cell : group.cells) cell = destinations[cell];
    if (inverts_cages()) group.sum = group.inverted_sum(side);
  }
  result.tidy();
  return result;
}

BoardTransform BoardTransform::then(const BoardTransform& next) const {
  BoardTransform both{transpose != next.transpose};
  for (int i = 0; i <= kMaxSide; ++i) {
    both.rows[i] = (next.transpose ? columns : rows)[next.rows[i]];
    both.columns[i] = (next.transpose ? rows : columns)[next.columns[i]];
    both.digits[i] = next.digits[digits[i]];
  }
  return both;
}

BoardTransform BoardTransform::inverse() const {
  BoardTransform back{transpose};
  for (int i = 0; i <= kMaxSide; ++i) {
    (transpose ? back.columns : back.rows)[rows[i]] = i;
    (transpose ? back.rows : back.columns)[columns[i]] = i;
    back.digits[digits[i]] = i;
  }
  return back;
}

std::vector<BoardTransform> after_symmetries(const BoardTransform& first,
                                             std::span<const BoardTransform> symmetries,
                                             std::size_t most) {
  std::vector<BoardTransform> ways{first};
  std::set<BoardTransform> seen{first};
  for (std::size_t i = 0; i < ways.size() && ways.size() < most; ++i) {
    for (const BoardTransform& symmetry : symmetries) {
      const BoardTransform way = symmetry.then(ways[i]);
      if (ways.size() < most && seen.insert(way).second) ways.push_back(way);
    }
  }
  return ways;
}

}  // namespace kopi
