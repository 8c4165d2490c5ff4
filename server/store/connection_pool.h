#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "store/store_error.h"

namespace kopi {

// How long a request waits for a connection or a lock before it is told to try again.
inline constexpr std::chrono::seconds kStorePatience{15};

// Lends at most `size` connections at once, opening them as they are needed. A connection whose
// reusable() is false when it comes back is closed. Thread-safe; it must outlive its leases.
template <typename Connection>
class ConnectionPool {
 public:
  struct GiveBack {
    ConnectionPool* pool = nullptr;
    void operator()(Connection* connection) const {
      pool->give_back(std::unique_ptr<Connection>(connection));
    }
  };
  using Lease = std::unique_ptr<Connection, GiveBack>;

  ConnectionPool(int size, std::function<std::unique_ptr<Connection>()> open)
      : open_(std::move(open)), unlent_(size) {
    idle_.reserve(size);
  }

  Lease lease() {
    std::unique_lock lock(mutex_);
    if (!returned_.wait_for(lock, kStorePatience, [&] { return unlent_ > 0; })) {
      throw StoreError(StoreError::Kind::kUnavailable, "every database connection is busy");
    }
    --unlent_;
    if (!idle_.empty()) {
      // The one used last has the warmest cache.
      Lease lease(idle_.back().release(), {this});
      idle_.pop_back();
      return lease;
    }
    lock.unlock();
    try {
      return Lease(open_().release(), {this});
    } catch (...) {
      give_back(nullptr);
      throw;
    }
  }

 private:
  void give_back(std::unique_ptr<Connection> connection) {
    if (connection && !connection->reusable()) connection.reset();
    const std::lock_guard lock(mutex_);
    if (connection) idle_.push_back(std::move(connection));
    ++unlent_;
    returned_.notify_one();
  }

  std::function<std::unique_ptr<Connection>()> open_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Connection>> idle_;
  int unlent_;
};

}  // namespace kopi
