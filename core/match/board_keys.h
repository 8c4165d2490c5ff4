#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/grid/solver.h"
#include "core/match/near_keys.h"
#include "core/puzzle/any_grid.h"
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

// Each has those before it too. Two boards are an edit apart if they have equivalent cores.
enum class Cores : std::uint8_t {
  // The board, the board less each clue, and the board with each two cages joined that could be
  // neighbours in some disguise.
  kSameRules,
  kOwnRegions,  // The board without its extra sets and cages, since lists often omit a rule.
  kAnyRegions,  // Its cells with only their lines: for a pair in which one has irregular regions.
};

void for_each_core(const Board& board, Cores cores, const std::function<void(const Board&)>& visit);

// The key of `form` itself, first, then the distinct keys of its other cores.
std::vector<Key> edit_keys(const Board& form);

// Irregular regions follow any order of the lines, so their class does not tell which grid its
// cells are in boxes, nor the other way round. This is one more edit key to look up for `grid`, by
// which it meets its own cells under regions of the other sort.
std::optional<Key> key_under_other_regions(const AnyGrid& grid);

struct BoardSolution {
  Solutions solutions = Solutions::kUnknown;
  // The one solution as it is compared, from kLeastSideForSameSolution on. It keeps its regions and
  // extra sets. A killer's has a cage for each cell, so that only the inversion relabels it.
  std::optional<Board> compared;

  std::optional<Key> key() const;
};

BoardSolution solve_form(const Board& form);

// As in near_keys.h. The placements of a larger board are a sample: the first 81 cells.
SolvedForm solve_form(const AnyGrid& form);

// How many ways to move its cells leave a full board as it is, but at most 648.
std::size_t count_symmetries(const Board& solution);

}  // namespace kopi
