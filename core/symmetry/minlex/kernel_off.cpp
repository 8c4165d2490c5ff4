#include "core/symmetry/minlex/kernel_prelude.h"

#define KOPI_KERNEL portable
#define KOPI_KERNEL_BITS 0
#include "core/symmetry/minlex/kernel_body.h"

const kopi::minlex::Kernel& kopi::minlex::portable_kernel() {
  static constexpr Kernel kPortable = portable::kernel_named("off (portable C++)");
  return kPortable;
}
