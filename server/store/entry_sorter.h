#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <variant>

#include "core/support/progress.h"
#include "core/support/spill_sorter.h"
#include "store/indexes.h"

namespace kopi {

// Gathers index entries, so that each index can be changed in key order, each page once.
class EntrySorter {
 public:
  using Take = std::function<void(const IndexDefinition&, std::span<const IndexEntry>)>;

  EntrySorter();

  void add(const IndexEntries& entries);
  // Passes on all entries without repeats, an index at a time, ascending, in pieces of at most
  // `piece`. The phase of progress is `activity` and the index's name. Call it once.
  void drain(std::size_t piece, std::string_view activity, const Progress& progress,
             const Take& take);

 private:
  // Most entries have little or no payload, and what is not there costs no sorting.
  template <std::size_t Words>
  using Sorter = SpillSorter<std::array<std::int64_t, 2 + Words>>;

  PerIndex<std::variant<Sorter<0>, Sorter<1>, Sorter<2>>> sorters_;
};

}  // namespace kopi
