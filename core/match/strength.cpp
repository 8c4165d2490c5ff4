#include "core/match/strength.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/match/chance.h"
#include "core/match/match.h"
#include "core/support/sorted.h"
#include "core/symmetry/symmetries.h"

namespace kopi {
namespace {

constexpr double kTransforms = 3'359'232.0 * 362'880;

// Of the ways to fill so many cells by the rules. Each two cells rule out the same share of the
// ways, which is set so that 81 cells have as many as there are solutions.
double log_fillings(int cells) {
  static const double log_solutions = std::log(kSolutionClasses * kTransforms);
  static const double log_digits = std::log(kSide);
  const double for_a_pair = (kCells * log_digits - log_solutions) / (kCells * (kCells - 1));
  return std::min(log_solutions, cells * (log_digits - for_a_pair * (cells - 1)));
}

}  // namespace

double log_choices(int all, int chosen) {
  static const auto log_factorials = [] {
    std::array<double, kMaxSide * kMaxSide + 1> sums{};
    for (int n = 1; n <= kMaxSide * kMaxSide; ++n) sums.at(n) = sums.at(n - 1) + std::log(n);
    return sums;
  }();
  return log_factorials.at(all) - log_factorials.at(chosen) - log_factorials.at(all - chosen);
}

double chance_of_copy(int shared, int clues_a, int clues_b) {
  const double log_alignments =
      log_choices(clues_a, shared) + log_choices(clues_b, shared) - log_choices(kCells, shared);
  return std::min(1.0, kTransforms * std::exp(log_alignments - log_fillings(shared)));
}

std::size_t unrelated_groups(std::vector<CellSet> placements) {
  constexpr int kAnswerKeyClues = 65;
  const CellSet own = placements.front();
  std::erase_if(placements,
                [&](const CellSet& one) { return one == own || one.size() >= kAnswerKeyClues; });
  sort_distinct(placements);
  placements.push_back(own);
  std::size_t groups = placements.size();
  if (groups > kMostEditions) return groups;
  std::vector<std::size_t> group(groups);
  std::iota(group.begin(), group.end(), 0);
  for (std::size_t a = 0; a < placements.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const CellSet& first = placements[a];
      const CellSet& second = placements[b];
      if (group[a] == group[b] || chance_on_one_solution(first.common(second), first.size(),
                                                         second.size(), 1) >= kUnusualChance)
        continue;
      const std::size_t joined = group[a];
      std::ranges::replace(group, joined, std::size_t{group[b]});
      --groups;
    }
  }
  return groups;
}

int fold_of(const CellSet& placement) {
  Grid pattern;
  for (int cell = 0; cell < kCells; ++cell)
    pattern.cells[cell] = (placement.words.at(cell / 64) >> (cell % 64)) & 1;
  // Many a pattern happens to have two lines alike, which moves few cells.
  const auto moves_most = [](const Transform& symmetry) {
    int moved = 0;
    for (int cell = 0; cell < kCells; ++cell) moved += symmetry.source_of(cell) != cell ? 1 : 0;
    return 3 * moved > 2 * kCells;
  };
  const auto count = std::ranges::count_if(symmetries_of(pattern, 64, false), moves_most);
  return count == 0 ? 1 : count < 3 ? 2 : 4;
}

double chance_on_folded_patterns(int shared, int clues_a, int clues_b, int symmetries, int fold,
                                 int cells) {
  // No more symmetries of a solution than those of a square are taken to keep the sets whole.
  constexpr int kMostKeepingSets = 8;
  const auto sets = [fold](int count) { return (count + fold - 1) / fold; };
  const int all = sets(cells);
  const int a = sets(clues_a);
  const int b = sets(clues_b);
  double chance = 0;
  for (int common = std::max(shared / fold, a + b - all); common <= std::min(a, b); ++common) {
    chance +=
        std::exp(log_choices(a, common) + log_choices(all - a, b - common) - log_choices(all, b));
  }
  return std::min(1.0, chance * std::min(symmetries, kMostKeepingSets));
}

}  // namespace kopi
