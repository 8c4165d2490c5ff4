#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/grid/grid.h"

namespace kopi::bench {

// One kind of puzzle to race on.
struct PuzzleSet {
  std::string name;
  std::vector<Grid> grids;
};

// The public collections where ../shared has them, and seeded stand-ins otherwise. `qqwing_file`
// may be empty.
std::vector<PuzzleSet> puzzle_sets(const std::string& qqwing_file);

// Seeded disguises of a set's grids, one a line, and the right output for them.
struct Workload {
  std::string input;
  std::string forms;
};

inline constexpr std::size_t kLineBytes = kCells + 1;

Workload disguised_workload(const std::vector<Grid>& grids, std::size_t lines);

}  // namespace kopi::bench
