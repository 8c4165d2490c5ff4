#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <thread>

#include "http/monitoring/outcome.h"
#include "http/options.h"

namespace kopi::http {

// One line a request on standard error. Lines are written in batches by a thread of their own, so
// a request costs no system call, and a log that nobody reads holds up neither the service nor its
// exit: past a few megabytes, lines are dropped and counted. Thread-safe.
class RequestLog {
 public:
  explicit RequestLog(LogFormat format);
  ~RequestLog();

  void record(const Outcome& outcome);
  std::uint64_t dropped() const { return dropped_; }

 private:
  void write_batches();
  void write_out(std::string_view lines) const;

  const LogFormat format_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::string pending_;
  std::atomic<bool> closing_ = false;
  std::atomic<std::uint64_t> dropped_ = 0;
  std::thread writer_;
};

}  // namespace kopi::http
