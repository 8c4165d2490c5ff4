#include "core/formats/table/sheet_placement.h"

#include <algorithm>
#include <utility>

#include "core/formats/parse/cells.h"
#include "core/grid/solver.h"
#include "core/puzzle/board_solver.h"

namespace kopi {
namespace {

// Each stretch as late as it can be; empty if they do not fit.
std::vector<std::size_t> latest_starts(std::size_t side, const std::vector<bool>& used) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < used.size(); at += used[at] ? side : 1) {
    if (used[at]) starts.push_back(at);
  }
  std::size_t bound = used.size();
  for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
    if (bound < side) return {};
    bound = *start = std::min(*start, bound - side);
  }
  std::vector<bool> left = used;
  for (const std::size_t start : starts) std::fill_n(left.begin() + start, side, false);
  return std::find(left.begin(), left.end(), true) == left.end() ? starts
                                                                 : std::vector<std::size_t>();
}

// Grids from edge to edge with one empty line between each two.
std::vector<std::size_t> evenly_spaced_starts(std::size_t side, const std::vector<bool>& used) {
  std::vector<std::size_t> starts;
  for (std::size_t start = 0; start < used.size() && used.size() % (side + 1) == side;
       start += side + 1) {
    if (start != 0 && used[start - 1]) return {};
    starts.push_back(start);
  }
  return starts;
}

bool is_proper(const AnyGrid& grid) {
  if (!is_well_clued(grid) || !obeys_rules(grid)) return false;
  return (grid.classic() != nullptr
              ? solve_within(*grid.classic(), kSolverBudget / 20).solutions
              : solve_within(*grid.other(), kBoardSolverBudget / 20).solutions) == Solutions::kOne;
}

}  // namespace

Placement place_grids(std::size_t side, const std::vector<bool>& used,
                      std::vector<bool> formatted) {
  const std::size_t first_used = std::find(used.begin(), used.end(), true) - used.begin();
  if (first_used == used.size()) return {};
  const std::vector<std::size_t> late = latest_starts(side, used);
  if (late.empty()) return {Placement::Outcome::kNoFit, {}, first_used};
  std::vector<std::size_t> early = latest_starts(side, {used.rbegin(), used.rend()});
  std::reverse(early.begin(), early.end());
  for (std::size_t& start : early) start = used.size() - side - start;
  if (early != late && !formatted.empty()) {
    for (std::size_t at = 0; at < used.size(); ++at) formatted[at] = formatted[at] || used[at];
    const std::size_t covered = std::ranges::count(formatted, true);
    Placement ruled = place_grids(side, formatted);
    if (ruled.outcome == Placement::Outcome::kFound && ruled.starts.size() == late.size() &&
        covered == late.size() * side)
      return ruled;
  }
  if (early == late || evenly_spaced_starts(side, used).size() == late.size()) {
    return {Placement::Outcome::kFound, early == late ? late : evenly_spaced_starts(side, used)};
  }
  const auto doubt = std::mismatch(late.begin(), late.end(), early.begin(), early.end()).first;
  return {Placement::Outcome::kInDoubt, late, doubt == late.end() ? first_used : *doubt, early};
}

void place_by_solving(
    std::size_t side, Placement& down, Placement& across,
    const std::function<std::optional<AnyGrid>(std::size_t, std::size_t)>& grid_at) {
  if (down.outcome == Placement::Outcome::kFound) down.earliest = down.starts;
  if (across.outcome == Placement::Outcome::kFound) across.earliest = across.starts;
  if (down.earliest.size() != down.starts.size() || across.earliest.size() != across.starts.size())
    return;
  // False unless the grid in this row and column of grids has one place, which is then fixed.
  const auto settle = [&](std::size_t i, std::size_t j) {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    const bool sure = down.earliest[i] == down.starts[i] && across.earliest[j] == across.starts[j];
    for (std::size_t top = down.earliest[i]; !sure && top <= down.starts[i]; ++top) {
      for (std::size_t left = across.earliest[j]; left <= across.starts[j]; ++left) {
        const std::optional<AnyGrid> grid = grid_at(top, left);
        if (grid && is_proper(*grid)) places.emplace_back(top, left);
      }
    }
    if (places.size() != 1) return sure;
    down.earliest[i] = down.starts[i] = places[0].first;
    across.earliest[j] = across.starts[j] = places[0].second;
    return true;
  };
  for (std::size_t i = 0; i < down.starts.size(); ++i) {
    for (std::size_t j = 0; j < across.starts.size(); ++j) {
      const bool open = !settle(i, j) || (i != 0 && down.starts[i] < down.starts[i - 1] + side) ||
                        (j != 0 && across.starts[j] < across.starts[j - 1] + side);
      if (open) return;
    }
  }
  down.outcome = across.outcome = Placement::Outcome::kFound;
}

}  // namespace kopi
