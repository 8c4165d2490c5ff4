#include "worker_pool.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <cerrno>
#include <cstdint>
#include <exception>
#include <system_error>
#include <utility>

namespace kopi::http {
namespace {

// While others wait, a request holds its slot for one to two of these at most.
constexpr Duration kLongestTurn = std::chrono::milliseconds(2);

bool control(const Socket& set, int operation, const Socket& socket, void* tag,
             std::uint32_t events = EPOLLIN | EPOLLONESHOT) {
  epoll_event event{.events = events, .data = {.ptr = tag}};
  return epoll_ctl(set.descriptor(), operation, socket.descriptor(), &event) == 0;
}

}  // namespace

thread_local WorkerPool::Worker* WorkerPool::current_ = nullptr;

WorkerPool::WorkerPool(int slots, std::function<void(void*)> handle)
    : slots_(slots),
      handle_(std::move(handle)),
      epoll_(epoll_create1(EPOLL_CLOEXEC)),
      finished_(eventfd(0, EFD_CLOEXEC)),
      free_slots_(slots) {
  // It is never read, so that it wakes every thread.
  if (!control(epoll_, EPOLL_CTL_ADD, finished_, nullptr, EPOLLIN)) {
    throw std::system_error(errno, std::generic_category(), "cannot wait for clients");
  }
  workers_.emplace_back(*this);
  monitor_ = std::jthread([this](const std::stop_token& stop) { reclaim_slots(stop); });
}

bool WorkerPool::watch(const Socket& socket, void* tag) const {
  return control(epoll_, EPOLL_CTL_ADD, socket, tag);
}

bool WorkerPool::watch_again(const Socket& socket, void* tag) const {
  return control(epoll_, EPOLL_CTL_MOD, socket, tag);
}

bool WorkerPool::is_exhausted() {
  const std::lock_guard lock(mutex_);
  return spares_ == 0 && free_slots_ == slots_ && epoll_.wait_for(POLLIN, {});
}

void WorkerPool::release_slot() {
  if (!current_->end_turn()) return;
  WorkerPool& pool = current_->pool;
  const std::lock_guard lock(pool.mutex_);
  ++pool.free_slots_;
  pool.fill_slots();
}

void WorkerPool::work(Worker& self, const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { finish(); });
  current_ = &self;
  for (std::unique_lock lock(mutex_); slot_freed_.wait(lock, stop, [&] { return free_slots_ > 0; });
       ++spares_) {
    --free_slots_;
    --spares_;
    lock.unlock();
    do {
      // One at a time: any more would be stuck behind the first if that proved slow.
      epoll_event event{};
      while (epoll_wait(epoll_.descriptor(), &event, 1, -1) != 1) {
      }
      if (event.data.ptr == nullptr) return;
      self.turn_began = Clock::now();
      handle_(event.data.ptr);
    } while (self.end_turn());
    lock.lock();
  }
}

void WorkerPool::reclaim_slots(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { finish(); });
  while (!stop.stop_requested()) {
    {
      const Clock::time_point overdue = Clock::now() - kLongestTurn;
      const std::lock_guard lock(mutex_);
      for (Worker& worker : workers_) {
        if (worker.turn_began.load() < overdue && worker.end_turn()) ++free_slots_;
      }
      fill_slots();
    }
    std::this_thread::sleep_for(kLongestTurn);
    // Returns only when there is input that no worker has taken.
    epoll_.wait_for(POLLIN, std::chrono::hours(1));
  }
}

// With the mutex held.
void WorkerPool::fill_slots() {
  for (int slot = 0; slot < free_slots_; ++slot) slot_freed_.notify_one();
  try {
    for (; spares_ < free_slots_; ++spares_) workers_.emplace_back(*this);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // The slot goes to the next thread that finishes, or to one that can be started later.
  }
}

void WorkerPool::finish() const {
  eventfd_write(finished_.descriptor(), 1);
}

}  // namespace kopi::http
