#include "core/match/similar.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "core/match/chance.h"
#include "core/match/part_hasher.h"
#include "core/support/key_sort.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

constexpr int kFewestShared = 15;
// Of the copies that thinned parts are meant for.
constexpr int kMostAdded = 10;
constexpr int kMostCluesToThin = 60;

// About the logarithm, in tenths of bits, of the ways to place so many clues of one digit. The last
// few are lower than that, as nearly full digits leave each other little room.
constexpr std::array<int, kSide + 1> kInformation{0, 63, 112, 151, 179, 198, 200, 180, 150, 130};
// A part with this much is rare enough to look up.
constexpr int kEnoughInformation = 410;
// Two clues removed and two added leave five digits alone, so five are enough whatever they hold.
constexpr int kEnoughDigits = 5;

constexpr std::uint64_t kSketchMask = (std::uint64_t{1} << kSketchBits) - 1;

using CluesOfDigit = std::array<int, kSide>;

struct DigitSet {
  unsigned digits = 0;
  int information = 0;
};

// The sets of digits that are enough, and are not once any digit is left out. That depends on the
// set's own clues alone, so a copy that leaves those clues alone takes the same set.
std::vector<DigitSet> smallest_sufficient_sets(const CluesOfDigit& counts) {
  std::vector<DigitSet> sets;
  sets.reserve(kDigitSets / 4);
  const auto extend = [&](const auto& self, DigitSet set, int size, int least, int next) -> void {
    for (; next < kSide; ++next) {
      const int own = kInformation[std::min(counts[next], kSide)];
      const DigitSet larger{set.digits | 1U << next, set.information + own};
      if (size + 1 < kEnoughDigits && larger.information < kEnoughInformation) {
        self(self, larger, size + 1, std::min(least, own), next + 1);
      } else if (larger.information - std::min(least, own) < kEnoughInformation) {
        sets.push_back(larger);
      }
    }
  };
  extend(extend, {}, 0, kEnoughInformation, 0);
  return sets;
}

std::vector<GridPart> sufficient_parts(const Grid& grid) {
  const DigitCells digits(grid);
  const std::vector<DigitSet> sets = smallest_sufficient_sets(digits.counts);
  std::vector<GridPart> parts;
  parts.reserve(sets.size());
  for (const DigitSet& set : sets) parts.push_back(digits.part(set.digits));
  return parts;
}

// SQLite packs a key best whose lowest 24 bits are 0, and an entry best whose numbers are small.
PartKey key_of_part(Key bits, std::uint64_t sketch, int clues) {
  return {bits << 24, sketch | static_cast<std::uint64_t>(clues - kFewestShared) << kSketchBits};
}

// They ascend.
std::vector<PartKey> keys_of_parts(const Grid& grid, std::span<const GridPart> parts) {
  std::vector<PartKey> keys;
  keys.reserve(parts.size());
  const int clues = grid.clues();
  // Unrelated puzzles share a part more often than these bits collide, so more would only take
  // room.
  constexpr int kKeyBits = 26;
  for (const HashedPart& part : hash_parts(grid, parts))
    keys.push_back(key_of_part(part.hash >> (32 - kKeyBits), part.sketch, clues));
  sort_distinct_by_key(keys);
  return keys;
}

int four_fifths(int clues) {
  return (4 * clues + 4) / 5;
}

int clues_of_sketch(std::uint64_t sketch) {
  return static_cast<int>(sketch >> kSketchBits) + kFewestShared;
}

// A bit that only one sketch has stands for a clue that only that grid has.
bool may_share(int shared, std::uint64_t a, std::uint64_t b) {
  if ((a & kSketchMask) == 0 || (b & kSketchMask) == 0)
    return shared <= std::min(clues_of_sketch(a), clues_of_sketch(b));
  return std::popcount(a & ~b & kSketchMask) <= clues_of_sketch(a) - shared &&
         std::popcount(b & ~a & kSketchMask) <= clues_of_sketch(b) - shared;
}

// The clues of some digits, less one clue for each time that a digit is in `thinned`.
struct Thinning {
  int cost =
      0;  // The clues of those digits. With fewer, a guess at the added ones is likelier right.
  unsigned digits = 0;
  int size = 0;
  std::array<std::uint8_t, 3> thinned{};  // Ascending.
};

