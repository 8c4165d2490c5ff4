#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <queue>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/support/file.h"

namespace kopi {

// Sorts any number of plain values in bounded memory, and drops repeats. What does not fit goes to
// a temporary file as sorted runs, which are merged on the way out. One thread at a time.
template <typename Value>
class SpillSorter {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  static constexpr std::size_t kDefaultBytes = std::size_t{32} << 20;

  explicit SpillSorter(std::size_t memory_bytes = kDefaultBytes)
      : capacity_(std::max<std::size_t>(1, memory_bytes / sizeof(Value))) {}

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
    std::vector<Value> ahead;  // Reversed, so that the smallest is at the back.
  };

  static std::span<char> bytes_of(std::vector<Value>& values) {
    return {reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value)};
  }

  void sort_held() {
    std::sort(held_.begin(), held_.end());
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

  std::optional<Value> pop(Run& run) {
    if (run.ahead.empty()) {
      if (run.next == run.end) return std::nullopt;
      run.ahead.resize(std::min(kReadAhead, run.end - run.next));
      file_->read_at(run.next * sizeof(Value), bytes_of(run.ahead));
      run.next += run.ahead.size();
      std::reverse(run.ahead.begin(), run.ahead.end());
    }
    const Value value = run.ahead.back();
    run.ahead.pop_back();
    return value;
  }

  template <typename Take>
  void merge(std::size_t piece, Take take) {
    using Head = std::pair<Value, std::size_t>;
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    const auto advance = [&](std::size_t run) {
      if (const std::optional<Value> value = pop(runs_[run])) heads.emplace(*value, run);
    };
    for (std::size_t run = 0; run < runs_.size(); ++run) advance(run);
    std::vector<Value> out;
    while (!heads.empty()) {
      const Head head = heads.top();
      heads.pop();
      advance(head.second);
      if (!heads.empty() && heads.top().first == head.first) continue;
      out.push_back(head.first);
      if (out.size() < piece && !heads.empty()) continue;
      take(std::span<const Value>(out));
      out.clear();
    }
  }

  std::size_t capacity_;
  std::vector<Value> held_;
  std::uint64_t added_ = 0;
  std::optional<File> file_;
  std::vector<Run> runs_;
};

}  // namespace kopi
