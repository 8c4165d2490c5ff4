#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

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
  };

  // An exception from any stage comes out here, after every earlier job has been drained.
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
    slot_freed_.notify_all();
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

  void drain_all() {
    for (int i = 0; i < threads_; ++i) workers_.emplace_back([this] { serve(); });
    for (;;) {
      Slot& slot = slots_[drained_ % slots_.size()];
      std::unique_lock lock(mutex_);
      slot_ready_.wait(lock, [&] { return slot.ready; });
      lock.unlock();
      if (slot.error) std::rethrow_exception(slot.error);
      if (slot.is_end) return;
      stages_.drain(slot.job);
      lock.lock();
      slot.ready = false;
      ++drained_;
      slot_freed_.notify_all();
    }
  }

  void serve() {
    while (Slot* slot = fill_next()) {
      if (!slot->is_end) attempt(*slot, [&] { stages_.work(slot->job); });
      const std::lock_guard lock(mutex_);
      slot->ready = true;
      slot_ready_.notify_one();
    }
  }

  Slot* fill_next() {
    const std::lock_guard filling(fill_mutex_);
    if (exhausted_) return nullptr;
    std::unique_lock lock(mutex_);
    slot_freed_.wait(lock, [&] { return stopped_ || filled_ - drained_ < slots_.size(); });
    if (stopped_) return nullptr;
    lock.unlock();
    Slot& slot = slots_[filled_++ % slots_.size()];
    exhausted_ = true;
    attempt(slot, [&] { exhausted_ = !stages_.fill(slot.job); });
    slot.is_end = exhausted_;
    return &slot;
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

  std::mutex fill_mutex_;
  std::size_t filled_ = 0;
  bool exhausted_ = false;

  std::mutex mutex_;
  std::condition_variable slot_ready_;
  std::condition_variable slot_freed_;
  std::size_t drained_ = 0;
  bool stopped_ = false;

  std::vector<std::jthread> workers_;  // Last, so that they are joined first.
};

}  // namespace kopi
