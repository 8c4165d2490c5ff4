#include "core/pages/engine/annotations.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/puzzle/board_solver.h"

namespace kopi::pages {
namespace {

// Gives `printed` the entries that `filled` has besides its clues, if the two are one grid.
bool adopt_entries(const PageGrid& filled, PageGrid& printed) {
  const Board clues = printed.grid.board();
  Board all = filled.grid.board();
  if (all.side != clues.side) return false;
  std::vector<bool> marked(all.cells.size());
  for (const auto& [row, column, digit] : filled.entries) {
    all.cells[row * all.side + column] = digit;
    marked[row * all.side + column] = true;
  }
  const auto keeps = [](int clue, int digit) { return clue == 0 || clue == digit; };
  if (!std::ranges::equal(clues.cells, all.cells, keeps)) return false;
  // If the print alone is no puzzle, some of the rest may be clues.
  const bool is_whole = solve(clues).solutions == Solutions::kOne;
  printed.entries.clear();
  printed.handwritten = true;
  for (int cell = 0; cell < std::ssize(all.cells); ++cell) {
    if (all.cells[cell] == clues.cells[cell] && (!marked[cell] || clues.cells[cell] != 0)) continue;
    printed.entries.push_back({static_cast<std::uint8_t>(cell / all.side),
                               static_cast<std::uint8_t>(cell % all.side), all.cells[cell]});
    if (is_whole) continue;
    if (!printed.doubtful) printed.doubtful.emplace();
    const auto place = std::ranges::lower_bound(*printed.doubtful, cell);
    if (place == printed.doubtful->end() || *place != cell) printed.doubtful->insert(place, cell);
  }
  return true;
}

}  // namespace

Page without_annotations(Page shown, Page bare) {
  auto next = shown.grids.begin();
  for (PageGrid& printed : bare.grids) {
    const auto same = std::find_if(next, shown.grids.end(), [&](const PageGrid& filled) {
      return adopt_entries(filled, printed);
    });
    if (same == shown.grids.end()) continue;
    *same = printed;
    next = same + 1;
  }
  return shown.grids.size() > bare.grids.size() ? shown : bare;
}

}  // namespace kopi::pages
