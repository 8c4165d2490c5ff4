#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/grid/solver.h"
#include "core/puzzle/board.h"
#include "core/symmetry/hash.h"

// What an index needs to find the near matches of any board. A classic grid has the keys of
// near_keys.h. Databases store these values, so their definitions never change. Every `form` is a
// canonical form. Thread-safe.
namespace kopi {

// Smaller grids have so few solutions that strangers share them.
inline constexpr int kLeastSideForSameSolution = 8;
// The pairs of more cages than this are too many to key.
inline constexpr int kMostCagesToJoin = 128;

// Visits the board, the board less each clue, and the board with each two cages joined that could
// be neighbours in some disguise. Two boards are an edit apart if they have equivalent cores.
void for_each_core(const Board& board, const std::function<void(const Board&)>& visit);

// The key of `form` itself, first, then the distinct keys of its other cores.
std::vector<Key> edit_keys(const Board& form);

struct BoardSolution {
  Solutions solutions = Solutions::kUnknown;
  // The one solution as it is compared, from kLeastSideForSameSolution on. It keeps its regions and
  // extra sets. A killer's has a cage for each cell, so that only the inversion relabels it.
  std::optional<Board> compared;

  std::optional<Key> key() const;
};

BoardSolution solve_form(const Board& form);

}  // namespace kopi
