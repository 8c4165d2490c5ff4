#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace kopi {

template <typename Value>
void sort_distinct(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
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
