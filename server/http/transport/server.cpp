#include "http/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <malloc.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <set>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "core/support/stop_signal.h"
#include "core/text/text.h"
#include "http/api/desk_tasks.h"
#include "http/api/seal_task.h"
#include "http/api/upgrade_task.h"
#include "responder.h"

namespace kopi::http {
namespace {

using std::chrono::milliseconds;

std::string authority_of(std::string_view host, int port) {
  return fmt::format(fmt::runtime(contains(host, ':') ? "[{}]:{}" : "{}:{}"), host, port);
}

// `ulimit -v` counts what is reserved: by default 8 MiB for each thread's stack, and 64 MiB for
// each of up to eight arenas a core.
void fit_address_space() {
  rlimit space{};
  const bool capped = getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // The larger size leaves room for sanitizers, and is still too small to be given a huge page.
  pthread_attr_setstacksize(&attributes, capped ? 512 << 10 : 1536 << 10);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#ifdef M_ARENA_MAX
  if (capped)
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(space.rlim_cur >> 30, 1, 64)));
#endif
}

// Allows as many open files as the system does. Gives how many connections, each with a temporary
// file, that leaves room for.
std::uint64_t allow_most_files() {
  constexpr rlim_t kForOtherUses = 96;  // The database, mostly.
  rlimit files{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit most{files.rlim_max, files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &most) == 0) files = most;
  return (std::max(files.rlim_cur, kForOtherUses + 2) - kForOtherUses) / 2;
}

// Gives each connection a thread of the library's pool. At the limit of connections or of threads,
// the client that has kept the server waiting longest makes way, so none can lock others out.
class Listener final : Responder {
 public:
  // Gives the port.
  int bind(const std::string& host, const std::string& address, std::uint16_t port) {
    set_socket_options([](socket_t socket) {
      // Not the library's SO_REUSEPORT, with which a second server would share the port in silence.
      httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1);
      // Without this, a slow reader's progress would show only every few megabytes.
      httplib::set_socket_opt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, 128 << 10);
    });
    set_tcp_nodelay(true);
    const int bound = port == 0                     ? bind_to_any_port(address)
                      : bind_to_port(address, port) ? port
                                                    : -1;
    if (bound >= 0) return bound;
    const std::string cause = errno == EADDRINUSE
                                  ? "the port is already in use; choose another with --port"
                                  : std::generic_category().message(errno);
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", authority_of(host, port), cause));
  }

  void run(Resources& resources, Service& service, std::size_t limit,
           const std::function<void()>& on_ready) {
    resources_ = &resources;
    limit_ = limit;
    install_handlers(service);
    set_read_timeout(Connection::kWaitSlice).set_write_timeout(Connection::kWaitSlice);
    set_idle_interval(milliseconds(100));
    new_task_queue = [&] {
      auto* queue = new Queue(*this);
      on_ready();
      return queue;
    };
    listen_after_bind();
    if (!resources.is_stopping()) throw std::runtime_error("cannot accept connections any more");
  }

 private:
  struct Queue final : httplib::TaskQueue {
    explicit Queue(Listener& owner) : listener(owner), pool(1, owner.limit_) {}
    bool enqueue(std::function<void()> task) override {
      listener.admit(pool, std::move(task));
      return true;
    }
    void on_idle() override { listener.watch_for_stop(); }
    void shutdown() override { pool.shutdown(); }

    Listener& listener;
    httplib::ThreadPool pool;
  };

  // Waits until the task has begun, since the pool counts a thread as idle until it has woken.
  void admit(httplib::ThreadPool& pool, std::function<void()> task) {
    std::unique_lock lock(mutex_);
    const std::uint64_t ticket = ++admitted_;
    bool out_of_threads = false;
    try {
      pool.enqueue(std::move(task));
    } catch (const std::system_error&) {
      out_of_threads = true;  // The task stays queued.
    }
    do {
      watch_for_stop();
      resources_->crowded = out_of_threads || open_.size() >= limit_;
      if (!resources_->crowded) continue;
      if (resources_->is_stopping()) return;
      const auto slowest = std::ranges::min_element(open_, {}, &Connection::behind_since);
      // A client less far behind than this is taken to be on its way.
      if (slowest != open_.end()) (*slowest)->evict_if_behind(Clock::now() - milliseconds(250));
    } while (!begun_.wait_for(lock, milliseconds(20), [&] { return begun_count_ >= ticket; }));
    resources_->crowded = false;
  }

  // The library's stop() would cut off streamed replies. Shutting the socket ends only its loop,
  // which first takes the clients that have connected: they may have sent their requests.
  void watch_for_stop() {
    if (stop_signal() == 0) return;
    if (!resources_->is_stopping()) {
      resources_->abort_at = Clock::now() + resources_->options.timeouts.shutdown;
      last_ticket_ = admitted_ + SOMAXCONN;
    }
    if (admitted_ >= last_ticket_ || !Connection::is_ready(svr_sock_, POLLIN)) {
      ::shutdown(svr_sock_, SHUT_RDWR);
    }
  }

  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket, *resources_);
    std::unique_lock lock(mutex_);
    open_.insert(&connection);
    resources_->connections = open_.size();
    ++begun_count_;
    lock.unlock();
    begun_.notify_one();
    const bool whole = answer_requests(connection, *resources_);
    // An HTTP/1.0 stream has no last chunk to leave out, so only a reset marks it as broken.
    const linger reset{.l_onoff = 1, .l_linger = 0};
    if (!whole) setsockopt(socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    lock.lock();
    open_.erase(&connection);
    resources_->connections = open_.size();
    lock.unlock();
    close(socket);
    return whole;
  }

  Resources* resources_ = nullptr;
  std::size_t limit_ = 0;
  std::uint64_t admitted_ = 0;
  std::uint64_t last_ticket_ = 0;
  std::mutex mutex_;  // Guards what follows.
  std::condition_variable begun_;
  std::uint64_t begun_count_ = 0;
  std::set<Connection*> open_;
};

}  // namespace

void serve(const ServerOptions& options,
           const std::function<void(const std::string&)>& on_ready) try {
  fit_address_space();
  const std::uint64_t limit = std::min(options.limits.connections, allow_most_files());
  std::signal(SIGPIPE, SIG_IGN);
  catch_stop_signals();
  std::vector<std::string> addresses;
  httplib::hosted_at(options.host, addresses);
  if (addresses.empty()) throw std::runtime_error("cannot find the host \"" + options.host + '"');
  // IPv4 first, so that "localhost" means the same on every machine.
  std::stable_partition(addresses.begin(), addresses.end(),
                        [](const auto& one) { return !contains(one, ':'); });
  std::optional<Authority> authority;
  if (!options.authority.url.empty()) authority = authority_at(options.authority);
  std::optional<Webhook> webhook;
  if (!options.webhook.url.empty()) webhook = webhook_at(options.webhook);
  Listener listener;
  const int port = listener.bind(options.host, addresses.front(), options.port);
  Catalog catalog(options.store, options.limits.text_length);
  const AccessControl access_control(options.access, catalog.tokens(), options.host,
                                     std::ranges::all_of(addresses, is_loopback_address));
  Resources resources{options, catalog, authority};
  const UpgradeTask upgrade(resources);
  const std::jthread sealing = start_sealing(resources);
  const std::jthread screening = start_screening(resources);
  const std::jthread announcing = start_announcing(resources, webhook);
  Service service(resources, access_control);
  listener.run(resources, service, limit,
               [&] { on_ready("http://" + authority_of(options.host, port)); });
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
