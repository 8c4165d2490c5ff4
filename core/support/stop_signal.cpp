#include "core/support/stop_signal.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace kopi {
namespace {

std::atomic<int> noted_signal = 0;

void handle_signal(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;  // So that end_by() can raise it again.
  sigaction(signal, &action, nullptr);
}

}  // namespace

void end_by(int signal) {
  handle_signal(signal, SIG_DFL);
  std::raise(signal);
  _exit(128 + signal);
}

void end_at_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction present {};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler == SIG_DFL) handle_signal(signal, end_by);
  }
}

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    handle_signal(signal, [](int caught) {
      handle_signal(caught, end_by);
      noted_signal = caught;
    });
  }
}

int stop_signal() {
  return noted_signal;
}

}  // namespace kopi
