#pragma once

#include <cstddef>
#include <vector>

#include "core/formats/parse/cells.h"

namespace kopi {

// The first puzzles of an input, by which their solutions are known wherever they are printed. Its
// bounds keep a million full grids from costing more than they do alone.
class SeenPuzzles {
 public:
  void add(const AnyGrid& grid) {
    if (puzzles_.size() < 20'000 && !is_full(grid) && is_well_clued(grid)) puzzles_.push_back(grid);
  }

  std::size_t size() const { return puzzles_.size(); }

  // True if `grid` solves one of the first `count`.
  bool solved_by(const AnyGrid& grid, std::size_t count) {
    if (count == 0 || misses_ == 1000 || !is_full(grid)) return false;
    // Solutions mostly come in the order of their puzzles.
    for (std::size_t tried = 0; tried < count; ++tried) {
      if (solves(grid, puzzles_[next_++ % count])) return true;
    }
    ++misses_;
    return false;
  }

 private:
  std::vector<AnyGrid> puzzles_;
  std::size_t next_ = 0;
  int misses_ = 0;
};

}  // namespace kopi
