#pragma once

#include <cstdint>

#include "core/symmetry/minlex/tables.h"
#include "core/symmetry/transform.h"

namespace kopi::minlex {

// The lines chosen for the form's rows, five bits each.
class Path {
 public:
  static Path top_band(unsigned first, unsigned mate) {
    const auto& mates = kRelatives[first].mates;
    return Path{}.with(0, first).with(1, mates[mate]).with(2, mates[mate ^ 1]);
  }

  unsigned line(int row) const { return lines_ >> kBits * row & (kLineCount - 1); }

  // `row` must have no other line.
  Path with(int row, std::uint64_t line) const {
    Path path = *this;
    path.lines_ |= line << kBits * row;
    return path;
  }

  // The line that is left for `row`, the last of its band.
  unsigned last_of_band(int row) const {
    return kRelatives[line(row - 2)].mates_sum - line(row - 1);
  }

  // The first line of the band that is left for the bottom.
  unsigned last_band() const {
    return kRelatives[line(0)].other_bands_sum - kRelatives[line(3)].band;
  }

  // The lines that `Row` may be, after the rows above it.
  template <int Row>
  auto choices() const {
    if constexpr (Row < 3) {
      return std::array{line(Row)};
    } else if constexpr (Row == 3) {
      const unsigned a = kRelatives[line(0)].other_bands[0];
      const unsigned b = kRelatives[line(0)].other_bands[1];
      return std::array{a, b, a + 1, b + 1, a + 2, b + 2};
    } else if constexpr (Row == 6) {
      return std::array{last_band(), last_band() + 1, last_band() + 2};
    } else if constexpr (Row % 3 == 1) {
      const auto& mates = kRelatives[line(Row - 1)].mates;
      return std::array<unsigned, 2>{mates[0], mates[1]};
    } else {
      return std::array{last_of_band(Row)};
    }
  }

  // Sets what a whole path decides: the transposition and the rows.
  void write_to(Transform& transform) const {
    transform.transpose = line(0) >= kFirstColumn;
    for (int row = 0; row < kSide; ++row) transform.rows[row] = line(row) % kLanes;
  }

 private:
  static constexpr int kBits = 5;

  std::uint64_t lines_;
};

}  // namespace kopi::minlex
