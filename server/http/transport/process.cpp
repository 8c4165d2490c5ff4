#include "process.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

namespace kopi::http {
namespace {

void set_thread_stacks(std::size_t bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

// `ulimit -v` counts what is reserved: by default 8 MiB for each thread's stack, and 64 MiB for
// each of up to eight arenas a core.
void fit_address_space() {
  rlimit space{};
  const bool capped = getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY;
  // The larger size leaves room for sanitizers, and is still too small to be given a huge page.
  set_thread_stacks(capped ? 512 << 10 : 1536 << 10);
#ifdef M_ARENA_MAX
  if (capped)
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(space.rlim_cur >> 30, 1, 64)));
#endif
}

void allow_most_files() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

void prepare_process() {
  fit_address_space();
  allow_most_files();
  std::signal(SIGPIPE, SIG_IGN);
}

std::uint64_t connections_within_file_limit() {
  constexpr rlim_t kForOtherUses = 96;  // The database, mostly.
  rlimit files{RLIM_INFINITY};
  getrlimit(RLIMIT_NOFILE, &files);
  return (std::max(files.rlim_cur, kForOtherUses + 2) - kForOtherUses) / 2;
}

}  // namespace kopi::http
