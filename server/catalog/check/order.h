#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kopi {

struct OrderEvidence {
  std::uint64_t in_order = 0;
  double chance = 1;
  bool by_date = false;  // The source was taken in the order of its dates, and not of receipt.
  bool reversed = false;
};

// Each item is a puzzle of a file, in order, as the places of the puzzles that it matches in a
// source, ascending. `in_order` is the most items that can each take one of their places so that
// these ascend. `chance` is how often the same items in a random order do as well: exact if all are
// in order with a place each, an upper bound where that is small, and otherwise estimated from
// seeded shuffles.
OrderEvidence weigh_order(std::vector<std::span<const std::int64_t>> items);

// The same for the best of the source's orders, each taken both ways, with a chance that allows for
// having tried them all. `by_date` is empty if the dates give no other order.
OrderEvidence weigh_orders(std::vector<std::span<const std::int64_t>> by_receipt,
                           std::vector<std::span<const std::int64_t>> by_date);

}  // namespace kopi
