#pragma once

#include <array>
#include <cstdint>

#include "core/grid/grid.h"

namespace kopi {

// An order of the nine rows, or columns, that keeps each band or stack together.
using LineOrder = std::array<std::uint8_t, kSide>;

// One disguise, as a value. The grid is transposed first, if at all; then
//   result(r, c) = digits[grid(rows[r], columns[c])].
struct Transform {
  bool transpose = false;
  LineOrder rows{0, 1, 2, 3, 4, 5, 6, 7, 8};
  LineOrder columns{0, 1, 2, 3, 4, 5, 6, 7, 8};
  // A permutation that keeps 0, the blank, in place.
  std::array<std::uint8_t, kSide + 1> digits{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

  Grid apply(const Grid& grid) const;

  // The cell of the input that lands in `cell` of the result.
  int source_of(int cell) const {
    const int row = rows[cell / kSide];
    const int column = columns[cell % kSide];
    return transpose ? column * kSide + row : row * kSide + column;
  }

  // This transform, followed by `next`.
  Transform then(const Transform& next) const;
  Transform inverse() const;

  friend bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace kopi
