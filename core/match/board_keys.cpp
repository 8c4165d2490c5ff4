#include "core/match/board_keys.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "core/match/near_keys.h"
#include "core/puzzle/board_solver.h"
#include "core/support/stop_point.h"
#include "core/symmetry/general/board_form.h"

namespace kopi {
namespace {

// Which cells touch changes with the order of the lines, but which share a line does not.
bool can_join(const CellGroup& a, const CellGroup& b, int side) {
  if (!a.is_cage() || !b.is_cage() || std::ssize(a.cells) + std::ssize(b.cells) > side)
    return false;
  bool share_a_line = false;
  for (const int x : a.cells) {
    for (const int y : b.cells) {
      if (x == y) return false;
      share_a_line |= x / side == y / side || x % side == y % side;
    }
  }
  return share_a_line;
}

Key key_of_class(const Board& board) {
  return key_of(hash_of(canonicalize(board).form));
}

}  // namespace

void for_each_core(const Board& board, const std::function<void(const Board&)>& visit) {
  visit(board);
  Board core = board;
  for (std::uint8_t& cell : core.cells) {
    if (cell == 0) continue;
    stop_point();
    const std::uint8_t clue = std::exchange(cell, 0);
    visit(core);
    cell = clue;
  }
  if (std::ranges::count_if(board.groups, &CellGroup::is_cage) > kMostCagesToJoin) return;
  for (int second = 0; second < std::ssize(board.groups); ++second) {
    const CellGroup& other = board.groups[second];
    for (int first = 0; first < second; ++first) {
      if (!can_join(board.groups[first], other, board.side)) continue;
      stop_point();
      core.groups = board.groups;
      CellGroup& joined = core.groups[first];
      joined.cells.insert(joined.cells.end(), other.cells.begin(), other.cells.end());
      joined.sum += other.sum;
      core.groups.erase(core.groups.begin() + second);
      core.tidy();
      visit(core);
    }
  }
}

std::vector<Key> edit_keys(const Board& form) {
  if (const std::optional<Grid> grid = form.classic()) return edit_keys(*grid);
  std::vector<Key> keys;
  for_each_core(form, [&](const Board& core) { keys.push_back(key_of_class(core)); });
  std::sort(keys.begin() + 1, keys.end());
  keys.erase(std::unique(keys.begin() + 1, keys.end()), keys.end());
  return keys;
}

std::optional<Key> BoardSolution::key() const {
  return compared ? std::optional(key_of_class(*compared)) : std::nullopt;
}

BoardSolution solve_form(const Board& form) {
  auto [solutions, full] = solve(form);
  if (solutions != Solutions::kOne || form.side < kLeastSideForSameSolution) return {solutions};
  if (std::erase_if(full.groups, [](const CellGroup& group) { return group.is_cage(); }) > 0) {
    for (int cell = 0; cell < std::ssize(full.cells); ++cell)
      full.groups.push_back({{static_cast<std::uint16_t>(cell)}, full.cells[cell]});
    full.tidy();
  }
  return {solutions, std::move(full)};
}

}  // namespace kopi
