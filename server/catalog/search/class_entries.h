#pragma once

#include "core/match/near_keys.h"
#include "store/indexes.h"

// What each index holds of a class. Thread-safe.
namespace kopi {

// Appends the entries of the class with this canonical form. The result is empty unless
// IndexTable::kSolutions is wanted.
SolvedForm add_class(IndexEntries& entries, const Grid& form, IndexSet wanted = kAllIndexes);
void add_solution(IndexEntries& entries, Key class_key, const SolutionProfile& profile);

}  // namespace kopi
