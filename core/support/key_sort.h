#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

#include "core/support/stop_point.h"

// Sorts values that are ordered first by a 64-bit key. Such keys are mostly hashes, for which
// dealing them into buckets is several times as quick as comparing them.
namespace kopi {

// Values that have no such key are all in one bucket.
template <typename Value>
std::uint64_t leading_key(const Value& value) {
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  if constexpr (std::same_as<Value, std::int64_t>) {
    return static_cast<std::uint64_t>(value) ^ kSign;
  } else if constexpr (requires {
                         { +value.key } -> std::same_as<std::int64_t>;
                       }) {
    return static_cast<std::uint64_t>(value.key) ^ kSign;
  } else if constexpr (requires {
                         { +value[0] } -> std::same_as<std::int64_t>;
                       }) {
    return static_cast<std::uint64_t>(value[0]) ^ kSign;
  } else {
    return 0;
  }
}

// A member `key`, or else an element 0, must be what is compared first. `spare` is as long as
// `values`.
template <typename Value>
void sort_by_key(std::span<Value> values, std::span<Value> spare) {  // NOLINT(misc-no-recursion)
  constexpr std::size_t kFew = 24;
  constexpr int kMostBits = 11;
  if (values.size() <= kFew) return std::sort(values.begin(), values.end());
  if (values.size() >> kMostBits != 0) stop_point();
  std::uint64_t least = leading_key(values.front());
  std::uint64_t most = least;
  for (const Value& value : values) {
    least = std::min(least, leading_key(value));
    most = std::max(most, leading_key(value));
  }
  if (least == most) return sort_stoppably(values);
  const int bits = std::min(kMostBits, 64 - std::countl_zero(values.size()));
  const int shift = std::max(0, 64 - std::countl_zero(most - least) - bits);
  const auto bucket_of = [&](const Value& value) { return (leading_key(value) - least) >> shift; };
  std::vector<std::size_t> ends(((most - least) >> shift) + 2);
  for (const Value& value : values) ++ends[bucket_of(value) + 1];
  for (std::size_t i = 1; i < ends.size(); ++i) ends[i] += ends[i - 1];
  for (const Value& value : values) spare[ends[bucket_of(value)]++] = value;
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    if (end - start > kFew)
      sort_by_key(spare.subspan(start, end - start), values.subspan(start, end - start));
    start = end;
  }
  // An insertion sort, as only neighbours in small buckets are still out of order.
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::size_t place = i;
    for (; place > 0 && spare[i] < values[place - 1]; --place) values[place] = values[place - 1];
    values[place] = spare[i];
  }
}

template <typename Value>
void sort_distinct_by_key(std::vector<Value>& values) {
  std::vector<Value> spare(values.size());
  sort_by_key<Value>(values, spare);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace kopi
