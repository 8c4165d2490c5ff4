#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <utility>

#include "connection.h"
#include "http/api/service.h"
#include "worker_pool.h"

namespace kopi::http {

// Holds the open connections, up to a limit, and lends each a thread while it has a request. At the
// limit of connections or of threads, the client that has kept the server waiting longest makes
// way, so idle and slow clients cannot lock others out. For use by one thread.
class ClientSet {
 public:
  // Both must outlive this.
  ClientSet(Resources& resources, Service& service, std::size_t limit);

  // Takes clients until a stop signal. Then closes the listener, and lets the requests in hand
  // finish for as long as Timeouts::shutdown allows.
  void serve(Socket listener);

 private:
  // Only the worker that is woken for a client may remove it. Others evict it, which wakes one.
  struct Client {
    Client(Socket socket, Traffic& traffic) : connection(std::move(socket), traffic) {}

    Connection connection;
    std::mutex in_service;
    std::list<Client>::iterator place;
  };

  void attend(Client& client);
  void drain(Socket listener);

  // These need the mutex.
  void add(Socket socket);
  void evict_overdue();
  void evict_slowest(bool must_free_a_thread);

  Service& service_;
  const std::size_t limit_;
  Traffic traffic_;
  Clock::time_point last_idle_check_;

  std::mutex mutex_;
  std::condition_variable left_;
  std::list<Client> clients_;
  WorkerPool workers_;
};

}  // namespace kopi::http
