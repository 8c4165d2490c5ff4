#pragma once

#include "core/support/spill_sorter.h"
#include "store/records.h"

namespace kopi {

// Gathers near entries, so that the index can be changed in key order, each page once.
struct NearSorter {
  SpillSorter<EditEntry> edits;
  SpillSorter<SolutionEntry> solutions;

  void add(const NearEntries& entries) {
    for (const EditEntry& entry : entries.edits) edits.add(entry);
    for (const SolutionEntry& entry : entries.solutions) solutions.add(entry);
  }
};

}  // namespace kopi
