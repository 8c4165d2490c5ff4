#pragma once

#include <optional>
#include <vector>

#include "catalog/check/file_source.h"
#include "catalog/check/scanned_file.h"
#include "core/support/progress.h"
#include "store/store.h"

// A thorough search leads from a padded copy to its original, and not back. So the padded copies of
// a file's puzzles are found by searching the file for each class that might be one.
namespace kopi {

struct PaddedCopies {
  struct Pair {
    Key from = 0;  // The number of a class of the file.
    Key to = 0;

    friend auto operator<=>(const Pair&, const Pair&) = default;
  };

  // For Probe::leads.
  std::vector<Key> of(ClassNumber class_number) const;

  std::vector<Pair> pairs;  // Sorted.
  bool cut_short = false;   // A crowd stopped the search.
};

// Among the file's own classes, by their numbers. Each pair is given both ways, unless its
// classes have the same one of `solutions`.
PaddedCopies find_padded_copies(const ScannedFile& file, FileSource::Given given,
                                const std::vector<std::optional<Key>>& solutions,
                                const Progress& progress);

// Among all the stored classes, by their keys.
PaddedCopies find_padded_copies(const ScannedFile& file, StoreReader& others,
                                const Progress& progress);

}  // namespace kopi