// Adds those that leave out up to `more` further clues, and leave a set that a grid is stored
// under.
void add_thinnings(Thinning so_far, CluesOfDigit counts, int more, std::vector<Thinning>& all) {
  if (more == 0) return;
  const int first = so_far.size == 0 ? 0 : so_far.thinned[so_far.size - 1];
  for (int digit = first; digit < kSide; ++digit) {
    if (counts[digit] == 0) continue;
    Thinning next = so_far;
    next.digits |= 1U << digit;
    next.thinned[next.size++] = digit;
    --counts[digit];
    for (const DigitSet& set : smallest_sufficient_sets(counts)) {
      if ((set.digits & next.digits) != next.digits) continue;
      int cost = next.size;
      for (unsigned rest = set.digits; rest != 0; rest &= rest - 1)
        cost += counts[std::countr_zero(rest)];
      all.push_back({cost, set.digits, next.size, next.thinned});
    }
    add_thinnings(next, counts, more - 1, all);
    ++counts[digit];
  }
}

// Adds `part` without each choice of one clue for each of `thinned`.
void add_thinned(const GridPart& part, std::span<const std::uint8_t> thinned,
                 const std::array<std::vector<int>, kSide>& cells, std::size_t first,
                 std::vector<GridPart>& parts) {
  if (thinned.empty()) return parts.push_back(part);
  const bool again = thinned.size() > 1 && thinned[1] == thinned[0];
  for (std::size_t i = first; i < cells[thinned[0]].size(); ++i) {
    GridPart lesser = part;
    lesser.cells.flip(cells[thinned[0]][i]);
    add_thinned(lesser, thinned.subspan(1), cells, again ? i + 1 : 0, parts);
  }
}

std::vector<GridPart> thinned_parts(const Grid& grid, int fewest_clues) {
  stop_point();
  if (grid.clues() < kFewestShared || grid.clues() > kMostCluesToThin) return {};
  const int added = std::clamp(grid.clues() - fewest_clues + kMostDropped, 0, kMostAdded);
  const DigitCells digits(grid);
  std::array<std::vector<int>, kSide> cells;
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] != 0) cells[grid.cells[cell] - 1].push_back(cell);
  }
  // A part has about a third of the digits, and so of the added clues.
  std::vector<Thinning> thinnings;
  add_thinnings({}, digits.counts, added / 3, thinnings);
  std::ranges::stable_sort(thinnings, {}, &Thinning::cost);
  const std::size_t most = std::size_t{5} * added * added * added;
  std::vector<GridPart> parts;
  for (const Thinning& one : thinnings) {
    if (parts.size() >= most) break;
    add_thinned(digits.part(one.digits), std::span(one.thinned).first(one.size), cells, 0, parts);
  }
  return parts;
}

}  // namespace

int least_shared_if_similar(int clues_a, int clues_b) {
  int least = std::max(kFewestShared, four_fifths(std::min(clues_a, clues_b)));
  while (chance_of_aligning(least, clues_a, clues_b) >= kUnusualChance) ++least;
  return least;
}

std::vector<PartKey> part_keys(const Grid& grid, KeyUse use) {
  if (grid.clues() < kFewestShared) return {};
  std::vector<PartKey> keys = keys_of_parts(grid, sufficient_parts(grid));
  const int clues = grid.clues();
  std::vector<PartKey> later;
  for (const SolutionPart& part : solution_parts(grid, use))
    later.emplace_back(key_of_part(part.bits, part.sketch, clues)).key |= kPartOfSolution;
  sort_distinct_by_key(later);
  keys.insert(keys.end(), later.begin(), later.end());
  return keys;
}

std::vector<PartKey> thinned_part_keys(const Grid& grid, int fewest_clues) {
  return keys_of_parts(grid, thinned_parts(grid, fewest_clues));
}

std::vector<std::uint32_t> part_hashes(const Grid& grid) {
  std::vector<std::uint32_t> hashes = five_digit_hashes(grid);
  for (const HashedPart& part : hash_parts(grid, sufficient_parts(grid)))
    hashes.push_back(part.hash);
  sort_distinct(hashes);
  return hashes;
}

bool may_be_similar(const PartKey& part, std::uint64_t other_sketch) {
  const int own = clues_of_sketch(part.sketch);
  const int other = clues_of_sketch(other_sketch);
  int least = least_shared_if_similar(own, other);
  // Many strangers share a small part, so they must keep most of each, or nearly all of one.
  if ((part.key & kPartOfSolution) == 0) {
    least = std::max(least, std::min(four_fifths(std::max(own, other)),
                                     std::min(own, other) - kMostDropped - 1));
  }
  return may_share(least, part.sketch, other_sketch);
}

bool may_be_padded(const PartKey& thinned, std::uint64_t other_sketch) {
  return may_share(clues_of_sketch(other_sketch) - kMostDropped, thinned.sketch, other_sketch) &&
         may_be_similar(thinned, other_sketch);
}

}  // namespace kopi
