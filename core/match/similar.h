#pragma once

#include <cstdint>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/solution_parts.h"
#include "core/symmetry/hash.h"

// What an index needs to find `similar` puzzles. A few changes touch a few digits, and leave the
// others as they were. So a *part*, which is all the cells of some digits in a puzzle or in its
// solution, gives a key that the copy still has. docs/near-matches.md explains which parts are
// taken, and why none is missed. Databases store these values, so their definitions never change.
// Thread-safe.
namespace kopi {

// How many clues two grids must share to be similar: 15, 80% of those of the one that has fewer,
// and an unusual number. It may be more than they have.
int least_shared_if_similar(int clues_a, int clues_b);

struct PartKey {
  Key key = 0;  // The same for all disguises of the part.
  // The grid's number of clues, and roughly where they lie in relation to the part.
  std::uint64_t sketch = 0;

  friend auto operator<=>(const PartKey&, const PartKey&) = default;
};

// For the parts of the grid and of its solution. They ascend.
std::vector<PartKey> part_keys(const Grid& grid, KeyUse use);

// The keys of a solution's parts have this bit. All the puzzles on it look up the same ones.
inline constexpr Key kPartOfSolution = Key{1} << 52;

// How many of a puzzle's clues may be missing from a copy that only thinned parts lead to.
inline constexpr int kMostDropped = 2;

// More keys to look up, in case the grid is a copy that added up to ten clues to a puzzle of at
// least `fewest_clues`: the likeliest that it would have without some of them. They ascend.
std::vector<PartKey> thinned_part_keys(const Grid& grid, int fewest_clues);

// Grids that share a key by more than coincidence share one of these too, which tell more parts
// apart and take five digits of a solution. They ascend.
std::vector<std::uint32_t> part_hashes(const Grid& grid);

// Whether a grid that is stored under the key of `part`, with that sketch, is worth aligning. It is
// if they are similar by a transform that lays the one part on the other, and either that is a part
// of their solutions or one of them loses at most three clues.
bool may_be_similar(const PartKey& part, std::uint64_t other_sketch);

// The same, but the other may lose only kMostDropped clues. It rules out far more.
bool may_be_padded(const PartKey& thinned, std::uint64_t other_sketch);

}  // namespace kopi
