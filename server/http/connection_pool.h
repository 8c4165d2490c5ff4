#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "http/connection.h"

namespace kopi::http {

// Gives each connection a thread, up to a limit. At the limit, the client that has kept the server
// waiting longest makes way, so idle and slow clients cannot lock others out. For use by the one
// thread that accepts connections.
class ConnectionPool {
 public:
  // `serve` runs on the pool's threads and must not throw. `traffic` must outlive the pool.
  ConnectionPool(Traffic& traffic, std::size_t limit, std::function<void(Connection&)> serve);
  // Lets the requests in hand finish, for as long as Timeouts::shutdown allows.
  ~ConnectionPool();

  // Whether a thread is free for add(). Waits a moment at most.
  bool make_room();
  // Without a free thread, the connection waits for one.
  void add(Socket socket);

 private:
  bool has_room() const { return waiting_.size() + served_.size() < threads_.size(); }
  bool start_thread();
  void evict_slowest();
  void work();

  Traffic& traffic_;
  const std::size_t limit_;
  const std::function<void(Connection&)> serve_;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::condition_variable left_;
  std::deque<Socket> waiting_;
  std::vector<Connection*> served_;
  std::vector<std::thread> threads_;
};

}  // namespace kopi::http
