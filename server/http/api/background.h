// What the server's own threads share.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <stop_token>

#include "core/support/progress.h"
#include "http/api/progress_board.h"
#include "http/options.h"

namespace kopi::http {

// False if the thread is to stop.
inline bool rest_until(Clock::time_point end, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, end, [] { return false; });
  return !stop.stop_requested();
}

// Cancels the work when the thread is to stop, and shows it at `entry` if there is one.
inline Progress until_stopped(const std::stop_token& stop, ProgressBoard::Entry* entry = nullptr) {
  return Progress([stop, entry](const Progress::Step& step) {
    if (stop.stop_requested()) throw std::runtime_error("the service is stopping");
    if (entry != nullptr) entry->update(step);
  });
}

}  // namespace kopi::http
