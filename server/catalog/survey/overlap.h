#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "catalog/check/kind_counts.h"
#include "catalog/check/scanned_file.h"
#include "catalog/results.h"

namespace kopi {

// How much each collection has in common with each other.
struct Overlap {
  // Two of `puzzles` that match. The strongest sorts first.
  struct Example {
    bool weak = false;
    MatchKind kind = MatchKind::kIdentical;
    Ordinal from;
    Ordinal to;

    friend auto operator<=>(const Example&, const Example&) = default;
  };

  // The puzzles of one collection that have a match in another.
  struct Pair {
    std::size_t from = 0;  // In `collections`.
    std::size_t to = 0;
    KindCounts summary;
    KindCounts strong;
    std::vector<Example> examples;  // The strongest few.
  };

  SearchOptions options;
  std::vector<Collection> collections;  // By name.
  ScannedFile puzzles;                  // Those of all the collections.
  std::vector<Pair> pairs;              // Only those with a match, by `from` and then `to`.
  // These are counted in full, as the keys are worked out afresh, but a check would miss some.
  std::vector<std::string> unindexed;
  bool search_cut_short = false;
  std::vector<Notice> incomplete;
};

}  // namespace kopi
