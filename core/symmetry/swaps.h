#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace kopi {

// Calls swap(a, b), with a < b, for the fewest exchanges of positions after which position i holds
// what was at order[i]. A permutation of n items takes at most n - 1.
template <typename Order, typename Swap>
void for_each_swap(const Order& order, Swap swap) {
  std::vector<int> held(order.size());
  std::iota(held.begin(), held.end(), 0);
  for (int position = 0; position < static_cast<int>(held.size()); ++position) {
    const auto wanted = std::find(held.begin() + position, held.end(), order[position]);
    const int other = static_cast<int>(wanted - held.begin());
    if (other == position) continue;
    std::swap(held[position], *wanted);
    swap(position, other);
  }
}

}  // namespace kopi
