#include "http/monitoring/request_log.h"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <string>
#include <thread>

#include "core/text/text.h"

namespace kopi::http {

// spdlog's own sink for standard error makes a system call for each line, and would block the exit
// on a pipe that nobody reads.
class RequestLog::Sink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  static constexpr std::size_t kQueuedLines = 8192;

  explicit Sink(spdlog::details::thread_pool& queue) : queue_(queue) {}

  std::atomic<bool> closing = false;

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    // A pipe with room takes so much without blocking, and in one piece.
    if (lines_.size() + line.size() > PIPE_BUF) flush_();
    lines_.append(line.data(), line.size());
    if (queue_.queue_size() > 0) return;
    flush_();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));  // For the next batch to gather.
  }

  void flush_() override {
    for (pollfd output{.fd = STDERR_FILENO, .events = POLLOUT}; !lines_.empty() && !given_up_;) {
      if (poll(&output, 1, 500) <= 0) {
        given_up_ = closing;
        continue;
      }
      const ssize_t count = write(STDERR_FILENO, lines_.data(), lines_.size());
      if (count < 0) break;
      lines_.erase(0, count);
    }
    lines_.clear();
  }

  spdlog::details::thread_pool& queue_;
  std::string lines_;
  bool given_up_ = false;
};

RequestLog::RequestLog(LogFormat format)
    : format_(format),
      queue_(std::make_shared<spdlog::details::thread_pool>(Sink::kQueuedLines, 1)),
      sink_(std::make_shared<Sink>(*queue_)),
      logger_(std::make_shared<spdlog::async_logger>(
          "requests", sink_, queue_, spdlog::async_overflow_policy::overrun_oldest)) {
  logger_->set_pattern(
      format == LogFormat::kJson ? R"({"time":"%Y-%m-%dT%T.%eZ",%v})" : "%Y-%m-%dT%T.%eZ %v",
      spdlog::pattern_time_type::utc);
  if (format == LogFormat::kOff) logger_->set_level(spdlog::level::off);
}

RequestLog::~RequestLog() {
  sink_->closing = true;
  queue_.reset();
  sink_->flush();
}

void RequestLog::record(const Outcome& outcome) {
  const bool json = format_ == LogFormat::kJson;
  const auto micros = std::chrono::ceil<std::chrono::microseconds>(outcome.duration).count();
  const std::string_view layout =
      json ? R"("id":"{}","client":"{}","method":"{}","route":"{}","status":{},"bytes":{},)"
             R"("ms":{}.{:03}{})"
           : "{} {} {} {} {} {}B {}.{:03}ms{}";
  const std::string note = outcome.note.empty()
                               ? ""
                               : (json ? R"(,"error":)" : " ") + json_string(to_utf8(outcome.note));
  logger_->info(fmt::runtime(layout), outcome.id, outcome.client, outcome.method,
                outcome.route != nullptr ? outcome.route->path : "-", outcome.status, outcome.bytes,
                micros / 1000, micros % 1000, note);
}

std::uint64_t RequestLog::dropped() const {
  return queue_->overrun_counter();
}

}  // namespace kopi::http
