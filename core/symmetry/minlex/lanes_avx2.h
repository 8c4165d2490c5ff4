#pragma once

#include <immintrin.h>

#include <cstdint>

#include "core/symmetry/minlex/bytes.h"

// The operations of lanes_portable.h, which describes them, in one AVX2 register.
namespace kopi::minlex::avx2 {

struct Lanes {
  __m256i bytes;
};

inline __m128i load_half(const void* from) {
  return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

inline Lanes load(const BytePair& from) {
  return {_mm256_load_si256(reinterpret_cast<const __m256i*>(&from))};
}
inline Lanes load(const Bytes& low, const Bytes& high) {
  return {_mm256_set_m128i(load_half(&high), load_half(&low))};
}
inline Lanes load_twice(const void* from) {
  return {_mm256_broadcastsi128_si256(load_half(from))};
}
inline Lanes splat(std::uint8_t value) {
  return {_mm256_set1_epi8(static_cast<char>(value))};
}
inline Lanes from_words(std::uint64_t first, std::uint64_t second) {
  return {_mm256_broadcastsi128_si256(_mm_set_epi64x(second, first))};
}

inline void store_low(void* to, Lanes a) {
  _mm_storeu_si128(static_cast<__m128i*>(to), _mm256_castsi256_si128(a.bytes));
}
inline void store_high(void* to, Lanes a) {
  _mm_storeu_si128(static_cast<__m128i*>(to), _mm256_extracti128_si256(a.bytes, 1));
}
inline void store(void* to, Lanes a) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), a.bytes);
}

inline Lanes operator&(Lanes a, Lanes b) {
  return {_mm256_and_si256(a.bytes, b.bytes)};
}
inline Lanes operator|(Lanes a, Lanes b) {
  return {_mm256_or_si256(a.bytes, b.bytes)};
}
inline Lanes operator^(Lanes a, Lanes b) {
  return {_mm256_xor_si256(a.bytes, b.bytes)};
}
inline Lanes operator+(Lanes a, Lanes b) {
  return {_mm256_add_epi8(a.bytes, b.bytes)};
}
inline Lanes operator-(Lanes a, Lanes b) {
  return {_mm256_sub_epi8(a.bytes, b.bytes)};
}
inline Lanes operator<<(Lanes a, int bits) {
  return {_mm256_slli_epi64(a.bytes, bits)};
}
inline Lanes operator>>(Lanes a, int bits) {
  return {_mm256_srli_epi64(a.bytes, bits)};
}

inline Lanes without(Lanes a, Lanes b) {
  return {_mm256_andnot_si256(b.bytes, a.bytes)};
}
inline Lanes min(Lanes a, Lanes b) {
  return {_mm256_min_epu8(a.bytes, b.bytes)};
}
inline Lanes max(Lanes a, Lanes b) {
  return {_mm256_max_epu8(a.bytes, b.bytes)};
}
inline Lanes equal(Lanes a, Lanes b) {
  return {_mm256_cmpeq_epi8(a.bytes, b.bytes)};
}
inline Lanes choose(Lanes mask, Lanes yes, Lanes no) {
  return {_mm256_blendv_epi8(no.bytes, yes.bytes, mask.bytes)};
}

inline Lanes look_up(Lanes table, Lanes index) {
  return {_mm256_shuffle_epi8(table.bytes, index.bytes)};
}
inline Lanes swap_halves(Lanes a) {
  return {_mm256_permute2x128_si256(a.bytes, a.bytes, 1)};
}

inline std::uint32_t bits_of(Lanes mask) {
  return _mm256_movemask_epi8(mask.bytes);
}
inline std::uint64_t low_word(Lanes a) {
  return _mm256_extract_epi64(a.bytes, 0);
}
inline std::uint64_t high_word(Lanes a) {
  return _mm256_extract_epi64(a.bytes, 2);
}

inline std::uint8_t smallest(Lanes a) {
  const __m128i half =
      _mm_min_epu8(_mm256_castsi256_si128(a.bytes), _mm256_extracti128_si256(a.bytes, 1));
  return _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
}

}  // namespace kopi::minlex::avx2
