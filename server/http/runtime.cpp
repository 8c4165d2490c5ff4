#include "http/runtime.h"

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace kopi::http {
namespace {

// The default of 8 MiB would take 4 GiB of address space at the default number of connections.
constexpr std::size_t kThreadStackBytes = 512 << 10;

std::atomic<int> stop_event = -1;

void note_stop_signal(int /*signal*/) {
  const int saved = errno;
  eventfd_write(stop_event, 1);
  errno = saved;
}

void use_small_stacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kThreadStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

// glibc makes up to eight arenas a core, and each reserves 64 MiB, which `ulimit -v` counts.
void fit_arenas_to_address_space() {
#ifdef M_ARENA_MAX
  rlimit space{};
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(space.rlim_cur >> 30, 1, 64)));
  }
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
  use_small_stacks();
  fit_arenas_to_address_space();
  allow_most_files();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

StopSignal::StopSignal() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (event_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
  stop_event = event_;
  struct sigaction action {};
  action.sa_handler = note_stop_signal;
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  sigaction(SIGTERM, &action, nullptr);
  sigaction(SIGINT, &action, nullptr);
}

bool StopSignal::received() const {
  pollfd event{.fd = event_, .events = POLLIN};
  return poll(&event, 1, 0) > 0;
}

bool StopSignal::wait_for_input(int descriptor) const {
  std::array<pollfd, 2> watched{{{event_, POLLIN}, {descriptor, POLLIN}}};
  while (poll(watched.data(), watched.size(), -1) < 0) {
  }
  return watched[0].revents == 0;
}

}  // namespace kopi::http
