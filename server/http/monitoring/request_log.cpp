#include "http/monitoring/request_log.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "core/text/text.h"
#include "store/timestamp.h"

namespace kopi::http {
namespace {

constexpr std::size_t kMaxPending = 4 << 20;
constexpr Duration kBatchTime = std::chrono::milliseconds(10);

void format_line(const Outcome& outcome, LogFormat format, fmt::memory_buffer& line) {
  const bool json = format == LogFormat::kJson;
  const auto micros = std::chrono::ceil<std::chrono::microseconds>(outcome.duration).count();
  const std::string_view layout =
      json ? R"({{"time":"{}","id":"{}","client":"{}","method":"{}","route":"{}","status":{},)"
             R"("bytes":{},"ms":{}.{:03})"
           : "{} {} {} {} {} {} {}B {}.{:03}ms";
  fmt::format_to(fmt::appender(line), fmt::runtime(layout), rfc3339(now()), outcome.id,
                 outcome.client, outcome.method,
                 outcome.route != nullptr ? outcome.route->path : "-", outcome.status,
                 outcome.bytes, micros / 1000, micros % 1000);
  if (!outcome.note.empty()) {
    fmt::format_to(fmt::appender(line), "{}{}", json ? R"(,"error":)" : " ",
                   json_string(to_utf8(outcome.note)));
  }
  if (json) line.push_back('}');
  line.push_back('\n');
}

}  // namespace

RequestLog::RequestLog(LogFormat format) : format_(format), writer_([this] { write_batches(); }) {}

RequestLog::~RequestLog() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake_.notify_one();
  writer_.join();
}

void RequestLog::record(const Outcome& outcome) {
  if (format_ == LogFormat::kOff) return;
  fmt::memory_buffer line;
  format_line(outcome, format_, line);
  const std::lock_guard lock(mutex_);
  if (pending_.size() > kMaxPending) {
    ++dropped_;
    return;
  }
  if (pending_.empty()) wake_.notify_one();
  pending_.append(line.data(), line.size());
}

void RequestLog::write_batches() {
  std::string batch;
  while (true) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return closing_ || !pending_.empty(); });
      if (pending_.empty()) return;
      batch.clear();
      batch.swap(pending_);
    }
    write_out(batch);
    std::this_thread::sleep_for(kBatchTime);
  }
}

// In pieces that a pipe with room takes without blocking, each ending with a whole line.
void RequestLog::write_out(std::string_view lines) const {
  constexpr int kStuckMilliseconds = 500;
  while (!lines.empty()) {
    pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&output, 1, kStuckMilliseconds) <= 0) {
      if (closing_) return;
      continue;
    }
    std::string_view piece = lines.substr(0, PIPE_BUF);
    if (const std::size_t end = piece.rfind('\n'); end != std::string_view::npos) {
      piece = piece.substr(0, end + 1);
    }
    const ssize_t count = write(STDERR_FILENO, piece.data(), piece.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return;
    if (count > 0) lines.remove_prefix(count);
  }
}

}  // namespace kopi::http
