#pragma once

#include <cstdint>
#include <vector>

#include "catalog/check/scanned_file.h"

namespace kopi {

// The connected components of the matches among a file's puzzles.
struct Clusters {
  std::vector<Ordinal> first;  // For each puzzle, the first of its cluster.
  std::uint64_t count = 0;
  std::uint64_t largest = 0;  // In puzzles.
  bool search_cut_short = false;
};

Clusters find_clusters(const ScannedFile& file, const SearchOptions& options,
                       const Progress& progress);

// Draws whole clusters at random until they hold as near to `share` of the puzzles as they can.
// Gives for each puzzle whether it was drawn. A seed gives the same draw on every machine.
std::vector<bool> draw_clusters(const Clusters& clusters, double share, std::uint64_t seed);

}  // namespace kopi
