#pragma once

// Part of the kernel: see kernel_body.h. The few operations that the compiler's vector types lack,
// for each instruction set. Lanes, in lanes.h, is made of one such register or two.
namespace kopi::minlex::KOPI_KERNEL {

inline constexpr int kRegisterBytes = KOPI_KERNEL_BITS == 256 ? 2 * kLanes : kLanes;

using Half = std::uint8_t __attribute__((vector_size(kLanes)));
using HalfWords = std::uint64_t __attribute__((vector_size(kLanes)));
using Register = std::uint8_t __attribute__((vector_size(kRegisterBytes)));
using Words = std::uint64_t __attribute__((vector_size(kRegisterBytes)));

#if KOPI_KERNEL_BITS == 256

inline Register look_up(Register table, Register index) {
  return Register(_mm256_shuffle_epi8(__m256i(table), __m256i(index)));
}
inline std::uint32_t bits_of(Register mask) {
  return _mm256_movemask_epi8(__m256i(mask));
}

#elif KOPI_KERNEL_BITS == 128 && defined(__x86_64__)

inline Register look_up(Register table, Register index) {
  return Register(_mm_shuffle_epi8(__m128i(table), __m128i(index)));
}
inline std::uint32_t bits_of(Register mask) {
  return _mm_movemask_epi8(__m128i(mask));
}

#else

#if KOPI_KERNEL_BITS == 128
inline Register look_up(Register table, Register index) {
  return vqtbl1q_u8(table, index);
}
#else
// Inlined at each of its uses, it would take minutes to compile.
[[gnu::noinline]] inline Register look_up(Register table, Register index) {
  const auto entries = std::bit_cast<std::array<std::uint8_t, kLanes> >(table);
  const Words places = Words(index % kLanes);
  const auto gather = [&](std::uint64_t bytes) {
    std::uint64_t found = 0;
    for (int bit = 0; bit < 64; bit += 8)
      found |= std::uint64_t{entries[bytes >> bit & 255]} << bit;
    return found;
  };
  return Register(Words{gather(places[0]), gather(places[1])}) & Register(index < kZero);
}
#endif

inline std::uint32_t bits_of(Register mask) {
  // The product gathers one bit of each byte in its top byte.
  const Words bits = Words(mask) & 0x8040201008040201;
  return bits[0] * 0x0101010101010101 >> 56 | bits[1] * 0x0101010101010101 >> 56 << 8;
}

#endif

inline std::uint8_t smallest(Half a) {
#if KOPI_KERNEL_BITS == 0
  std::uint8_t least = a[0];
  for (int i = 1; i < kLanes; ++i) least = a[i] < least ? a[i] : least;
  return least;
#elif defined(__x86_64__)
  const __m128i pairs = _mm_min_epu8(__m128i(a), _mm_srli_epi16(__m128i(a), 8));
  return _mm_cvtsi128_si32(_mm_minpos_epu16(pairs));
#else
  return vminvq_u8(a);
#endif
}

}  // namespace kopi::minlex::KOPI_KERNEL
