#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "core/support/stop_point.h"

namespace kopi {

// The cores that this process may run on.
int available_cores();

// Runs jobs on several threads, in bounded memory, and hands them back in order. Job objects are
// reused, so that their buffers are too.
template <typename Job>
class OrderedPipeline {
 public:
  struct Stages {
    std::function<bool(Job&)> fill;   // One at a time, on any thread; false when there is no more.
    std::function<void(Job&)> work;   // Side by side.
    std::function<void(Job&)> drain;  // In order, on the caller's thread.
    std::function<void()> wait;  // If set: on the caller's thread, ten times a second of waiting.
  };

  // An exception from any stage comes out here, after every earlier job has been drained. The
  // other threads then leave their jobs at the next stop point.
  static void run(const Stages& stages, int threads = available_cores()) {
    if (threads > 1) return OrderedPipeline(stages, threads).drain_all();
    for (Job job; stages.fill(job);) {
      stages.work(job);
      stages.drain(job);
    }
  }

  ~OrderedPipeline() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }

 private:
  struct Slot {
    Job job;
    bool ready = false;
    bool is_end = false;
    std::exception_ptr error;
  };

  OrderedPipeline(const Stages& stages, int threads)
      : stages_(stages), threads_(threads), slots_(4 * threads) {}

  // The caller is one of the threads: a further one would interrupt another for every job.
  void drain_all() {
    for (int i = 1; i < threads_; ++i) workers_.emplace_back([this] { serve(); });
    std::unique_lock lock(mutex_);
    for (;;) {
      Slot& slot = slots_[drained_ % slots_.size()];
      while (!changed_.wait_for(lock, std::chrono::milliseconds(100),
                                [&] { return slot.ready || can_fill(); })) {
        lock.unlock();
        stop_point();
        if (stages_.wait) stages_.wait();
        lock.lock();
      }
      if (!slot.ready) {
        do_next_job(lock);
        continue;
      }
      lock.unlock();
      if (slot.error) std::rethrow_exception(slot.error);
      if (slot.is_end) return;
      stages_.drain(slot.job);
      lock.lock();
      slot.ready = false;
      ++drained_;
      changed_.notify_one();
    }
  }

  void serve() {
    const StopScope scope([this] {
      if (stopped_) throw std::runtime_error("the pipeline was stopped");
    });
    std::unique_lock lock(mutex_);
    for (;;) {
      changed_.wait(lock, [&] { return stopped_ || can_fill(); });
      if (stopped_) return;
      do_next_job(lock);
      changed_.notify_all();
    }
  }

  bool can_fill() const { return !filling_ && !exhausted_ && filled_ - drained_ < slots_.size(); }

  // Holds `lock` before and after, but not during the stages.
  void do_next_job(std::unique_lock<std::mutex>& lock) {
    Slot& slot = slots_[filled_++ % slots_.size()];
    filling_ = true;
    lock.unlock();
    slot.is_end = true;
    attempt(slot, [&] { slot.is_end = !stages_.fill(slot.job); });
    lock.lock();
    filling_ = false;
    exhausted_ |= slot.is_end;
    if (!slot.is_end) {
      lock.unlock();
      changed_.notify_one();
      attempt(slot, [&] { stages_.work(slot.job); });
      lock.lock();
    }
    exhausted_ |= slot.error != nullptr;
    slot.ready = true;
  }

  template <typename Stage>
  static void attempt(Slot& slot, Stage stage) {
    try {
      stage();
    } catch (...) {
      slot.error = std::current_exception();
    }
  }

  const Stages& stages_;
  int threads_;
  std::vector<Slot> slots_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t filled_ = 0;
  std::size_t drained_ = 0;
  bool filling_ = false;
  bool exhausted_ = false;
  std::atomic<bool> stopped_ = false;

  std::vector<std::jthread> workers_;  // Last, so that they are joined first.
};

}  // namespace kopi
