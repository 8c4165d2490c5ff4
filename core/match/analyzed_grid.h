#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/canonical.h"

namespace kopi {

// One side of a comparison: a grid, and what matching needs to know of it, each part worked out
// when it is first asked for. For one thread at a time.
class AnalyzedGrid {
 public:
  // The grid as it is, or without one clue. An edit is a core that two grids have in common.
  struct Core {
    static constexpr int kWhole = -1;

    int dropped = kWhole;  // The cell.
    // The same for equivalent grids, and far cheaper than a canonical form.
    std::uint64_t fingerprint = 0;
    std::optional<std::uint32_t> colouring;
    std::optional<Canonical> canonical;
  };

  explicit AnalyzedGrid(const Grid& grid) : grid_(grid), clues_(grid.clues()) {}
  AnalyzedGrid(const Grid& grid, const Canonical& canonical) : AnalyzedGrid(grid) {
    whole_.canonical = canonical;
  }

  const Grid& grid() const { return grid_; }
  int clues() const { return clues_; }
  const Canonical& canonical() { return canonical_of(whole_); }

  // The cores with `clues` clues, which is the grid's own number or one less.
  std::span<Core> cores_with(int clues);
  Grid grid_of(const Core& core) const;
  // Also the same for equivalent grids. It tells dense ones apart, whose fingerprints mostly agree
  // and whose forms are slow to find.
  std::uint32_t colouring_of(Core& core) const;
  const Canonical& canonical_of(Core& core) const;

  // The canonical form of the one solution, with the transforms that lead there from this grid.
  // Null unless the grid's canonical form is found to have exactly one solution.
  const CanonicalSolution* solution();

 private:
  void take_fingerprints();

  Grid grid_;
  int clues_;
  Core whole_;
  std::vector<Core> lesser_;
  bool solved_ = false;
  std::optional<CanonicalSolution> solution_;
};

}  // namespace kopi
