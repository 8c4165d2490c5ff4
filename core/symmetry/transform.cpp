#include "core/symmetry/transform.h"

namespace kopi {
namespace {

template <std::size_t N>
using Permutation = std::array<std::uint8_t, N>;

// result[i] = outer[inner[i]]
template <std::size_t N>
Permutation<N> composed(const Permutation<N>& outer, const Permutation<N>& inner) {
  Permutation<N> result{};
  for (std::size_t i = 0; i < N; ++i) result[i] = outer[inner[i]];
  return result;
}

template <std::size_t N>
Permutation<N> inverted(const Permutation<N>& permutation) {
  Permutation<N> result{};
  for (std::size_t i = 0; i < N; ++i) result[permutation[i]] = static_cast<std::uint8_t>(i);
  return result;
}

}  // namespace

Grid Transform::apply(const Grid& grid) const {
  const int row_stride = transpose ? 1 : kSide;
  const int column_stride = transpose ? kSide : 1;
  Grid result;
  for (int r = 0; r < kSide; ++r) {
    for (int c = 0; c < kSide; ++c) {
      result.at(r, c) = digits[grid.cells[rows[r] * row_stride + columns[c] * column_stride]];
    }
  }
  return result;
}

Transform Transform::then(const Transform& next) const {
  // A later transposition turns the rows that were ordered here into columns.
  return {.transpose = transpose != next.transpose,
          .rows = composed(next.transpose ? columns : rows, next.rows),
          .columns = composed(next.transpose ? rows : columns, next.columns),
          .digits = composed(next.digits, digits)};
}

Transform Transform::inverse() const {
  return {.transpose = transpose,
          .rows = inverted(transpose ? columns : rows),
          .columns = inverted(transpose ? rows : columns),
          .digits = inverted(digits)};
}

}  // namespace kopi
