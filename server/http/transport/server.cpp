#include "http/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "client_set.h"
#include "core/support/stop_signal.h"
#include "process.h"

namespace kopi::http {
namespace {

struct StoppedEarly : std::exception {};

// Null if a signal came during a long upgrade, which the next start takes up again.
std::unique_ptr<Catalog> open_catalog(const ServerOptions& options) {
  const Progress until_stopped([](const Progress::Step&) {
    if (stop_signal() != 0) throw StoppedEarly();
  });
  try {
    return std::make_unique<Catalog>(options.store, options.limits.text_length, until_stopped);
  } catch (const StoppedEarly&) {
    return nullptr;
  }
}

}  // namespace

void serve(const ServerOptions& options,
           const std::function<void(const std::string&)>& on_ready) try {
  prepare_process();
  catch_stop_signals();
  const AccessControl access_control(options.access, options.host,
                                     resolves_to_loopback(options.host));
  Listener listener = listen_on(options.host, options.port);
  const std::unique_ptr<Catalog> catalog = open_catalog(options);
  if (!catalog) return;

  Resources resources{options, *catalog};
  Service service(resources, access_control);
  ClientSet clients(resources, service,
                    std::min(options.limits.connections, connections_within_file_limit()));
  on_ready("http://" + authority_of(options.host, listener.port));
  clients.serve(std::move(listener.socket));
} catch (const std::system_error& error) {
  // This is how starting a thread fails.
  if (error.code() != std::errc::resource_unavailable_try_again) throw;
  throw std::runtime_error("the system allows too few threads to serve; raise its limit");
}

void check_ready(const std::string& host, std::uint16_t port) {
  const std::string reachable = host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host;
  httplib::ClientImpl client(reachable, port);
  client.set_connection_timeout(5);
  client.set_read_timeout(5);
  const httplib::Result reply = client.Get("/readyz", httplib::Headers{{"Host", "localhost"}});
  if (reply && reply->status == 200) return;
  const std::string where = authority_of(reachable, port);
  throw std::runtime_error(
      reply ? fmt::format("{} is not ready: it answers {}", where, reply->status)
            : fmt::format("cannot reach {}: {}", where, httplib::to_string(reply.error())));
}

}  // namespace kopi::http
