#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "http/options.h"

namespace kopi::http {

// Owns a socket, or another descriptor that can be polled.
class Socket {
 public:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~Socket() { close(); }

  bool is_open() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  void close() {
    if (is_open()) ::close(std::exchange(descriptor_, -1));
  }

  // Does not wait. The result is closed, with errno set, if there is no connection to take.
  Socket accept() const;
  // Whether any of poll's `events`, or an error, came about within `timeout`.
  bool wait_for(short events, Duration timeout) const;
  // Makes closing the socket look like a failure to its peer, not like the end of the data.
  void reset_on_close() const;

  // Numeric, and in the IPv4 form where there is one.
  std::string local_address() const;
  std::string remote_address() const;

 private:
  int descriptor_;
};

struct Listener {
  Socket socket;
  std::uint16_t port = 0;
};

// These throw std::runtime_error with a message for the operator.
Listener listen_on(const std::string& host, std::uint16_t port);
bool resolves_to_loopback(const std::string& host);

// As in a URL: "127.0.0.1:8080" or "[::1]:8080".
std::string authority_of(std::string_view host, std::uint16_t port);

}  // namespace kopi::http
