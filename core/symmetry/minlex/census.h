#pragma once

#include "core/symmetry/minlex/lines.h"

// Part of the kernel: see kernel_body.h. A lane stands for a line, so all eighteen are looked at
// at once:
//
//   lane   0 ... 8 | 9 ... 15 | 16 ... 24 | 25 ... 31
//          rows    | unused   | columns   | unused
namespace kopi::minlex::KOPI_KERNEL {

// What each line holds.
struct Census {
  std::array<Lanes, 3> clues;   // For each stack, a bit for each of its places that has a clue.
  std::array<Lanes, 3> counts;  // For each stack, how many.
  Lanes low_digits;             // A bit for each of the digits 1 to 8.
  Lanes has_nine;
};

inline Lanes count_bits(Lanes nibbles) {
  return look_up(load(kBitCount), nibbles);
}

inline Census take_census(const Lines& lines) {
  Census census;
  census.low_digits = splat(0);
  Lanes highest = splat(0);
#pragma GCC unroll 3
  for (int stack = 0; stack < 3; ++stack) {
    Lanes clues = splat(0);
    for (int place = 0; place < 3; ++place) {
      const Lanes digits = lines.across(3 * stack + place);
      clues = clues + clues + min(digits, splat(1));
      census.low_digits = census.low_digits | look_up(load(kDigitBit), digits);
      highest = max(highest, digits);
    }
    census.clues[stack] = clues;
    census.counts[stack] = count_bits(clues);
  }
  census.has_nine = equal(highest, splat(9));
  return census;
}

inline Lanes clue_counts(const Census& census) {
  return census.counts[0] + census.counts[1] + census.counts[2];
}

inline bool all_lines(Lanes mask) {
  return (bits_of(mask) & kLineLanes) == kLineLanes;
}

inline bool repeats_a_digit(const Census& census) {
  const Lanes different = count_bits(census.low_digits & splat(15)) +
                          count_bits(census.low_digits >> 4 & splat(15)) - census.has_nine;
  return !all_lines(equal(different, clue_counts(census)));
}

// Empty lines can be ordered in so many ways that it pays to look for symmetries.
inline bool is_nearly_empty(const Census& census) {
  constexpr int kMostEmptyLines = 6;
  return std::popcount(bits_of(equal(clue_counts(census), splat(0))) & kLineLanes) >
         kMostEmptyLines;
}

inline bool is_full(const Census& census) {
  return all_lines(equal(clue_counts(census), splat(kSide)));
}

}  // namespace kopi::minlex::KOPI_KERNEL
