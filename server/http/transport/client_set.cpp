#include "http/transport/client_set.h"

#include <exception>
#include <new>

namespace kopi::http {
namespace {

// A client less far behind than this is taken to be on its way.
constexpr Duration kLagBeforeEviction = std::chrono::milliseconds(250);
constexpr Duration kWaitForRoom = std::chrono::milliseconds(20);
constexpr Duration kIdleCheckInterval = std::chrono::milliseconds(200);
// When the server stops, a client that was busy so recently may have its next request on the way.
constexpr Duration kIdleWhenStopping = std::chrono::milliseconds(200);

}  // namespace

ClientSet::ClientSet(Traffic& traffic, Size size, std::function<bool(Connection&)> serve)
    : traffic_(traffic),
      limit_(size.connections),
      serve_(std::move(serve)),
      crew_(size.posts, [this] { return await_job(); }) {
  try {
    keeper_ = std::jthread([this](const std::stop_token& stop) { keep_order(stop); });
  } catch (const std::exception&) {
    poller_.release();
    throw;
  }
}

ClientSet::~ClientSet() {
  std::unique_lock lock(mutex_);
  traffic_.stopping = true;
  evict_idle();
  const auto all_left = [&] { return clients_.empty(); };
  traffic_.aborting = !left_.wait_for(lock, traffic_.timeouts.shutdown, all_left);
  left_.wait(lock, all_left);
  poller_.release();
}

bool ClientSet::make_room() {
  std::unique_lock lock(mutex_);
  const auto has_room = [&] { return clients_.size() < limit_; };
  if (has_room()) return true;
  traffic_.crowded = true;
  evict_slowest(Among::kAll);
  return left_.wait_for(lock, kWaitForRoom, has_room);
}

void ClientSet::add(Socket socket) {
  const std::lock_guard lock(mutex_);
  traffic_.crowded = false;
  try {
    waiting_.push_back(std::move(socket));
  } catch (const std::bad_alloc&) {
    return;
  }
  admit_waiting();
}

void ClientSet::admit_waiting() {
  for (; !waiting_.empty() && clients_.size() < limit_; waiting_.pop_front()) {
    try {
      const auto client = clients_.emplace(clients_.end(), std::move(waiting_.front()), traffic_);
      client->place = client;
      client->connection.park();
      if (!poller_.add(client->connection.socket().descriptor(), &*client)) clients_.erase(client);
    } catch (const std::bad_alloc&) {
      // Only this client suffers.
    }
  }
}

Crew::Job ClientSet::await_job() {
  auto* client = static_cast<Client*>(poller_.wait());
  if (client == nullptr) return {};
  return [this, client] { attend(*client); };
}

void ClientSet::attend(Client& client) {
  {
    const std::lock_guard serving(client.in_service);
    Connection& connection = client.connection;
    if (connection.resume() && serve_(connection)) {
      connection.park();
      if (poller_.add_again(connection.socket().descriptor(), &client)) return;
    }
  }
  const std::lock_guard lock(mutex_);
  clients_.erase(client.place);
  admit_waiting();
  left_.notify_one();
}

void ClientSet::keep_order(const std::stop_token& stop) {
  Clock::time_point checked = Clock::now();
  while (!stop.stop_requested()) {
    if (!crew_.watch(kIdleCheckInterval, stop) && poller_.has_input()) {
      // Slow clients may hold every thread that the system allows, while others need one.
      std::unique_lock lock(mutex_);
      evict_slowest(Among::kInService);
      lock.unlock();
      std::this_thread::sleep_for(kWaitForRoom);
    }
    if (Clock::now() - checked < kIdleCheckInterval) continue;
    checked = Clock::now();
    const std::lock_guard lock(mutex_);
    evict_idle();
  }
}

// Here and below, a parked client with input is spared: it is waiting for the server.
void ClientSet::evict_idle() {
  const Clock::time_point due =
      Clock::now() - (traffic_.stopping ? kIdleWhenStopping : traffic_.timeouts.idle);
  for (Client& client : clients_) {
    const auto since = client.connection.behind_since();
    if (!since || *since > due) continue;
    const std::unique_lock parked(client.in_service, std::try_to_lock);
    if (parked && !client.connection.has_input()) client.connection.evict(*since);
  }
}

void ClientSet::evict_slowest(Among among) {
  Connection* slowest = nullptr;
  Clock::time_point earliest = Clock::now() - kLagBeforeEviction;
  for (Client& client : clients_) {
    const auto since = client.connection.behind_since();
    if (!since || *since >= earliest) continue;
    const std::unique_lock parked(client.in_service, std::try_to_lock);
    if (parked && (among == Among::kInService || client.connection.has_input())) continue;
    slowest = &client.connection;
    earliest = *since;
  }
  if (slowest != nullptr) slowest->evict(earliest);
}

}  // namespace kopi::http
