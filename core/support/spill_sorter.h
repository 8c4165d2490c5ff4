#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/support/file.h"
#include "core/support/key_sort.h"

namespace kopi {

// Sorts any number of plain values in bounded memory, and drops repeats. What does not fit goes to
// a temporary file as sorted runs, which are merged on the way out. One thread at a time.
template <typename Value>
class SpillSorter {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  static constexpr std::size_t kDefaultBytes = std::size_t{32} << 20;

  explicit SpillSorter(std::size_t memory_bytes = kDefaultBytes)
      : capacity_(std::max<std::size_t>(1, memory_bytes / 2 / sizeof(Value))) {}

  void add(const Value& value) {
    if (held_.size() == capacity_) spill();
    held_.push_back(value);
    ++added_;
  }

  // Repeats included.
  std::uint64_t added() const { return added_; }

  // Passes all values, ascending, to take(std::span<const Value>) in pieces of at most `piece`.
  // Call it once.
  template <typename Take>
  void drain(std::size_t piece, Take take) {
    if (file_) {
      spill();
      held_ = std::vector<Value>();
      return merge(piece, take);
    }
    sort_held();
    const std::vector<Value> all = std::move(held_);
    for (std::size_t start = 0; start < all.size(); start += piece) {
      take(std::span(all).subspan(start, std::min(piece, all.size() - start)));
    }
  }

 private:
  static constexpr std::uint64_t kReadAhead = 4096;

  struct Run {
    std::uint64_t next = 0;  // In the file, counted in values.
    std::uint64_t end = 0;
    std::vector<Value> ahead;
    std::ptrdiff_t taken = 0;  // Of those.
  };

  static std::span<char> bytes_of(std::vector<Value>& values) {
    return {reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value)};
  }

  void sort_held() {
    std::vector<Value> spare(held_.size());
    sort_by_key<Value>(held_, spare);
    held_.erase(std::unique(held_.begin(), held_.end()), held_.end());
  }

  void spill() {
    sort_held();
    if (!file_) file_ = File::temporary();
    file_->write({bytes_of(held_).data(), bytes_of(held_).size()});
    const std::uint64_t start = runs_.empty() ? 0 : runs_.back().end;
    runs_.push_back({start, start + held_.size(), {}});
    held_.clear();
  }

  // Moves to `held_` the next values of all runs, up to the end of the first read-ahead to run out.
  void gather() {
    std::optional<Value> last;
    for (Run& run : runs_) {
      if (run.ahead.empty()) {
        run.ahead.resize(std::min(kReadAhead, run.end - run.next));
        file_->read_at(run.next * sizeof(Value), bytes_of(run.ahead));
        run.next += run.ahead.size();
      }
      if (!run.ahead.empty() && (!last || run.ahead.back() < *last)) last = run.ahead.back();
    }
    held_.clear();
    if (!last) return;
    for (Run& run : runs_) {
      const auto end = std::upper_bound(run.ahead.begin() + run.taken, run.ahead.end(), *last);
      held_.insert(held_.end(), run.ahead.begin() + run.taken, end);
      run.taken = end - run.ahead.begin();
      if (end != run.ahead.end()) continue;
      run.ahead.clear();
      run.taken = 0;
    }
  }

  template <typename Take>
  void merge(std::size_t piece, Take take) {
    std::vector<Value> out;
    for (gather(); !held_.empty(); gather()) {
      sort_held();
      for (const Value& value : held_) {
        out.push_back(value);
        if (out.size() < piece) continue;
        take(std::span<const Value>(out));
        out.clear();
      }
    }
    if (!out.empty()) take(std::span<const Value>(out));
  }

  std::size_t capacity_;  // Sorting needs as much again.
  std::vector<Value> held_;
  std::uint64_t added_ = 0;
  std::optional<File> file_;
  std::vector<Run> runs_;
};

}  // namespace kopi
