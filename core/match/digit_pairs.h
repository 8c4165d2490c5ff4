#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/grid/grid.h"

namespace kopi {

// A number for each row and then each column, which follows its line through any transform. The
// rest are 0, and only fill the last vector.
using LineColours = std::array<std::uint16_t, 24>;

// How each two digits of a solution lie to each other. Any set of digits is then coloured from its
// pairs with a few additions, where hash_parts() would go through the whole grid for each.
// Databases store what follows from this, so its definition never changes.
class DigitPairs {
 public:
  explicit DigitPairs(const Grid& solution);

  // They depend on the cells of these digits alone, which count from 0.
  template <std::size_t kSize>
  LineColours colours(const std::array<std::uint8_t, kSize>& digits) const {
    LineColours lines{};
    for (std::size_t line = 0; line < lines.size(); ++line) {
#pragma GCC unroll 4
      for (std::size_t own = 0; own < kSize; ++own) {
        std::uint16_t cell = 0;
#pragma GCC unroll 4
        for (std::size_t other = 0; other < kSize; ++other)
          cell += other == own ? 0 : cells_[digits[own]][digits[other]][line];
        lines[line] += stirred(cell);
      }
    }
    return lines;
  }

  static std::uint16_t stirred(std::uint16_t value) {
    value = static_cast<std::uint16_t>((value ^ value >> 7) * 0x2f65U);
    return value ^ value >> 9;
  }

 private:
  // The colour that the second digit gives to the first one's cell in each line.
  std::array<std::array<LineColours, kSide>, kSide> cells_{};
};

// The same for all orders of the lines.
std::uint32_t hash_of(const LineColours& lines);

}  // namespace kopi
