#include "core/formats/parse/seen_sides.h"

#include <algorithm>
#include <array>

#include "core/formats/parse/stated_rules.h"

namespace kopi {

void SeenSides::add(const AnyGrid& grid) {
  if (sides_[grid.side()] || std::ranges::max(grid.cells()) > kSide) return;
  sides_[grid.side()] = grid.side() == kSide || has_one_solution(grid);
}

bool SeenSides::may_be_cut_off(const AnyGrid& grid) const {
  if (!has_classic() || grid.side() == kSide || std::ranges::max(grid.cells()) > kSide)
    return false;
  const auto cells = grid.cells().first(std::min<std::size_t>(grid.cells().size(), kCells));
  Grid start, end;
  std::ranges::copy(cells, start.cells.begin());
  std::ranges::copy(cells, end.cells.end() - cells.size());
  // Any one sign of a puzzle of its own may be chance.
  const std::array signs{sides_[grid.side()], grid.other()->obeys_rules(),
                         !obeys_rules(start) && !obeys_rules(end)};
  return std::ranges::count(signs, true) < 2 && !has_one_solution(grid);
}

}  // namespace kopi
