#include "core/match/digit_pairs.h"

#include <bit>

namespace kopi {
namespace {

constexpr int kLines = 2 * kSide;

// For each line, the line that crosses it at the cell of one digit.
using Crossings = std::array<std::uint8_t, kLines>;

// For each line: whether both digits are in one box there, and in how many lines of its band or
// stack they are.
std::array<std::uint8_t, kLines> closeness_of(const Crossings& a, const Crossings& b) {
  std::array<std::uint8_t, kLines> closeness{};
  for (int line = 0; line < kLines; ++line) closeness[line] = a[line] / 3 == b[line] / 3 ? 1 : 0;
  for (int first = 0; first < kLines; first += 3) {
    const int all = closeness[first] + closeness[first + 1] + closeness[first + 2];
    for (int line = first; line < first + 3; ++line) closeness[line] += 2 * all;
  }
  return closeness;
}

// For each row, the rows in the smallest set of cells in which the two digits can be exchanged
// without breaking a row or a column.
std::array<std::uint8_t, kSide> cycles_of(const Crossings& a, const Crossings& b) {
  std::array<std::uint8_t, kSide> lengths{};
  for (unsigned left = (1U << kSide) - 1; left != 0;) {
    unsigned cycle = 0;
    std::uint8_t length = 0;
    for (int row = std::countr_zero(left); (cycle >> row & 1) == 0; row = b[a[row]], ++length)
      cycle |= 1U << row;
    for (int row = 0; row < kSide; ++row) lengths[row] += (cycle >> row & 1) * length;
    left &= ~cycle;
  }
  return lengths;
}

}  // namespace

DigitPairs::DigitPairs(const Grid& solution) {
  std::array<Crossings, kSide> crossings{};
  for (std::uint8_t row = 0; row < kSide; ++row) {
    for (std::uint8_t column = 0; column < kSide; ++column) {
      Crossings& own = crossings[solution.at(row, column) - 1];
      own[row] = kSide + column;
      own[kSide + column] = row;
    }
  }
  for (int a = 0; a < kSide; ++a) {
    for (int b = 0; b < a; ++b) {
      const auto closeness = closeness_of(crossings[a], crossings[b]);
      const auto cycles = cycles_of(crossings[a], crossings[b]);
      for (const auto& [own, other] : {std::array{a, b}, std::array{b, a}}) {
        LineColours& lines = cells_[own][other];
        for (int row = 0; row < kSide; ++row) {
          const int column = crossings[own][row];
          lines[row] = 64 * cycles[row] + 8 * closeness[row] + closeness[column];
          lines[column] = 64 * cycles[row] + 8 * closeness[column] + closeness[row];
        }
        for (std::uint16_t& colour : lines) colour = stirred(stirred(colour));
      }
    }
  }
}

std::uint32_t hash_of(const LineColours& lines) {
  std::uint32_t sum = 0;
  for (const std::uint16_t line : lines) {
    sum += static_cast<std::uint32_t>(static_cast<std::int16_t>(line) *
                                      static_cast<std::int16_t>(DigitPairs::stirred(line)));
  }
  sum = (sum ^ sum >> 16) * 0x9e3779b9;
  return sum ^ sum >> 15;
}

}  // namespace kopi
