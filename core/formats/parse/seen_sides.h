#pragma once

#include <bitset>

#include "core/puzzle/any_grid.h"

namespace kopi {

// Among lines of 81 cells, a line of digits of another length may be one of them that was cut off.
// What else the file holds helps to tell.
class SeenSides {
 public:
  void add(const AnyGrid& grid);
  bool has_classic() const { return sides_[kSide]; }
  bool may_be_cut_off(const AnyGrid& grid) const;

 private:
  std::bitset<kMaxSide + 1> sides_;  // But for 9, only of puzzles with exactly one solution.
};

}  // namespace kopi
