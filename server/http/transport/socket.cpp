#include "socket.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <httplib.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "core/text/text.h"
#include "http/api/access_control.h"

namespace kopi::http {
namespace {

template <typename Value>
void set_option(int descriptor, int level, int name, const Value& value) {
  setsockopt(descriptor, level, name, &value, sizeof value);
}

std::string address_from(decltype(getpeername) get_name, int descriptor) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> text{};
  get_name(descriptor, address, &size);
  getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  const std::string numeric = text.data();
  return contains(numeric, '.') ? numeric.substr(numeric.rfind(':') + 1) : numeric;
}

// IPv4 first, so that "localhost" means the same on every machine.
std::vector<std::string> resolve(const std::string& host) {
  std::vector<std::string> addresses;
  httplib::hosted_at(host, addresses);
  if (addresses.empty()) throw std::runtime_error(fmt::format("cannot find the host \"{}\"", host));
  std::stable_partition(addresses.begin(), addresses.end(),
                        [](const std::string& address) { return !contains(address, ':'); });
  return addresses;
}

}  // namespace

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
  return address_from(getsockname, descriptor_);
}

std::string Socket::remote_address() const {
  return address_from(getpeername, descriptor_);
}

Listener listen_on(const std::string& host, std::uint16_t port) {
  int descriptor = -1;
  httplib::Server binder;
  binder.set_socket_options([&](socket_t socket) {
    descriptor = socket;
    // Not the library's SO_REUSEPORT, with which a second server would share the port in silence.
    set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    fcntl(socket, F_SETFL, O_NONBLOCK);
  });
  const std::string address = resolve(host).front();
  int bound = port;
  if (port == 0 ? (bound = binder.bind_to_any_port(address)) < 0
                : !binder.bind_to_port(address, port)) {
    const int error = errno;
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", authority_of(host, port),
                    error == EADDRINUSE ? "the port is already in use; choose another with --port"
                                        : std::generic_category().message(error)));
  }
  return {Socket(descriptor), static_cast<std::uint16_t>(bound)};
}

bool resolves_to_loopback(const std::string& host) {
  return std::ranges::all_of(resolve(host), is_loopback_address);
}

std::string authority_of(std::string_view host, std::uint16_t port) {
  return contains(host, ':') ? fmt::format("[{}]:{}", host, port)
                             : fmt::format("{}:{}", host, port);
}

}  // namespace kopi::http
