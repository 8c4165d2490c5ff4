#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/hash.h"

// What an index needs to find `similar` puzzles. A few changed clues touch a few digits, and leave
// the clues of the other digits as they were. So a *part*, which is all the clues of some digits,
// gives a key that the copy still has. docs/near-matches.md explains which parts are taken, and why
// none is missed. Databases store these values, so their definitions never change. Thread-safe.
namespace kopi {

// How many clues two grids must share to be similar: 15, and 80% of each.
constexpr int least_shared_if_similar(int clues_a, int clues_b) {
  return std::max(15, (4 * std::max(clues_a, clues_b) + 4) / 5);
}

struct PartKey {
  // The same for all disguises of the part. Its 32 bits lie among the first 40, which are those
  // that SQLite's index is searched by.
  Key key = 0;
  // The grid's number of clues, and roughly where its other clues lie in relation to the part.
  std::uint64_t sketch = 0;

  friend bool operator==(const PartKey&, const PartKey&) = default;
};

// Without repeats, those that the fewest other puzzles are likely to have first.
std::vector<PartKey> part_keys(const Grid& grid);

// For the sketches of one key in two grids. If false, the grids are not similar by any transform
// that lays the one part on the other.
bool may_be_similar(std::uint64_t sketch_a, std::uint64_t sketch_b);

}  // namespace kopi
