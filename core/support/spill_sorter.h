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
#include "core/support/ordered_pipeline.h"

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
    sort_distinct_by_key(held_);
    const std::vector<Value> all = std::move(held_);
    for (std::size_t start = 0; start < all.size(); start += piece) {
      take(std::span(all).subspan(start, std::min(piece, all.size() - start)));
    }
  }

 private:
  struct Run {
    std::uint64_t next = 0;  // In the file, counted in values.
    std::uint64_t end = 0;
    std::vector<Value> ahead;
  };

  static std::span<char> bytes_of(std::span<Value> values) {
    return {reinterpret_cast<char*>(values.data()), values.size_bytes()};
  }

  void spill() {
    sort_distinct_by_key(held_);
    if (!file_) file_ = File::temporary();
    file_->write({bytes_of(held_).data(), bytes_of(held_).size()});
    const std::uint64_t start = runs_.empty() ? 0 : runs_.back().end;
    runs_.push_back({start, start + held_.size(), {}});
    held_.clear();
  }

  // Takes the next values of all runs, up to the end of the first read-ahead to run out.
  bool gather(std::vector<Value>& values) {
    const std::uint64_t read_ahead = std::max<std::size_t>(512, 65536 / runs_.size());
    std::optional<Value> last;
    for (Run& run : runs_) {
      const std::size_t kept = run.ahead.size();
      if (kept < read_ahead / 2 && run.next < run.end) {
        run.ahead.resize(kept + std::min(read_ahead, run.end - run.next));
        file_->read_at(run.next * sizeof(Value), bytes_of(std::span(run.ahead).subspan(kept)));
        run.next += run.ahead.size() - kept;
      }
      if (!run.ahead.empty() && (!last || run.ahead.back() < *last)) last = run.ahead.back();
    }
    values.clear();
    if (!last) return false;
    for (Run& run : runs_) {
      const auto end = std::upper_bound(run.ahead.begin(), run.ahead.end(), *last);
      values.insert(values.end(), run.ahead.begin(), end);
      run.ahead.erase(run.ahead.begin(), end);
    }
    return true;
  }

  // One more thread is enough to keep `take` busy.
  template <typename Take>
  void merge(std::size_t piece, Take take) {
    std::vector<Value> out;
    const auto hand_over = [&](std::span<const Value> values) {
      while (!values.empty()) {
        const std::size_t room = std::min(piece - out.size(), values.size());
        out.insert(out.end(), values.begin(), values.begin() + room);
        values = values.subspan(room);
        if (out.size() < piece) return;
        take(std::span<const Value>(out));
        out.clear();
      }
    };
    OrderedPipeline<std::vector<Value>>::run(
        {[this](std::vector<Value>& values) { return gather(values); }, sort_distinct_by_key<Value>,
         hand_over},
        std::min(2, available_cores()));
    if (!out.empty()) take(std::span<const Value>(out));
  }

  std::size_t capacity_;  // Sorting needs as much again.
  std::vector<Value> held_;
  std::uint64_t added_ = 0;
  std::optional<File> file_;
  std::vector<Run> runs_;
};

}  // namespace kopi
