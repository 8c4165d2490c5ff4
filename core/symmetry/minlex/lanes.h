#pragma once

#include "core/symmetry/minlex/registers.h"

// Part of the kernel: see kernel_body.h. Its vector: two halves of 16 byte lanes, which only
// swap_halves(), bits_of() and smallest() mix. A mask has 0xFF for yes and 0 for no in each lane.
namespace kopi::minlex::KOPI_KERNEL {

static_assert(std::endian::native == std::endian::little);

inline constexpr int kRegisters = 2 * kLanes / kRegisterBytes;

struct Lanes {
  Register part[kRegisters];
};

#if KOPI_KERNEL_BITS == 256

inline Lanes join(Half low, Half high) {
  return {Register(_mm256_set_m128i(__m128i(high), __m128i(low)))};
}
inline Lanes twice(Half half) {
  return {Register(_mm256_broadcastsi128_si256(__m128i(half)))};
}
inline Half low_half(Lanes a) {
  return Half(_mm256_castsi256_si128(__m256i(a.part[0])));
}
inline Half high_half(Lanes a) {
  return Half(_mm256_extracti128_si256(__m256i(a.part[0]), 1));
}
inline Lanes swap_halves(Lanes a) {
  return {Register(_mm256_permute2x128_si256(__m256i(a.part[0]), __m256i(a.part[0]), 1))};
}

#else

// What is done to two equal halves, the compiler does once.
inline Lanes join(Half low, Half high) {
  return {low, high};
}
inline Lanes twice(Half half) {
  return {half, half};
}
inline Half low_half(Lanes a) {
  return a.part[0];
}
inline Half high_half(Lanes a) {
  return a.part[1];
}
inline Lanes swap_halves(Lanes a) {
  return {a.part[1], a.part[0]};
}

#endif

inline Half load_half(const void* from) {
  Half half;
  std::memcpy(&half, from, sizeof half);
  return half;
}
inline Lanes load(const Bytes& low, const Bytes& high) {
  return join(load_half(&low), load_half(&high));
}
// Two halves that lie side by side.
inline Lanes load_two(const void* from) {
  Lanes a;
  for (int i = 0; i < kRegisters; ++i)
    std::memcpy(&a.part[i], static_cast<const Bytes*>(from) + i, kRegisterBytes);
  return a;
}
inline Lanes load(const BytePair& from) {
  return load_two(&from);
}
// The same 16 bytes in both halves.
inline Lanes load_twice(const void* from) {
  return twice(load_half(from));
}
inline Lanes splat(std::uint8_t value) {
  Lanes a;
  for (Register& part : a.part) part = Register{} + value;
  return a;
}
inline Lanes from_words(std::uint64_t first, std::uint64_t second) {
  return twice(Half(HalfWords{first, second}));
}

inline void store_low(void* to, Lanes a) {
  const Half half = low_half(a);
  std::memcpy(to, &half, sizeof half);
}
inline void store_high(void* to, Lanes a) {
  const Half half = high_half(a);
  std::memcpy(to, &half, sizeof half);
}
inline void store(void* to, Lanes a) {
  for (int i = 0; i < kRegisters; ++i)
    std::memcpy(static_cast<Bytes*>(to) + i, &a.part[i], kRegisterBytes);
}

// Defines `name`(Lanes, Lanes) by what it gives for the registers `a` and `b`.
#define KOPI_LANEWISE(name, result)            \
  inline Lanes name(Lanes left, Lanes right) { \
    for (int i = 0; i < kRegisters; ++i) {     \
      const Register a = left.part[i];         \
      const Register b = right.part[i];        \
      left.part[i] = Register(result);         \
    }                                          \
    return left;                               \
  }

// clang-format off
KOPI_LANEWISE(operator&, a & b)
KOPI_LANEWISE(operator|, a | b)
KOPI_LANEWISE(operator^, a ^ b)
KOPI_LANEWISE(operator+, a + b)
KOPI_LANEWISE(operator-, a - b)
KOPI_LANEWISE(without, a & ~b)
KOPI_LANEWISE(min, a < b ? a : b)
KOPI_LANEWISE(max, a > b ? a : b)
KOPI_LANEWISE(equal, a == b)
// Lane i becomes a[b[i]], within its half. An index is below 16, or kZero.
KOPI_LANEWISE(look_up, look_up(a, b))
// clang-format on

#undef KOPI_LANEWISE

inline Lanes choose(Lanes mask, Lanes yes, Lanes no) {
  return (yes & mask) | without(no, mask);
}

// Shifts move words of eight lanes, so bits that leave one lane enter its neighbour.
inline Lanes operator<<(Lanes a, int bits) {
  for (Register& part : a.part) part = Register(Words(part) << bits);
  return a;
}
inline Lanes operator>>(Lanes a, int bits) {
  for (Register& part : a.part) part = Register(Words(part) >> bits);
  return a;
}

// A bit for each lane of a mask.
inline std::uint32_t bits_of(Lanes mask) {
  std::uint32_t bits = 0;
  for (int i = 0; i < kRegisters; ++i) bits |= bits_of(mask.part[i]) << i * kLanes;
  return bits;
}

// The first eight lanes of a half, lane 0 in the lowest byte.
inline std::uint64_t low_word(Lanes a) {
  return HalfWords(low_half(a))[0];
}
inline std::uint64_t high_word(Lanes a) {
  return HalfWords(high_half(a))[0];
}

inline std::uint8_t smallest(Lanes a) {
  const Half low = low_half(a);
  const Half high = high_half(a);
  return smallest(low < high ? low : high);
}

}  // namespace kopi::minlex::KOPI_KERNEL
