#include "core/match/chance.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/grid/grid.h"

namespace kopi {
namespace {

// 81! is about 6e120, which a double holds.
constexpr auto kFactorials = [] {
  std::array<double, kCells + 1> factorials{1};
  for (int n = 1; n <= kCells; ++n) factorials[n] = factorials[n - 1] * n;
  return factorials;
}();

double ways_to_choose(int n, int k) {
  return kFactorials[n] / (kFactorials[k] * kFactorials[n - k]);
}

// The most that two unrelated puzzles share follows a Gumbel distribution.
struct Calibration {
  double clues;     // Of each puzzle.
  double location;  // The number of shared clues that 63% of pairs reach.
  double decay;     // Each further clue makes a pair e to this power times rarer.
};

// Fitted to simulations. Puzzles with 17 clues are far more alike than their number suggests.
constexpr std::array<Calibration, 10> kCalibrations{{{17, 10.25, 1.9},
                                                     {20, 10.45, 2.8},
                                                     {22, 11.2, 2.9},
                                                     {24, 11.93, 3.0},
                                                     {26, 12.7, 2.85},
                                                     {30, 14.25, 2.45},
                                                     {36, 16.9, 2.2},
                                                     {45, 21.4, 1.75},
                                                     {60, 30.8, 1.25},
                                                     {81, 48, 0.6}}};
// Unequal numbers of clues count as their geometric mean, less this for the square of the logarithm
// of their ratio.
constexpr double kImbalance = 1.2;

}  // namespace

double chance_of_aligning(int shared, int clues_a, int clues_b) {
  if (shared <= 0) return 1;
  if (shared > std::min(clues_a, clues_b)) return 0;
  const double a = std::max<double>(clues_a, kCalibrations.front().clues);
  const double b = std::max<double>(clues_b, kCalibrations.front().clues);
  const double mean = std::sqrt(a * b);
  const Calibration* above = &kCalibrations[1];
  while (above != &kCalibrations.back() && above->clues < mean) ++above;
  const Calibration& below = *(above - 1);
  const double between = (mean - below.clues) / (above->clues - below.clues);
  const double location = std::lerp(below.location, above->location, between) -
                          kImbalance * std::pow(std::log(a) - std::log(b), 2);
  return -std::expm1(
      -std::exp(std::lerp(below.decay, above->decay, between) * (location - shared)));
}

double chance_on_one_solution(int shared, int clues_a, int clues_b, int symmetries) {
  // A puzzle needs a clue wherever its solution could be filled in two ways, so puzzles on one
  // solution favour the same cells: more so on a symmetric one, and some pairs more than others.
  // Fitted to simulations.
  const double excess = std::max(0.0, shared - static_cast<double>(clues_a) * clues_b / kCells);
  const double odds = 1.06 + 0.018 * excess + 0.12 * symmetries / 648;
  return chance_of_sharing(shared, clues_a, clues_b, symmetries, odds);
}

double chance_of_sharing(int shared, int clues_a, int clues_b, int symmetries, double odds) {
  const int fewer = std::min(clues_a, clues_b);
  const int more = std::max(clues_a, clues_b);
  const int fewest = std::max(0, fewer + more - kCells);
  if (shared <= fewest) return 1;
  double ways = 0;
  double all_ways = 0;
  double weight = 1;
  for (int common = fewer; common >= fewest; --common, weight /= odds) {
    all_ways +=
        weight * ways_to_choose(more, common) * ways_to_choose(kCells - more, fewer - common);
    if (common == shared) ways = all_ways;
  }
  const double one_alignment = ways / all_ways;
  if (one_alignment >= 1) return 1;
  // 1 - (1 - p)^symmetries, in a form that keeps a tiny p.
  return -std::expm1(symmetries * std::log1p(-one_alignment));
}

}  // namespace kopi
