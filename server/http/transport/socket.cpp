#include "http/transport/socket.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <vector>

namespace kopi::http {
namespace {

struct Endpoint {
  sockaddr_storage storage{};
  socklen_t size = sizeof(sockaddr_storage);

  sockaddr* raw() { return reinterpret_cast<sockaddr*>(&storage); }

  std::string address() {
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(raw(), size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    constexpr std::string_view kMapped = "::ffff:";
    const std::string_view numeric = text.data();
    const bool mapped = numeric.starts_with(kMapped) && numeric.find('.') != std::string::npos;
    return std::string(numeric.substr(mapped ? kMapped.size() : 0));
  }
};

// IPv4 first, so that "localhost" means the same on every machine.
std::vector<Endpoint> resolve(const std::string& host, std::uint16_t port) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* list = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &list)) {
    throw std::runtime_error(
        fmt::format("cannot find the host \"{}\": {}", host, gai_strerror(error)));
  }
  std::vector<Endpoint> endpoints;
  for (const addrinfo* entry = list; entry != nullptr; entry = entry->ai_next) {
    Endpoint endpoint{.size = entry->ai_addrlen};
    std::copy_n(reinterpret_cast<const char*>(entry->ai_addr), entry->ai_addrlen,
                reinterpret_cast<char*>(&endpoint.storage));
    endpoints.insert(entry->ai_family == AF_INET ? endpoints.begin() : endpoints.end(), endpoint);
  }
  freeaddrinfo(list);
  return endpoints;
}

template <typename Value>
void set_option(int descriptor, int level, int name, const Value& value) {
  setsockopt(descriptor, level, name, &value, sizeof value);
}

}  // namespace

Socket& Socket::operator=(Socket&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

Socket::~Socket() {
  if (is_open()) close(descriptor_);
}

Socket Socket::listen(const std::string& host, std::uint16_t port) {
  Endpoint endpoint = resolve(host, port).front();
  Socket socket(
      ::socket(endpoint.storage.ss_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  // Not SO_REUSEPORT, with which a second server would share the port in silence.
  if (socket.is_open()) set_option(socket.descriptor_, SOL_SOCKET, SO_REUSEADDR, 1);
  if (!socket.is_open() || bind(socket.descriptor_, endpoint.raw(), endpoint.size) != 0 ||
      ::listen(socket.descriptor_, SOMAXCONN) != 0) {
    const int error = errno;
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", authority_of(host, port),
                    error == EADDRINUSE ? "the port is already in use; choose another with --port"
                                        : std::generic_category().message(error)));
  }
  return socket;
}

Socket Socket::connect(const std::string& host, std::uint16_t port, std::chrono::seconds timeout) {
  int error = 0;
  for (Endpoint& endpoint : resolve(host, port)) {
    Socket socket(::socket(endpoint.storage.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval limit{.tv_sec = timeout.count()};
    set_option(socket.descriptor_, SOL_SOCKET, SO_RCVTIMEO, limit);
    set_option(socket.descriptor_, SOL_SOCKET, SO_SNDTIMEO, limit);
    if (::connect(socket.descriptor_, endpoint.raw(), endpoint.size) == 0) return socket;
    error = errno;
  }
  throw std::system_error(error, std::generic_category(),
                          "cannot reach " + authority_of(host, port));
}

Socket Socket::accept() const {
  Socket client(accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (client.is_open()) {
    set_option(client.descriptor_, IPPROTO_TCP, TCP_NODELAY, 1);
    // Without this, a slow reader's progress would show only every few megabytes.
    set_option(client.descriptor_, IPPROTO_TCP, TCP_NOTSENT_LOWAT, 128 << 10);
  }
  return client;
}

bool Socket::wait_for(short events, Duration timeout) const {
  pollfd watched{.fd = descriptor_, .events = events};
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
  return poll(&watched, 1, static_cast<int>(milliseconds)) > 0;
}

void Socket::reset_on_close() const {
  set_option(descriptor_, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
}

std::string Socket::local_address() const {
  Endpoint endpoint;
  getsockname(descriptor_, endpoint.raw(), &endpoint.size);
  return endpoint.address();
}

std::string Socket::remote_address() const {
  Endpoint endpoint;
  getpeername(descriptor_, endpoint.raw(), &endpoint.size);
  return endpoint.address();
}

std::uint16_t Socket::local_port() const {
  Endpoint endpoint;
  getsockname(descriptor_, endpoint.raw(), &endpoint.size);
  std::array<char, NI_MAXSERV> port{};
  getnameinfo(endpoint.raw(), endpoint.size, nullptr, 0, port.data(), port.size(), NI_NUMERICSERV);
  return static_cast<std::uint16_t>(std::stoi(port.data()));
}

bool is_loopback_address(const std::string& address) {
  in_addr v4{};
  if (inet_pton(AF_INET, address.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == 127;
  return address == "::1";
}

bool resolves_to_loopback(const std::string& host) {
  std::vector<Endpoint> endpoints = resolve(host, 0);
  return std::all_of(endpoints.begin(), endpoints.end(),
                     [](Endpoint& endpoint) { return is_loopback_address(endpoint.address()); });
}

std::string authority_of(std::string_view host, std::uint16_t port) {
  if (host.find(':') != std::string_view::npos) return fmt::format("[{}]:{}", host, port);
  return fmt::format("{}:{}", host, port);
}

}  // namespace kopi::http
