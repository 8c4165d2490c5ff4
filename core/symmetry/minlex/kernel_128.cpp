#include "core/symmetry/minlex/kernel_prelude.h"

#if defined(__x86_64__) || defined(__aarch64__)
#define KOPI_KERNEL bits128
#define KOPI_KERNEL_BITS 128
KOPI_BEGIN_TARGET("sse4.1,popcnt")
#include "core/symmetry/minlex/kernel_body.h"
KOPI_END_TARGET
#endif

const kopi::minlex::Kernel* kopi::minlex::kernel_128() {
#ifdef __x86_64__
  static constexpr Kernel kSse = bits128::kernel_named("128 bits (SSE4.1)");
  __builtin_cpu_init();
  return __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("popcnt") ? &kSse : nullptr;
#elif defined(__aarch64__)
  static constexpr Kernel kNeon = bits128::kernel_named("128 bits (NEON)");
  return &kNeon;
#else
  return nullptr;
#endif
}
