#pragma once

#include <cstdint>
#include <memory>

#include "http/monitoring/outcome.h"
#include "http/options.h"

namespace spdlog {
class logger;
namespace details {
class thread_pool;
}
}  // namespace spdlog

namespace kopi::http {

// One line a request on standard error, written by spdlog's own thread. A log that nobody reads
// holds up neither the service nor its exit: the oldest lines are dropped and counted. Thread-safe.
class RequestLog {
 public:
  explicit RequestLog(LogFormat format);
  ~RequestLog();

  void record(const Outcome& outcome);
  std::uint64_t dropped() const;

 private:
  class Sink;

  const LogFormat format_;
  std::shared_ptr<spdlog::details::thread_pool> queue_;
  std::shared_ptr<Sink> sink_;
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace kopi::http
