#pragma once

#include <cstdint>

// Counts Latin squares by search. Thread-safe.
namespace kopi {

inline constexpr int kSmallestLatinSquare = 2;
inline constexpr int kLargestLatinSquare = 7;

struct LatinCounts {
  int n = 0;
  std::uint64_t reduced = 0;  // With the first row and the first column in order.
  std::uint64_t first_row_fixed = 0;
  std::uint64_t total = 0;

  friend bool operator==(const LatinCounts&, const LatinCounts&) = default;
};

// Throws InputError unless `n` is from 2 to 7.
LatinCounts count_latin_squares(int n);

// The same search, run for every second row instead of one of each cycle type: a slow check.
LatinCounts count_latin_squares_without_cycle_types(int n);

}  // namespace kopi
