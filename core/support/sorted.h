#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace kopi {

template <typename Value>
void sort_distinct(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// std::lower_bound without its branches, which random numbers would mislead at every step.
inline std::size_t first_at_least(std::span<const std::int64_t> sorted, std::int64_t wanted) {
  std::size_t first = 0;
  for (std::size_t size = sorted.size() + 1; size > 1; size -= size / 2)
    first += static_cast<std::size_t>(sorted[first + size / 2 - 1] < wanted) * (size / 2);
  return first;
}

// The items whose `member` equals `wanted`, in a vector that is sorted by that member.
template <typename Item, typename Value>
std::span<const Item> items_with(const std::vector<Item>& items, Value Item::*member,
                                 const Value& wanted) {
  const auto first = std::partition_point(items.begin(), items.end(),
                                          [&](const Item& item) { return item.*member < wanted; });
  const auto last = std::partition_point(first, items.end(),
                                         [&](const Item& item) { return item.*member == wanted; });
  return {first, last};
}

}  // namespace kopi
