#pragma once

#include <optional>
#include <vector>

#include "core/match/near_keys.h"
#include "store/indexes.h"

namespace kopi {

// A class to look for.
struct Probe {
  Grid form;
  Key key = 0;  // By which the source knows the class.
  // What it looks up, in the indexes that are searched.
  IndexEntries entries;
  SolvedForm solved;
  std::vector<CellSet> siblings;  // Of classes on its own side with that solution; perhaps not all.
  // A thorough search also takes it for a padded copy of a puzzle with at least so many clues.
  std::optional<int> padded_from;
  // Sorted: the keys of classes that a search from their side has found similar to it.
  std::vector<Key> leads;
};

}  // namespace kopi
