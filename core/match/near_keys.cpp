#include "core/match/near_keys.h"

#include <algorithm>

#include "core/support/stop_point.h"
#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

template <typename Item>
void sort_without_repeats(std::vector<Item>& items, std::ptrdiff_t first) {
  std::sort(items.begin() + first, items.end());
  items.erase(std::unique(items.begin() + first, items.end()), items.end());
}

}  // namespace

std::vector<Key> edit_keys(const Grid& form) {
  stop_point();
  std::vector<Key> keys;
  keys.reserve(form.clues() + 1);
  keys.push_back(key_of(form));
  std::vector<Grid> lesser;
  lesser.reserve(form.clues());
  for (int cell = 0; cell < kCells; ++cell) {
    if (form.cells[cell] != 0) lesser.emplace_back(form).cells[cell] = 0;
  }
  for_each_form(lesser, std::identity(),
                [&](const Grid& /*grid*/, const Grid& core) { keys.push_back(key_of(core)); });
  sort_without_repeats(keys, 1);
  return keys;
}

CellSet clue_cells(const Grid& grid) {
  CellSet cells;
  for (int cell = 0; cell < kCells; ++cell) {
    cells.words[cell / 64] |= std::uint64_t{grid.cells[cell] != 0} << cell % 64;
  }
  return cells;
}

int SolutionProfile::most_shared(const CellSet& other) const {
  int most = 0;
  for (const CellSet& placement : placements) most = std::max(most, placement.common(other));
  return most;
}

SolvedForm solve_form(const Grid& form) {
  const Solved solved = solve(form);
  if (solved.solutions != Solutions::kOne) return {solved.solutions};
  const CanonicalSolution solution = canonicalize_solution(solved.solution);
  SolutionProfile profile{key_of(solution.form)};
  profile.placements.reserve(solution.transforms.size());
  for (const Transform& transform : solution.transforms) {
    profile.placements.push_back(clue_cells(transform.apply(form)));
  }
  sort_without_repeats(profile.placements, 0);
  profile.is_symmetric = profile.placements.size() > 1;
  return {Solutions::kOne, std::move(profile)};
}

}  // namespace kopi
