#include "core/symmetry/minlex/lanes_portable.h"

#define KOPI_KERNEL portable
#include "core/symmetry/minlex/kernel_body.h"

namespace kopi::minlex {

const Kernel& portable_kernel() {
  return portable::kKernel;
}

}  // namespace kopi::minlex
