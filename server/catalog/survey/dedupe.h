#pragma once

#include <cstdint>
#include <vector>

#include "catalog/check/scanned_file.h"
#include "catalog/requests.h"

namespace kopi {

struct Deduplication {
  std::vector<bool> keeps;  // For each puzzle.
  std::uint64_t kept = 0;
  std::uint64_t repeats = 0;
  std::uint64_t found_elsewhere = 0;
  std::uint64_t near_kept = 0;  // Dropped for a near match with one that was kept.
  bool search_cut_short = false;
};

// Chooses among the first `own` puzzles those that match none that was kept before them, and none
// of the puzzles after the first `own`.
Deduplication deduplicate(const ScannedFile& file, std::uint32_t own, const SearchOptions& options,
                          const Progress& progress);

}  // namespace kopi
