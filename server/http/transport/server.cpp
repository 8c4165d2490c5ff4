#include "http/server.h"

#include <fmt/format.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "core/support/ordered_pipeline.h"
#include "core/text/text.h"
#include "http/transport/client_set.h"
#include "http/transport/protocol.h"
#include "http/transport/runtime.h"

namespace kopi::http {
namespace {

struct StoppedEarly : std::exception {};

// Null if a signal came during a long upgrade, which the next start takes up again.
std::unique_ptr<Catalog> open_catalog(const ServerOptions& options, const StopSignal& stop) {
  const Progress until_stopped([&](const Progress::Step&) {
    if (stop.received()) throw StoppedEarly();
  });
  try {
    return std::make_unique<Catalog>(options.store, options.limits.text_length, until_stopped);
  } catch (const StoppedEarly&) {
    return nullptr;
  }
}

ClientSet::Size pool_size(const Limits& limits, const Store& store) {
  return {.connections = std::min(limits.connections, connections_within_file_limit()),
          .posts = static_cast<std::size_t>(std::max(available_cores(), store.reads_at_once()))};
}

void accept_clients(const Socket& listener, ClientSet& pool, const StopSignal& stop) {
  while (stop.wait_for_input(listener.descriptor())) {
    if (!pool.make_room()) continue;
    if (Socket client = listener.accept(); client.is_open()) {
      pool.add(std::move(client));
    } else if (errno != EAGAIN && errno != ECONNABORTED) {
      // Out of files or memory: the client stays queued until a connection ends.
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
  // Those that had already connected may have sent their requests.
  for (int taken = 0; taken < SOMAXCONN; ++taken) {
    Socket client = listener.accept();
    if (!client.is_open()) break;
    pool.add(std::move(client));
  }
}

}  // namespace

void serve(const ServerOptions& options,
           const std::function<void(const std::string&)>& on_ready) try {
  prepare_process();
  const StopSignal stop;
  const AccessControl access_control(options.access, options.host);
  Socket listener = Socket::listen(options.host, options.port);
  const std::unique_ptr<Catalog> catalog = open_catalog(options, stop);
  if (!catalog) return;

  Resources resources{options, *catalog};
  Service service(resources, access_control);
  Protocol protocol(service, listener);
  ClientSet pool(resources.traffic, pool_size(options.limits, catalog->store()),
                 [&](Connection& connection) { return protocol.serve(connection); });
  on_ready("http://" + authority_of(options.host, listener.local_port()));
  accept_clients(listener, pool, stop);
  // New clients are refused at once, while the pool's destructor waits for the requests in hand.
  listener = Socket();
} catch (const std::system_error& error) {
  // This is how starting a thread fails.
  if (error.code() != std::errc::resource_unavailable_try_again) throw;
  throw std::runtime_error("the system allows too few threads to serve; raise its limit");
}

void check_ready(const std::string& host, std::uint16_t port) {
  const std::string reachable = host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host;
  const Socket socket = Socket::connect(reachable, port, std::chrono::seconds(5));
  constexpr std::string_view kRequest = "GET /readyz HTTP/1.0\r\nHost: localhost\r\n\r\n";
  send(socket.descriptor(), kRequest.data(), kRequest.size(), MSG_NOSIGNAL);
  std::array<char, 4096> buffer{};
  const ssize_t count = recv(socket.descriptor(), buffer.data(), buffer.size(), MSG_WAITALL);
  const std::string_view reply(buffer.data(), std::max<ssize_t>(count, 0));
  if (reply.starts_with("HTTP/1.1 200 ")) return;
  throw std::runtime_error(
      fmt::format("{} is not ready: {}", authority_of(reachable, port),
                  reply.empty() ? "no answer" : excerpt(reply.substr(0, reply.find('\r')))));
}

}  // namespace kopi::http
