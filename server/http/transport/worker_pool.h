#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>

#include "socket.h"

namespace kopi::http {

// Threads that wait on one epoll set, each handling the socket that it is woken for. Only those
// that hold one of a few slots take work: a thread that goes from request to request without
// sleeping is far quicker than many that take turns. One whose request is slow loses its slot to a
// spare thread, finishes, and becomes a spare itself, so handlers may block. Thread-safe.
class WorkerPool {
 public:
  // `handle` gets the tag of a socket that has input or has ended, and must not throw. Throws
  // std::system_error if the first threads cannot be started. No socket may outlive the pool.
  WorkerPool(int slots, std::function<void(void*)> handle);

  // Has the socket handled once. False if the system is out of room. Closing it removes it.
  bool watch(const Socket& socket, void* tag) const;
  bool watch_again(const Socket& socket, void* tag) const;

  // Whether a socket is waiting because the system allows no more threads.
  bool is_exhausted();

  // Gives up the calling thread's slot, if it has one, because it is about to block.
  static void release_slot();

 private:
  static constexpr Clock::time_point kNever = Clock::time_point::max();

  struct Worker {
    explicit Worker(WorkerPool& owner)
        : pool(owner), thread([this](const std::stop_token& stop) { pool.work(*this, stop); }) {}

    // True, for only one of those who try, if it is handling a socket in a slot.
    bool end_turn() { return turn_began.exchange(kNever) != kNever; }

    WorkerPool& pool;
    std::atomic<Clock::time_point> turn_began = kNever;
    std::jthread thread;
  };

  void work(Worker& self, const std::stop_token& stop);
  void reclaim_slots(const std::stop_token& stop);
  void fill_slots();
  void finish() const;

  static thread_local Worker* current_;

  const int slots_;
  const std::function<void(void*)> handle_;
  const Socket epoll_;
  const Socket finished_;

  std::mutex mutex_;
  std::condition_variable_any slot_freed_;
  int free_slots_;
  int spares_ = 1;
  std::list<Worker> workers_;
  std::jthread monitor_;  // Last, so that it adds no worker while they are joined.
};

}  // namespace kopi::http
