#pragma once

#include <vector>

#include "core/match/match.h"
#include "core/puzzle/board.h"

// How any two boards are related. Thread-safe. The same two boards always give the same answer,
// and its steps have been replayed.
namespace kopi {

// Apply `transform` to the first board, then change its clues and its cages as listed: that is the
// second board, unless they are kDifferent and differ in their size, regions or extra sets.
struct BoardExplanation : Explanation {
  std::vector<CellGroup> removed_cages;
  std::vector<CellGroup> added_cages;
  // Only then do `usual`, `unusual` and `chance` apply, and has kDifferent the closest transform.
  bool is_classic = false;
  // For kDifferent: the kinds that were not ruled out.
  std::vector<MatchKind> untried;
};

// Explains any pair under its strongest kind. Two classic grids are compared as in match.h.
BoardExplanation compare(const Board& from, const Board& to, bool deep = false);

}  // namespace kopi
