#include "core/match/similar_chance.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/grid/solver.h"
#include "core/match/chance.h"
#include "core/match/closest.h"
#include "core/match/match.h"
#include "core/match/near_keys.h"
#include "core/match/solution_parts.h"

namespace kopi {
namespace {

// One of a pair, as it lies once they are lined up.
struct AlignedSide {
  AlignedSide(AnalyzedGrid& analyzed, const Transform& transform)
      : grid(transform.apply(analyzed.grid())) {
    const CanonicalSolution* canonical = analyzed.solution();
    if (canonical == nullptr) return;
    solution = canonical->transforms.front().inverse().then(transform).apply(canonical->form);
    symmetries = static_cast<int>(canonical->transforms.size());
  }

  Grid grid;
  Grid solution;
  int symmetries = 0;  // Of the solution; 0 unless there is exactly one.
};

// The symmetries of the base grid that one generator may have made both from, or 0. Such a
// generator may leave many solutions, or have several symmetric bases, which are much alike.
int symmetries_of_base(const AlignedSide& a, const AlignedSide& b) {
  constexpr int kMostSolutionSymmetries = 648;
  if (a.symmetries < b.symmetries) return symmetries_of_base(b, a);
  if (b.symmetries > 1) return std::min(kMostSolutionSymmetries, a.symmetries * b.symmetries);
  if (b.symmetries == 1) return 0;
  // A slip of whoever solved the one hides a symmetric base. Any other base, a copy has too.
  const int slips = a.symmetries > 1 ? 1 : 0;
  if (a.symmetries > 0)
    return clues_in_common(a.solution, b.grid) >= b.grid.clues() - slips ? a.symmetries : 0;
  Grid both = a.grid;
  for (int cell = 0; cell < kCells; ++cell) {
    if (both.cells[cell] == 0) both.cells[cell] = b.grid.cells[cell];
  }
  const bool may_be_one =
      clues_in_common(both, b.grid) == b.grid.clues() && solve(both).solutions != Solutions::kNone;
  return may_be_one ? kMostSolutionSymmetries : 0;
}

// Several transforms may share as many clues, and only one of them line up the solutions. Seeking
// that one is slow, so it is done only for solutions that have five digits in common.
double chance_by_solutions(const AlignedSide& a, const AlignedSide& b) {
  Transform onto;
  if (clues_in_common(a.solution, b.solution) < kNearlyAllCells) {
    const std::vector<std::uint32_t> own = five_digit_hashes(a.solution);
    if (std::ranges::find_first_of(own, five_digit_hashes(b.solution)) == own.end()) return 1;
    const std::optional<Transform> closest =
        closest_transform(a.solution, b.solution, kNearlyAllCells);
    if (!closest) return 1;
    onto = *closest;
  }
  return chance_on_near_solutions(clues_in_common(onto.apply(a.grid), b.grid), a.grid.clues(),
                                  b.grid.clues(),
                                  clues_in_common(onto.apply(a.solution), b.solution));
}

}  // namespace

double chance_of_similar(AnalyzedGrid& from, AnalyzedGrid& to, const Transform& transform) {
  const AlignedSide a(from, transform);
  const AlignedSide b(to, {});
  const int shared = clues_in_common(a.grid, b.grid);
  const double by_counts = chance_of_aligning(shared, from.clues(), to.clues());
  if (a.symmetries == 1 && b.symmetries == 1) {
    const double by_solutions = chance_by_solutions(a, b);
    if (by_solutions < by_counts) return by_solutions;
  }
  double chance = by_counts;
  if (const int symmetries = symmetries_of_base(a, b); symmetries > 0)
    chance = std::max(chance, chance_on_one_solution(shared, from.clues(), to.clues(), symmetries));
  // A changed digit or two is how a copy is hidden. More is how a generator fills one pattern.
  if (shared < to.clues() - 2 && clue_cells(a.grid) == clue_cells(b.grid))
    chance = std::max(chance, chance_on_one_pattern(shared, to.clues()));
  return chance;
}

}  // namespace kopi
