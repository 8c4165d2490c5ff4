#include "client_set.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <new>

#include "core/support/ordered_pipeline.h"
#include "core/support/stop_signal.h"
#include "exchange.h"

namespace kopi::http {
namespace {

using std::chrono::milliseconds;

// A client less far behind than this is taken to be on its way.
constexpr Duration kLagBeforeEviction = milliseconds(250);
constexpr Duration kWaitForRoom = milliseconds(20);
constexpr Duration kIdleCheckInterval = milliseconds(200);
// When the server stops, a client that was busy so recently may have its next request on the way.
constexpr Duration kIdleWhenStopping = milliseconds(200);

}  // namespace

ClientSet::ClientSet(Resources& resources, Service& service, std::size_t limit)
    : service_(service),
      limit_(limit),
      traffic_{resources},
      workers_(std::max(available_cores(), resources.catalog.store().reads_at_once()),
               [this](void* client) { attend(*static_cast<Client*>(client)); }) {}

void ClientSet::serve(Socket listener) {
  for (Duration pause = kIdleCheckInterval; stop_signal() == 0;) {
    const bool has_newcomer = listener.wait_for(POLLIN, pause);
    const bool out_of_threads = workers_.is_exhausted();
    pause = out_of_threads ? kWaitForRoom : kIdleCheckInterval;
    std::unique_lock lock(mutex_);
    evict_overdue();
    traffic_.crowded = has_newcomer && clients_.size() >= limit_;
    if (out_of_threads || traffic_.crowded) {
      evict_slowest(out_of_threads);
      left_.wait_for(lock, kWaitForRoom);
    }
    if (!has_newcomer || clients_.size() >= limit_) continue;
    if (Socket client = listener.accept(); client.is_open()) {
      add(std::move(client));
    } else if (errno != EAGAIN && errno != ECONNABORTED) {
      // Out of files or memory: the client stays queued until a connection ends.
      left_.wait_for(lock, kWaitForRoom);
    }
  }
  drain(std::move(listener));
}

void ClientSet::drain(Socket listener) {
  // Those that had already connected may have sent their requests.
  std::deque<Socket> queued;
  while (queued.size() < SOMAXCONN) {
    Socket client = listener.accept();
    if (!client.is_open()) break;
    queued.push_back(std::move(client));
  }
  traffic_.stopping = true;
  listener.close();
  const Clock::time_point deadline = Clock::now() + traffic_.timeouts.shutdown;
  for (std::unique_lock lock(mutex_);; left_.wait_for(lock, kWaitForRoom)) {
    for (; !queued.empty() && clients_.size() < limit_; queued.pop_front()) {
      add(std::move(queued.front()));
    }
    if (clients_.empty()) return;
    traffic_.aborting = Clock::now() > deadline;
    evict_overdue();
    if (workers_.is_exhausted()) evict_slowest(true);
  }
}

void ClientSet::add(Socket socket) {
  try {
    const auto client = clients_.emplace(clients_.end(), std::move(socket), traffic_);
    client->place = client;
    client->connection.park();
    if (!workers_.watch(client->connection.socket(), &*client)) clients_.erase(client);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): only this client suffers.
  }
}

void ClientSet::attend(Client& client) {
  {
    const std::lock_guard serving(client.in_service);
    Connection& connection = client.connection;
    if (connection.resume() && answer_requests(connection, service_)) {
      connection.park();
      if (workers_.watch_again(connection.socket(), &client)) return;
    }
  }
  const std::lock_guard lock(mutex_);
  clients_.erase(client.place);
  left_.notify_one();
}

// Here and below, a parked client with input is spared: it is waiting for the server.
void ClientSet::evict_overdue() {
  const Clock::time_point now = Clock::now();
  if (now - last_idle_check_ < kIdleCheckInterval) return;
  last_idle_check_ = now;
  const Duration allowed = traffic_.stopping ? kIdleWhenStopping : traffic_.timeouts.idle;
  for (Client& client : clients_) {
    const auto since = client.connection.behind_since();
    if (!since || now - *since < allowed) continue;
    const std::unique_lock parked(client.in_service, std::try_to_lock);
    if (parked && !client.connection.has_input()) client.connection.evict(*since);
  }
}

void ClientSet::evict_slowest(bool must_free_a_thread) {
  Connection* slowest = nullptr;
  Clock::time_point earliest = Clock::now() - kLagBeforeEviction;
  for (Client& client : clients_) {
    const auto since = client.connection.behind_since();
    if (!since || *since >= earliest) continue;
    const std::unique_lock parked(client.in_service, std::try_to_lock);
    if (parked && (must_free_a_thread || client.connection.has_input())) continue;
    slowest = &client.connection;
    earliest = *since;
  }
  if (slowest != nullptr) slowest->evict(earliest);
}

}  // namespace kopi::http
