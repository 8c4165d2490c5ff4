#pragma once

#ifdef __aarch64__
#include <arm_neon.h>
#endif

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/symmetry/minlex/bytes.h"

// The kernel's vector, for any processor: two halves of 16 byte lanes, which only swap_halves(),
// bits_of() and smallest() mix. A mask has 0xFF for yes and 0 for no in each lane.
namespace kopi::minlex::portable {

static_assert(std::endian::native == std::endian::little);

using Half = std::uint8_t __attribute__((vector_size(kLanes)));
using HalfWords = std::uint64_t __attribute__((vector_size(kLanes)));

struct Lanes {
  Half low;
  Half high;
};

inline Half load_half(const void* from) {
  Half half;
  std::memcpy(&half, from, sizeof half);
  return half;
}

inline HalfWords words_of(Half half) {
  return reinterpret_cast<HalfWords>(half);
}
inline Half half_of(HalfWords words) {
  return reinterpret_cast<Half>(words);
}

inline Half look_up(Half table, Half index) {
#ifdef __aarch64__
  return vqtbl1q_u8(table, index);
#else
  HalfWords words{};
  for (int word = 0; word < 2; ++word) {
    std::uint64_t found = 0;
    for (int i = 7; i >= 0; --i) found = found << 8 | table[index[8 * word + i] % kLanes];
    words[word] = found;
  }
  return half_of(words) & reinterpret_cast<Half>(index < kZero);
#endif
}

inline std::uint32_t bits_of(Half mask) {
  // The product gathers one bit of each byte in its top byte.
  const auto gather = [](std::uint64_t word) {
    return (word & 0x8040201008040201) * 0x0101010101010101 >> 56;
  };
  return gather(words_of(mask)[0]) | gather(words_of(mask)[1]) << 8;
}

inline Lanes load(const Bytes& low, const Bytes& high) {
  return {load_half(&low), load_half(&high)};
}
inline Lanes load(const BytePair& from) {
  return load(from.low, from.high);
}
// The same 16 bytes in both halves.
inline Lanes load_twice(const void* from) {
  return {load_half(from), load_half(from)};
}
inline Lanes splat(std::uint8_t value) {
  return {Half{} + value, Half{} + value};
}
inline Lanes from_words(std::uint64_t first, std::uint64_t second) {
  return {half_of(HalfWords{first, second}), half_of(HalfWords{first, second})};
}

inline void store_low(void* to, Lanes a) {
  std::memcpy(to, &a.low, sizeof a.low);
}
inline void store_high(void* to, Lanes a) {
  std::memcpy(to, &a.high, sizeof a.high);
}
inline void store(void* to, Lanes a) {
  std::memcpy(to, &a, sizeof a);
}

inline Lanes operator&(Lanes a, Lanes b) {
  return {a.low & b.low, a.high & b.high};
}
inline Lanes operator|(Lanes a, Lanes b) {
  return {a.low | b.low, a.high | b.high};
}
inline Lanes operator^(Lanes a, Lanes b) {
  return {a.low ^ b.low, a.high ^ b.high};
}
inline Lanes operator+(Lanes a, Lanes b) {
  return {a.low + b.low, a.high + b.high};
}
inline Lanes operator-(Lanes a, Lanes b) {
  return {a.low - b.low, a.high - b.high};
}

// Shifts move words of eight lanes, so bits that leave one lane enter its neighbour.
inline Lanes operator<<(Lanes a, int bits) {
  return {half_of(words_of(a.low) << bits), half_of(words_of(a.high) << bits)};
}
inline Lanes operator>>(Lanes a, int bits) {
  return {half_of(words_of(a.low) >> bits), half_of(words_of(a.high) >> bits)};
}

inline Lanes without(Lanes a, Lanes b) {
  return {a.low & ~b.low, a.high & ~b.high};
}
inline Lanes min(Lanes a, Lanes b) {
  return {a.low < b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}
inline Lanes max(Lanes a, Lanes b) {
  return {a.low > b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}
inline Lanes equal(Lanes a, Lanes b) {
  return {reinterpret_cast<Half>(a.low == b.low), reinterpret_cast<Half>(a.high == b.high)};
}
inline Lanes choose(Lanes mask, Lanes yes, Lanes no) {
  return (yes & mask) | without(no, mask);
}

// Lane i becomes table[index[i]], within its half. An index is below 16, or kZero.
inline Lanes look_up(Lanes table, Lanes index) {
  return {look_up(table.low, index.low), look_up(table.high, index.high)};
}
inline Lanes swap_halves(Lanes a) {
  return {a.high, a.low};
}

// A bit for each lane of a mask.
inline std::uint32_t bits_of(Lanes mask) {
  return bits_of(mask.low) | bits_of(mask.high) << kLanes;
}

// The first eight lanes of a half, lane 0 in the lowest byte.
inline std::uint64_t low_word(Lanes a) {
  return words_of(a.low)[0];
}
inline std::uint64_t high_word(Lanes a) {
  return words_of(a.high)[0];
}

inline std::uint8_t smallest(Lanes a) {
  Bytes bytes;
  store_low(&bytes, min(a, swap_halves(a)));
  return *std::min_element(bytes.begin(), bytes.end());
}

}  // namespace kopi::minlex::portable
