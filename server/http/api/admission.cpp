#include "http/api/admission.h"

#include "http/api/problem.h"

namespace kopi::http {

ConcurrencyLimit::Permit::Permit(ConcurrencyLimit& limit, Duration patience) : limit_(limit) {
  std::condition_variable turn;
  std::unique_lock lock(limit.mutex_);
  limit.queue_.push_back(&turn);
  const bool admitted = turn.wait_for(lock, patience, [&] {
    return limit.queue_.front() == &turn && limit.in_use_ < limit.places_;
  });
  std::erase(limit.queue_, &turn);
  if (!limit.queue_.empty()) limit.queue_.front()->notify_one();
  if (!admitted) throw Problem::busy(limit.refusal_);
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
