#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <list>
#include <mutex>

#include "core/support/progress.h"

namespace kopi {

// Clears away hidden rows on threads of its own, so that a cancelled caller need neither wait for
// that nor leave it to the next one. Thread-safe.
class Janitor {
 public:
  using Job = std::function<void(const Progress&)>;

  Janitor() = default;
  ~Janitor() { stop(); }
  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;

  // Returns when the job is over and destroyed, or soon after `progress` cancels the wait. What a
  // job leaves undone must be safe to do later, as its failure is not reported.
  void run(Job job, const Progress& progress) noexcept;
  // Cancels the jobs in hand, and waits for them. False if there were none.
  bool stop();

 private:
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::list<std::future<void>> unawaited_;
};

}  // namespace kopi
