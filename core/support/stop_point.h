#pragma once

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>

// Lets work be stopped from deep inside, where no Progress reaches. Whoever runs the work opens a
// StopScope on its thread, and code that may take long calls stop_point() many times a second.
namespace kopi {

class StopScope {
 public:
  // `check` stops the work by throwing, and must then throw each time. It should be quick.
  explicit StopScope(std::function<void()> check)
      : check_(std::move(check)), outer_(std::exchange(innermost, this)) {}
  ~StopScope() { innermost = outer_; }
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;

 private:
  friend void stop_point();

  static inline thread_local const StopScope* innermost = nullptr;

  std::function<void()> check_;
  const StopScope* outer_;
};

// Throws if this thread's work is to stop, unless it is already cleaning up.
inline void stop_point() {
  if (StopScope::innermost != nullptr && std::uncaught_exceptions() == 0)
    StopScope::innermost->check_();
}

// A stop point for loops whose steps are too short to afford one each.
class StopTicker {
 public:
  void tick() {
    if (++ticks_ % 4096 == 0) stop_point();
  }

 private:
  unsigned ticks_ = 0;
};

// Sorts by `key`. Millions of items take seconds, so it has stop points; after one the items are
// of no use. They are often nearly in order, which is std::sort's worst case.
template <typename Items, typename Key = std::identity>
void sort_stoppably(Items& items, Key key = {}) {
  StopTicker ticker;
  const auto is_less = [&](const auto& a, const auto& b) {
    ticker.tick();
    return std::invoke(key, a) < std::invoke(key, b);
  };
  if (!std::is_sorted(items.begin(), items.end(), is_less))
    std::stable_sort(items.begin(), items.end(), is_less);
}

}  // namespace kopi
