#pragma once

#include "catalog/search/probe.h"
#include "core/match/near_keys.h"
#include "store/indexes.h"

// What each index holds of a class. Thread-safe.
namespace kopi {

// Appends the entries of the class with this canonical form. The result is empty unless
// IndexTable::kSolutions is wanted.
SolvedForm add_class(IndexEntries& entries, const AnyGrid& form, IndexSet wanted = kAllIndexes);
// The same for the entries that a search for the class looks up, which have more parts.
SolvedForm add_lookups(IndexEntries& entries, const AnyGrid& form, IndexSet wanted);
// Lets a probe that has been solved meet the cells of `grid`, one of its class, under other
// regions. Cells that have one solution in boxes are no jigsaw's, which spares most searches the
// look-up.
void add_other_regions(Probe& probe, const AnyGrid& grid);

void add_solution(IndexEntries& entries, Key class_key, const SolutionProfile& profile);

}  // namespace kopi
