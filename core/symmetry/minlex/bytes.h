#pragma once

#include <array>
#include <cstdint>

// Vectors as they lie in memory, the same for every instruction set.
namespace kopi::minlex {

inline constexpr int kLanes = 16;

// As the index of a look-up, gives 0.
inline constexpr std::uint8_t kZero = 0x80;

// One half of a vector.
struct alignas(kLanes) Bytes : std::array<std::uint8_t, kLanes> {};

struct alignas(2 * kLanes) BytePair {
  Bytes low;
  Bytes high;
};

// Lane i holds value(i) up to `count`, and `rest` from there on.
template <typename Value>
constexpr Bytes bytes_of(int count, Value value, std::uint8_t rest = kZero) {
  Bytes bytes{};
  for (int i = 0; i < kLanes; ++i) bytes[i] = i < count ? value(i) : rest;
  return bytes;
}

template <typename Value>
constexpr BytePair pair_of(int count, Value value, std::uint8_t rest = kZero) {
  return {bytes_of(count, value, rest), bytes_of(count, value, rest)};
}

}  // namespace kopi::minlex
