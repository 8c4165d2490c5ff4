#pragma once

#include <httplib.h>
#include <poll.h>

#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/file.h"
#include "http/api/resources.h"

namespace kopi::http {

// One client's socket, as the library reads and writes it. Its own stream times each call alone.
//
// A client's lag is the time that the server has waited for it in this request, less a second for
// each 4 KiB that it has moved. Past Timeouts::client nothing waits for it any more, so dripping
// bytes buys no time, while a large file on a slow line takes as long as it needs.
class Connection final : public httplib::Stream {
 public:
  // The socket's own time-out, and so how soon a wait notices a deadline or a stop.
  static constexpr std::chrono::milliseconds kWaitSlice{200};

  Connection(int socket, Resources& resources) : socket_(socket), resources_(resources) {}

  // Waits for the next request to begin. False if none does.
  bool await_request();
  // Waits for its whole head, and lets the library read that. Throws Problem.
  void await_head();
  // After that Problem: leaves the library an empty line, which it passes to its error handler.
  void end_head();
  // The library may read only so many bytes more, or it would buffer a body that was refused.
  void allow(std::size_t bytes) { allowed_ = bytes; }
  void expect_chunks() { chunk_left_ = 0; }
  bool read_failed() const { return read_failed_; }

  ssize_t read(char* bytes, std::size_t size) override;
  // What a slow client does not take goes to disk, so that the work can finish and make way.
  ssize_t write(const char* bytes, std::size_t size) override;
  // Sends what went to disk. False if the client has gone or fallen too far behind.
  bool flush(bool may_wait = true);
  // Reads on for a while after the last reply: closing with unread input could destroy the reply.
  void linger();

  bool timed_out() const { return lag_ >= patience_[resources_.is_stopping() ? 1 : 0]; }
  bool is_aborted() const { return Clock::now() > resources_.abort_at.load(); }
  bool client_gone() const { return evicted_ || is_ready(socket_, POLLRDHUP); }
  static bool is_ready(int socket, short events);

  // Thread-safe. The present less the client's lag, while the server waits for it; else kNever.
  Clock::time_point behind_since() const { return behind_since_; }
  // Thread-safe. Ends the connection if it has been behind since before `time`.
  void evict_if_behind(Clock::time_point time);

  bool is_readable() const override { return begin_ < end_; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }
  time_t duration() const override { return 0; }

 private:
  struct Spool {
    explicit Spool(Budget& disk) : share(disk) {}
    Budget::Share share;
    std::optional<File> file;
    std::uint64_t size = 0;
    std::uint64_t sent = 0;
  };

  std::string_view buffered() const { return {buffer_.data() + begin_, end_ - begin_}; }
  ssize_t transfer(std::string_view out, bool may_wait = true);
  bool fill();
  bool spool(std::string_view bytes);
  bool has_sound_chunk_size(std::string_view bytes);

  const int socket_;
  Resources& resources_;
  std::array<char, 32 << 10> buffer_;  // Its size is the limit on a head.
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t allowed_ = 0;
  std::uint64_t chunk_left_ = 0;  // With its line end.
  std::string size_line_;
  std::optional<Spool> spool_;

  std::array<Duration, 2> patience_{};  // As a rule, and while the server is stopping.
  Duration lag_{};
  Duration write_wait_{};  // In this request.
  bool read_failed_ = false;
  bool evicted_ = false;
  std::atomic<short> awaited_ = POLLIN;
  std::atomic<Clock::time_point> behind_since_ = kNever;
};

}  // namespace kopi::http
