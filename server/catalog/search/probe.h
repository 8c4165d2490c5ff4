#pragma once

#include <optional>
#include <vector>

#include "core/match/near_keys.h"
#include "store/indexes.h"

namespace kopi {

// A class to look for.
struct Probe {
  AnyGrid form;
  Key key = 0;  // By which the source knows the class.
  // What it looks up, in the indexes that are searched.
  IndexEntries entries;
  // One more edit key, which must stay out of any index, as grids in boxes would meet under it.
  std::optional<Key> as_irregular;
  SolvedForm solved;
  std::vector<CellSet> siblings;  // Of classes on its own side with that solution; perhaps not all.
  // A thorough search also takes it for a padded copy of a puzzle with at least so many clues.
  std::optional<int> padded_from;
  // One grid of a small class, and how many of the source's puzzles are that very one. If others
  // are the same cell for cell, that is far rarer than the class alone.
  std::optional<AnyGrid> printed;
  std::size_t own_records = 0;
  // Sorted: the keys of classes that a search from their side has found similar to it.
  std::vector<Key> leads;
};

}  // namespace kopi
