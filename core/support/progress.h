#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

namespace kopi {

// Lets the caller of long work follow it and stop it. The listener is called on the caller's
// thread, several times a second at least, and cancels the work by throwing.
class Progress {
 public:
  struct Step {
    std::string_view phase;
    std::uint64_t puzzles = 0;  // Handled so far in this phase; 0 if it does not count puzzles.
    double fraction = -1;       // Of this phase, from 0 to 1; negative if unknown.

    // Whether the work is idle until other work ends. Such a phase is reported over and over.
    bool is_waiting() const { return phase.starts_with("waiting"); }
  };

  Progress() = default;
  explicit Progress(std::function<void(const Step&)> listener) : listener_(std::move(listener)) {}

  void report(const Step& step) const {
    if (listener_) listener_(step);
  }

  void report(std::string_view phase, std::uint64_t done, std::uint64_t total) const {
    report({phase, done, share(done, total)});
  }

  static double share(std::uint64_t done, std::uint64_t total) {
    return total == 0 ? -1 : static_cast<double>(done) / static_cast<double>(total);
  }

 private:
  std::function<void(const Step&)> listener_;
};

}  // namespace kopi
