#include "core/support/ordered_pipeline.h"

#include <sched.h>

#include <algorithm>

namespace kopi {

int available_cores() {
#ifdef __linux__
  // hardware_concurrency() may ignore taskset and a container's CPU set.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace kopi
