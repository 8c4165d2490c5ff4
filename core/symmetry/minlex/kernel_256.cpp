#include "core/symmetry/minlex/kernel_prelude.h"

#ifdef __x86_64__
#define KOPI_KERNEL bits256
#define KOPI_KERNEL_BITS 256
KOPI_BEGIN_TARGET("avx2,bmi,bmi2")
#include "core/symmetry/minlex/kernel_body.h"
KOPI_END_TARGET
#endif

const kopi::minlex::Kernel* kopi::minlex::kernel_256() {
#ifdef __x86_64__
  static constexpr Kernel kAvx2 = bits256::kernel_named("256 bits (AVX2)");
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    return &kAvx2;
  }
#endif
  return nullptr;
}
