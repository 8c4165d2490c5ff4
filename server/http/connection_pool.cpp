#include "http/connection_pool.h"

#include <system_error>
#include <utility>

namespace kopi::http {
namespace {

// A client less far behind than this is taken to be on its way.
constexpr Duration kLagBeforeEviction = std::chrono::milliseconds(250);
constexpr Duration kWaitForRoom = std::chrono::milliseconds(20);

}  // namespace

ConnectionPool::ConnectionPool(Traffic& traffic, std::size_t limit,
                               std::function<void(Connection&)> serve)
    : traffic_(traffic), limit_(limit), serve_(std::move(serve)) {
  served_.reserve(limit);
}

ConnectionPool::~ConnectionPool() {
  {
    std::unique_lock lock(mutex_);
    traffic_.stopping = true;
    arrived_.notify_all();
    traffic_.aborting = !left_.wait_for(lock, traffic_.timeouts.shutdown,
                                        [&] { return waiting_.empty() && served_.empty(); });
  }
  for (std::thread& thread : threads_) thread.join();
}

bool ConnectionPool::make_room() {
  std::unique_lock lock(mutex_);
  if (has_room() || start_thread()) return true;
  traffic_.crowded = true;
  evict_slowest();
  return left_.wait_for(lock, kWaitForRoom, [&] { return has_room(); });
}

void ConnectionPool::add(Socket socket) {
  const std::lock_guard lock(mutex_);
  traffic_.crowded = false;
  if (!has_room()) start_thread();
  waiting_.push_back(std::move(socket));
  arrived_.notify_one();
}

bool ConnectionPool::start_thread() {
  if (threads_.size() >= limit_) return false;
  try {
    threads_.emplace_back([this] { work(); });
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

void ConnectionPool::evict_slowest() {
  Connection* slowest = nullptr;
  Clock::time_point earliest = Clock::now() - kLagBeforeEviction;
  for (Connection* connection : served_) {
    if (const auto since = connection->behind_since(); since && *since < earliest) {
      slowest = connection;
      earliest = *since;
    }
  }
  if (slowest != nullptr) slowest->evict(earliest);
}

void ConnectionPool::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    arrived_.wait(lock, [&] { return !waiting_.empty() || traffic_.stopping; });
    if (waiting_.empty()) return;
    Connection connection(std::move(waiting_.front()), traffic_);
    waiting_.pop_front();
    served_.push_back(&connection);
    lock.unlock();
    serve_(connection);
    lock.lock();
    std::erase(served_, &connection);
    left_.notify_one();
  }
}

}  // namespace kopi::http
