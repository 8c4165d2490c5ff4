#include "core/match/board_keys.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "core/match/near_keys.h"
#include "core/puzzle/board_solver.h"
#include "core/puzzle/notation.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"
#include "core/symmetry/canonical.h"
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

// No classic solution has more.
constexpr std::size_t kMostPlacements = 648;

// So few clues tell nothing without their rules.
bool needs_its_rules(const Board& board) {
  return board.clues() < board.side;
}

Board cells_in(Boxes boxes, const Board& board) {
  Board bare = Board::empty(boxes);
  bare.cells = board.cells;
  return bare;
}

void for_each_bare_core(const Board& board, Cores cores,
                        const std::function<void(const Board&)>& visit) {
  if (cores == Cores::kSameRules || needs_its_rules(board)) return;
  if (!board.groups.empty()) visit({board.side, board.cells, board.regions});
  if (cores != Cores::kAnyRegions) return;
  visit(cells_in({1, board.side}, board));
  visit(cells_in({board.side, 1}, board));
}

Key key_of_class(const Board& board) {
  return key_of(hash_of(canonicalize(board).form));
}

}  // namespace

void for_each_core(const Board& board, Cores cores,
                   const std::function<void(const Board&)>& visit) {
  visit(board);
  for_each_bare_core(board, cores, visit);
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
  for_each_core(form, form.boxes() ? Cores::kOwnRegions : Cores::kAnyRegions,
                [&](const Board& core) { keys.push_back(key_of_class(core)); });
  std::sort(keys.begin() + 1, keys.end());
  keys.erase(std::unique(keys.begin() + 1, keys.end()), keys.end());
  return keys;
}

std::optional<Key> key_under_other_regions(const AnyGrid& grid) {
  const Board board = grid.board();
  const std::optional<Boxes> boxes = board.boxes() ? Boxes{1, board.side} : usual_boxes(board.side);
  if (!boxes || needs_its_rules(board)) return std::nullopt;
  return key_of_class(cells_in(*boxes, board));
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

SolvedForm solve_form(const AnyGrid& form) {
  if (const Grid* grid = form.classic()) return solve_form(*grid);
  auto [solutions, compared] = solve_form(*form.other());
  if (!compared) return {solutions};
  const CanonicalBoard solution = canonicalize(*compared);
  SolutionProfile profile{key_of(hash_of(solution.form))};
  for (const BoardTransform& way :
       after_symmetries(solution.transform, solution.symmetries, kMostPlacements)) {
    CellSet& placement = profile.placements.emplace_back();
    for (int cell = 0; cell < std::min<int>(kCells, std::ssize(form.cells())); ++cell) {
      if (form.cells()[way.source_of(cell, form.side())] != 0) placement.flip(cell);
    }
  }
  sort_distinct(profile.placements);
  // A killer's sums hide the symmetries of its solution.
  std::erase_if(compared->groups, std::mem_fn(&CellGroup::is_cage));
  profile.is_symmetric = count_symmetries(*compared) > 1;
  return {solutions, std::move(profile)};
}

std::size_t count_symmetries(const Board& solution) {
  if (const auto grid = solution.classic()) return canonicalize_solution(*grid).transforms.size();
  return after_symmetries({}, canonicalize(solution).symmetries, kMostPlacements).size();
}

}  // namespace kopi
