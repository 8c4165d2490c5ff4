#include "http/admission.h"

#include "http/problem.h"

namespace kopi::http {

Gate::Pass::Pass(Gate& gate, Duration patience) : gate_(gate) {
  std::condition_variable turn;
  std::unique_lock lock(gate.mutex_);
  gate.queue_.push_back(&turn);
  const bool admitted = turn.wait_for(
      lock, patience, [&] { return gate.queue_.front() == &turn && gate.inside_ < gate.places_; });
  std::erase(gate.queue_, &turn);
  if (!gate.queue_.empty()) gate.queue_.front()->notify_one();
  if (!admitted) throw Problem::busy(gate.refusal_);
  ++gate.inside_;
}

Gate::Pass::~Pass() {
  const std::lock_guard lock(gate_.mutex_);
  --gate_.inside_;
  if (!gate_.queue_.empty()) gate_.queue_.front()->notify_one();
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
