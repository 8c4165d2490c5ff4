#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "http/options.h"

namespace kopi::http {

// Owns a TCP socket. Failures throw std::runtime_error with a message for the operator.
class Socket {
 public:
  Socket() = default;
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  static Socket listen(const std::string& host, std::uint16_t port);
  // Connecting, and each later send and receive, gives up after `timeout`.
  static Socket connect(const std::string& host, std::uint16_t port, std::chrono::seconds timeout);

  // Does not wait. The result is closed, with errno set, if there is no connection to take.
  Socket accept() const;

  bool is_open() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }

  // Whether any of poll's `events`, or an error, came about within `timeout`.
  bool wait_for(short events, Duration timeout) const;
  // Makes closing the socket look like a failure to its peer, not like the end of the data.
  void reset_on_close() const;

  // Numeric, and in the IPv4 form where there is one.
  std::string local_address() const;
  std::string remote_address() const;
  std::uint16_t local_port() const;

 private:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}

  int descriptor_ = -1;
};

// Whether `address` is a numeric address that only this machine can reach.
bool is_loopback_address(const std::string& address);
// Whether every address of `host` is.
bool resolves_to_loopback(const std::string& host);

// As in a URL: "127.0.0.1:8080" or "[::1]:8080".
std::string authority_of(std::string_view host, std::uint16_t port);

}  // namespace kopi::http
