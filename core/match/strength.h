#pragma once

#include <cstddef>
#include <vector>

#include "core/match/near_keys.h"

// What a match is worth, in view of all the pairs that were compared to find it. docs/verdict.md
// gives the models. Thread-safe.
namespace kopi {

struct Strength {
  static constexpr double kWeakFrom = 0.01;

  double expected = 0;  // How many of those pairs accident would make as alike.
  // The two share a solution, but it is one that generators reuse, so only their clues counted.
  bool reused_solution = false;

  bool weak() const { return expected >= kWeakFrom; }
};

// The logarithm of the ways to choose so many of up to 625.
double log_choices(int all, int chosen);

// The chance that two grids, with so many clues placed at random, share `shared` under some
// transform. It is an upper bound, and near the truth when they share nearly all.
double chance_of_copy(int shared, int clues_a, int clues_b);

// More classes than this on one solution are a generator's work, however they are related.
inline constexpr std::size_t kMostEditions = 16;

// Into how many groups the puzzles on one solution without symmetries fall, if those that share an
// unusual number of clues are joined. The editions of one puzzle are one group. An answer key holds
// the clues of them all and tells nothing, so it is a group only if it comes first.
std::size_t unrelated_groups(std::vector<CellSet> placements);

// 2 if the clues come in pairs, as in a pattern with a half turn or a mirror; 4 if in fours;
// else 1.
int fold_of(const CellSet& placement);

// As chance_on_one_solution(), for two patterns whose clues come in sets of `fold` cells. If a
// generator does not shuffle its solution, they share whole sets, and so share many far more often.
double chance_on_folded_patterns(int shared, int clues_a, int clues_b, int symmetries, int fold,
                                 int cells = kCells);

}  // namespace kopi
