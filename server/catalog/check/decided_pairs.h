#pragma once

#include <map>
#include <span>
#include <vector>

#include "catalog/check/report.h"
#include "catalog/check/scanned_file.h"
#include "store/store.h"

namespace kopi {

// The decisions that bear on a check. They belong to records, so the checked side must be a
// collection, or a file whose own import is left out.
class DecidedPairs {
 public:
  DecidedPairs() = default;
  // Lists them in the overview too.
  DecidedPairs(StoreReader& reader, const ScannedFile& file, Overview& overview);

  // The records with which a puzzle's match does not count, ascending.
  std::span<const PuzzleId> excused(Ordinal index) const;
  // The earlier puzzles of the file with which it does not.
  std::span<const Ordinal> excused_within(Ordinal index) const;
  // The members of a class, less those that are excused for repeating another.
  std::vector<KeyedOrdinal> unexcused(KeyedOrdinals members) const;

 private:
  std::map<Ordinal, std::vector<PuzzleId>> stored_;
  std::map<Ordinal, std::vector<Ordinal>> within_;
};

}  // namespace kopi
