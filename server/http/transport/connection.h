#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "http/api/resources.h"
#include "http/options.h"
#include "reply_spool.h"
#include "socket.h"

namespace kopi::http {

// What all connections have in common. Thread-safe.
struct Traffic {
  Resources& resources;
  const Timeouts& timeouts = resources.options.timeouts;
  std::atomic<bool> crowded = false;   // New clients are waiting for a place.
  std::atomic<bool> stopping = false;  // Finish the requests in hand, and take no more.
  std::atomic<bool> aborting = false;  // Give those up too.
};

// The bytes to and from one client. One thread at a time, except where noted.
//
// A client's lag is the time that the server has spent waiting for it in this request, less what
// it has earned back by moving bytes at kLeastRate. Past Timeouts::client the connection fails, so
// dripping bytes buys no time, while a large file on a slow line takes as long as it needs.
class Connection {
 public:
  static constexpr std::size_t kMaxHead = 32 << 10;
  static constexpr std::size_t kMaxRequestLine = 8 << 10;
  static constexpr std::uint64_t kLeastRate = 4 << 10;  // Bytes a second.

  Connection(Socket socket, Traffic& traffic);
  ~Connection();

  // Between requests a connection is parked, without a thread, until it has input.
  void park();
  bool has_input() const;
  // Takes in what has arrived, without waiting. False if the connection has ended.
  bool resume();

  // False if no further request has begun to arrive.
  bool begin_request();
  // The request line and headers, valid until the next read. Throws Problem.
  std::string_view read_head();
  // 0 if the client has closed the connection or fallen too far behind.
  std::size_t read(std::span<char> into);

  // These throw Problem if the client has gone or fallen too far behind. With kMaySpool, what a
  // slow client does not take goes to disk, and flush() sends that.
  static constexpr bool kMaySpool = true;
  void write(std::string_view bytes, bool may_spool = false);
  void flush();

  // Reads on for a while after the last reply: closing with unread input could destroy the reply.
  void linger();

  bool timed_out() const { return timed_out_; }
  bool client_gone() const;
  const Traffic& traffic() const { return traffic_; }
  const Socket& socket() const { return socket_; }
  const std::string& remote_address() const { return remote_address_; }
  const std::string& local_address() const { return local_address_; }

  // Thread-safe. While the server is waiting for the client: the present less its lag, or the end
  // of its last request if it is parked.
  std::optional<Clock::time_point> behind_since() const;
  // Thread-safe. Ends the connection if it is still in that same wait.
  bool evict(Clock::time_point behind_since);

 private:
  enum class Phase : std::uint8_t { kHead, kTransfer, kLinger };

  std::string_view buffered() const { return {buffer_.data() + begin_, end_ - begin_}; }
  Duration patience() const;
  bool wait(short events);
  void earn(std::size_t bytes);
  bool receive_some();
  bool fill();
  std::size_t send_some(std::string_view bytes);
  void send_spooled();
  void wait_to_send();

  Socket socket_;
  Traffic& traffic_;
  const std::string remote_address_;
  const std::string local_address_;

  std::array<char, kMaxHead> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::optional<ReplySpool> spool_;

  Phase phase_ = Phase::kHead;
  std::optional<Clock::time_point> idle_since_;
  Duration lag_{};
  Duration write_wait_{};  // In this request.
  bool timed_out_ = false;
  bool broken_ = false;
  std::atomic<Clock::time_point> behind_since_;
};

}  // namespace kopi::http
