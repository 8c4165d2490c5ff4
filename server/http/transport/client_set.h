#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "http/transport/connection.h"
#include "http/transport/crew.h"
#include "http/transport/poller.h"

namespace kopi::http {

// Holds the open connections, up to a limit, and lends each a thread while it has a request. At the
// limit, the client that has kept the server waiting longest makes way, so idle and slow clients
// cannot lock others out. For use by the one thread that accepts connections.
class ClientSet {
 public:
  struct Size {
    std::size_t connections = 0;
    std::size_t posts = 0;  // Quick requests that are worked on at once.
  };

  // `serve` answers what has arrived, and says whether to keep the connection. It runs on the
  // pool's threads and must not throw. `traffic` must outlive the pool.
  ClientSet(Traffic& traffic, Size size, std::function<bool(Connection&)> serve);
  // Lets the requests in hand finish, for as long as Timeouts::shutdown allows.
  ~ClientSet();

  // Whether there is room for add(). Waits a moment at most.
  bool make_room();
  // Without room, the connection waits for it. It is dropped if memory has run out.
  void add(Socket socket);

 private:
  // Only the thread that the poller tells of a client may remove it. Others evict it, which counts
  // as input.
  struct Client {
    Client(Socket socket, Traffic& traffic) : connection(std::move(socket), traffic) {}

    Connection connection;
    std::mutex in_service;
    std::list<Client>::iterator place;
  };

  enum class Among : std::uint8_t { kAll, kInService };

  void admit_waiting();
  Crew::Job await_job();
  void attend(Client& client);
  void keep_order(const std::stop_token& stop);
  void evict_idle();
  void evict_slowest(Among among);

  Traffic& traffic_;
  const std::size_t limit_;
  const std::function<bool(Connection&)> serve_;

  std::mutex mutex_;
  std::condition_variable left_;
  std::list<Client> clients_;
  std::deque<Socket> waiting_;  // Empty unless `clients_` is at the limit.

  Poller poller_;
  Crew crew_;
  std::jthread keeper_;
};

}  // namespace kopi::http
