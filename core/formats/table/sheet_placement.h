#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "core/puzzle/any_grid.h"

// In a sheet an empty cell is a blank, a margin or a gap between grids, all alike. This finds where
// the grids lie along the rows, or along the columns.
namespace kopi {

struct Placement {
  enum class Outcome : unsigned char { kFound, kNoFit, kInDoubt };

  Outcome outcome = Outcome::kFound;
  std::vector<std::size_t> starts;    // Of each stretch. In doubt: the latest that they can be.
  std::size_t trouble = 0;            // Unless found: the first position that is in question.
  std::vector<std::size_t> earliest;  // In doubt.
};

// Covers every used position with as few separate stretches of `side` as will do. Where
// that leaves a doubt, the `formatted` positions may settle it.
Placement place_grids(std::size_t side, const std::vector<bool>& used,
                      std::vector<bool> formatted = {});

// Settles a doubt where each grid is a proper puzzle in just one of the places that it could have.
void place_by_solving(
    std::size_t side, Placement& down, Placement& across,
    const std::function<std::optional<AnyGrid>(std::size_t top, std::size_t left)>& grid_at);

}  // namespace kopi
