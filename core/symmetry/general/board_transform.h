#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/puzzle/board.h"
#include "core/symmetry/transform.h"

namespace kopi {

// One disguise of a board, as Transform is of a classic grid: it is transposed first, if at all;
// then result(r, c) = digits[board(rows[r], columns[c])]. Regions and groups move with their cells.
struct BoardTransform {
  // Entries past a board's side stay in place.
  using Order = std::array<std::uint8_t, kMaxSide + 1>;
  static constexpr Order kInOrder = [] {
    Order order{};
    std::iota(order.begin(), order.end(), 0);
    return order;
  }();

  bool transpose = false;
  Order rows = kInOrder;
  Order columns = kInOrder;
  // Keeps 0 in place. For a board with cages it changes nothing, or is the inversion.
  Order digits = kInOrder;

  static BoardTransform of(const Transform& classic);
  // Turns each digit d into side + 1 - d.
  static BoardTransform inversion(int side);

  bool inverts_cages() const { return digits[1] != 1; }

  Board apply(const Board& board) const;
  // The cell of the input that lands in `cell` of the result.
  int source_of(int cell, int side) const {
    const int row = rows[cell / side];
    const int column = columns[cell % side];
    return transpose ? column * side + row : row * side + column;
  }

  // This transform, followed by `next`.
  BoardTransform then(const BoardTransform& next) const;
  BoardTransform inverse() const;

  friend auto operator<=>(const BoardTransform&, const BoardTransform&) = default;
};

// The transforms that are `first` after any combination of `symmetries`, up to `most` of them.
std::vector<BoardTransform> after_symmetries(const BoardTransform& first,
                                             std::span<const BoardTransform> symmetries,
                                             std::size_t most);

}  // namespace kopi
