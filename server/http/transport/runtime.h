#pragma once

#include <cstdint>

// Settings of the whole process, for a server. Call these before any thread is started.
namespace kopi::http {

// Keeps hundreds of threads within a small address space, allows as many files as the system
// does, and turns the signals for a closed pipe and a file too large into errors.
void prepare_process();

// How many connections, each with a temporary file, the limit on open files leaves room for.
std::uint64_t connections_within_file_limit();

// Catches the first SIGTERM or SIGINT; a second of the same kind ends the process at once. There
// may be only one of these.
class StopSignal {
 public:
  StopSignal();

  bool received() const;
  // Waits until `descriptor` is readable, which gives true, or a signal has been received.
  bool wait_for_input(int descriptor) const;

 private:
  int event_;
};

}  // namespace kopi::http
