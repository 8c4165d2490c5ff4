#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/grid/grid.h"
#include "core/grid/solver.h"
#include "core/symmetry/hash.h"

// What an index needs to find near matches. Databases store these values, so their definitions
// never change. Every `form` is a canonical form. Thread-safe.
namespace kopi {

// The key of `form` itself, first, then the distinct keys of the forms of its one-clue-less grids.
// Two classes are an edit apart exactly when they have one of these in common.
std::vector<Key> edit_keys(const Grid& form);

// A set of cells: cell i is bit i % 64 of word i / 64.
struct CellSet {
  std::array<std::uint64_t, 2> words{};

  void flip(int cell) { words[cell / 64] ^= std::uint64_t{1} << cell % 64; }
  bool has(int cell) const { return (words[cell / 64] >> cell % 64 & 1) != 0; }
  CellSet operator|(const CellSet& other) const {
    return {{words[0] | other.words[0], words[1] | other.words[1]}};
  }
  CellSet operator^(const CellSet& other) const {
    return {{words[0] ^ other.words[0], words[1] ^ other.words[1]}};
  }

  int common(const CellSet& other) const {
    return std::popcount(words[0] & other.words[0]) + std::popcount(words[1] & other.words[1]);
  }
  int size() const { return common(*this); }

  friend auto operator<=>(const CellSet&, const CellSet&) = default;
};

CellSet clue_cells(const Grid& grid);

// Where a puzzle's clues lie on the canonical form of its one solution.
struct SolutionProfile {
  Key key = 0;  // Of the solution's canonical form.
  // One for each symmetry of the solution, without repeats, ascending. An index keeps the first.
  std::vector<CellSet> placements;
  bool is_symmetric = false;  // Such a solution is one that generators reuse.

  // The most clues that any alignment shares with a placement of another puzzle on this solution.
  int most_shared(const CellSet& other) const;
};

struct SolvedForm {
  Solutions solutions = Solutions::kUnknown;
  std::optional<SolutionProfile> profile;  // Present for Solutions::kOne.
};

SolvedForm solve_form(const Grid& form);

}  // namespace kopi
