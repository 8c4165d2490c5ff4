#include "core/symmetry/minlex/kernel.h"

#ifdef __x86_64__

// Everything that other files share is included here, before AVX2 is switched on. Compiled with it,
// a shared inline function could be the copy that the linker keeps for the portable kernel too.
#include <immintrin.h>

#include <cstring>

#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/tables.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2")
#endif

#include "core/symmetry/minlex/lanes_avx2.h"

#define KOPI_KERNEL avx2
#include "core/symmetry/minlex/kernel_body.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#endif

namespace kopi::minlex {

const Kernel* avx2_kernel() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    return &avx2::kKernel;
  }
#endif
  return nullptr;
}

}  // namespace kopi::minlex
