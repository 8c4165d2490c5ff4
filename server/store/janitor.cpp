#include "store/janitor.h"

#include <chrono>
#include <stdexcept>
#include <utility>

namespace kopi {
namespace {

bool ends_within(const std::future<void>& job, int milliseconds) {
  return job.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
}

bool is_cancelled(const Progress& progress) {
  try {
    progress.report({"clearing away"});
    return false;
  } catch (...) {
    return true;
  }
}

}  // namespace

void Janitor::run(Job job, const Progress& progress) noexcept try {
  bool cancelled = is_cancelled(progress);
  std::future<void> running =
      std::async(std::launch::async, [this, held = std::move(job)]() mutable {
        std::exchange(held, nullptr)(Progress([this](const Progress::Step&) {
          if (stopping_) throw std::runtime_error("the store is closing");
        }));
      });
  while (!cancelled && !ends_within(running, 50)) cancelled = is_cancelled(progress);
  // A small job is worth a moment, as the program may be about to end.
  if (ends_within(running, 200)) return;
  const std::lock_guard lock(mutex_);
  unawaited_.remove_if([](const std::future<void>& one) { return ends_within(one, 0); });
  unawaited_.push_back(std::move(running));
} catch (const std::exception&) {
  return;
}

bool Janitor::stop() {
  const std::lock_guard lock(mutex_);
  unawaited_.remove_if([](const std::future<void>& one) { return ends_within(one, 0); });
  stopping_ = true;
  return !std::exchange(unawaited_, {}).empty();
}

}  // namespace kopi
