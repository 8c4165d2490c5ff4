#include "http/api/admission.h"

#include <algorithm>

#include "core/support/stop_point.h"
#include "http/api/problem.h"

namespace kopi::http {

ConcurrencyLimit::Permit::Permit(ConcurrencyLimit& limit, Duration patience) : limit_(limit) {
  constexpr Duration kSlice = std::chrono::milliseconds(100);
  const Clock::time_point deadline = Clock::now() + patience;
  std::condition_variable turn;
  std::unique_lock lock(limit.mutex_);
  const auto is_admitted = [&] {
    return limit.queue_.front() == &turn && limit.in_use_ < limit.places_;
  };
  const auto leave_queue = [&] {
    std::erase(limit.queue_, &turn);
    if (!limit.queue_.empty()) limit.queue_.front()->notify_one();
  };
  limit.queue_.push_back(&turn);
  try {
    while (!turn.wait_until(lock, std::min(deadline, Clock::now() + kSlice), is_admitted)) {
      if (Clock::now() >= deadline) throw Problem::busy(limit.refusal_);
      stop_point();
    }
  } catch (...) {
    leave_queue();
    throw;
  }
  leave_queue();
  ++limit.in_use_;
}

ConcurrencyLimit::Permit::Permit(ConcurrencyLimit& limit) : limit_(limit) {
  const std::lock_guard lock(limit.mutex_);
  ++limit.in_use_;
}

ConcurrencyLimit::Permit::~Permit() {
  const std::lock_guard lock(limit_.mutex_);
  --limit_.in_use_;
  if (!limit_.queue_.empty()) limit_.queue_.front()->notify_one();
}

Budget::Share::~Share() {
  if (taken_ != 0) budget_.used_ -= taken_;
}

bool Budget::Share::grow(std::uint64_t bytes) {
  std::uint64_t used = budget_.used_;
  do {
    if (bytes > budget_.bytes_ - used) return false;
  } while (!budget_.used_.compare_exchange_weak(used, used + bytes));
  taken_ += bytes;
  return true;
}

}  // namespace kopi::http
