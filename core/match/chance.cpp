#include "core/match/chance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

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

// That exactly `common` of `marked` cells are among `drawn` that are taken at random.
double chance_of_meeting(int common, int marked, int drawn) {
  if (common > std::min(marked, drawn) || marked + drawn - common > kCells) return 0;
  return ways_to_choose(marked, common) * ways_to_choose(kCells - marked, drawn - common) /
         ways_to_choose(kCells, drawn);
}

constexpr double kArrangements = 3'359'232;  // Of rows and columns, transposed or not.

// How many solutions agree with a given one in exactly so many cells, on average.
double solutions_agreeing_in(int cells) {
  // The logarithm for every fourth number of cells, estimated by sampling.
  constexpr std::array kLogarithms{18.3,  20.5,  20.95, 20.7, 20.0,  19.1, 18.0,
                                   16.75, 15.45, 14.0,  12.6, 11.15, 9.85, 8.5,
                                   7.05,  5.75,  4.55,  3.25, 1.95,  1.1,  0.9};
  if (cells > kCells - 4) return cells == kCells ? 1 : 0;
  return std::pow(10,
                  std::lerp(kLogarithms[cells / 4], kLogarithms[cells / 4 + 1], cells % 4 / 4.0));
}

using ByShared = std::array<double, kCells + 2>;

// Lets both grids be random cells of random solutions, and counts the transforms that are expected
// to leave at least each number of clues shared, and at least `agreeing` cells of the solutions.
// No chance can be greater than that count.
ByShared expected_transforms(int clues_a, int clues_b, int agreeing = 0) {
  ByShared fitting{};  // By how many clues of the one agree with the solution of the other.
  for (int cells = agreeing; cells <= kCells; ++cells) {
    const double transforms = solutions_agreeing_in(cells) / kSolutionClasses;
    for (int fit = 0; fit <= clues_a; ++fit)
      fitting[fit] += transforms * chance_of_meeting(fit, cells, clues_a);
  }
  ByShared expected{};
  for (int shared = clues_a; shared >= 0; --shared) {
    expected[shared] = expected[shared + 1];
    for (int fit = shared; fit <= clues_a; ++fit)
      expected[shared] += fitting[fit] * chance_of_meeting(shared, fit, clues_b);
  }
  return expected;
}

// Few sparse grids have one solution, so those that do are more alike than random ones: there are
// only 49,158 with 17 clues, and none with fewer. Fitted to that list and to simulations.
double likeness_of_puzzles(int shared, int fewer, int more) {
  if (fewer < kFewestPuzzleClues) return 1;
  const double overlap = static_cast<double>(shared * shared) / (fewer * more);
  return std::exp((2 + 32 * std::pow(0.76, more - kFewestPuzzleClues)) * overlap * overlap);
}

// The chance of at least one, where so many are expected.
double chance_of_any(double expected) {
  return -std::expm1(-expected);
}

ByShared chances_of_aligning(int fewer, int more) {
  // Transforms that differ only where a sparse grid has no clues succeed together.
  const double together = std::clamp((45 - fewer) / 5.0, 1.0, 4.0);
  ByShared chances = expected_transforms(fewer, more);
  for (int shared = fewer; shared >= 0; --shared) {
    const double expected = chances[shared] * likeness_of_puzzles(shared, fewer, more) / together;
    // So do neighbouring transforms, the more so the easier it is. Fitted to simulations.
    const double apart = expected / (1 + 1.5 * std::pow(expected, 0.25));
    chances[shared] = std::max(chances[shared + 1], chance_of_any(apart));
  }
  return chances;
}

}  // namespace

double chance_of_aligning(int shared, int clues_a, int clues_b) {
  const int fewer = std::min(clues_a, clues_b);
  const int more = std::max(clues_a, clues_b);
  if (shared <= 0) return 1;
  if (shared > fewer) return 0;
  struct Known {
    std::once_flag once;
    ByShared chances{};
  };
  static std::array<Known, (kCells + 1) * (kCells + 2) / 2> table;
  Known& known = table.at(more * (more + 1) / 2 + fewer);
  std::call_once(known.once, [&] { known.chances = chances_of_aligning(fewer, more); });
  return known.chances[shared];
}

double chance_on_near_solutions(int shared, int clues_a, int clues_b, int agreeing) {
  // Tenfold since any of ten such numbers of cells would have been remarked on, and fivefold since
  // puzzles on such solutions favour the same cells.
  constexpr double kAllowance = 50;
  const int fewer = std::min(clues_a, clues_b);
  const int more = std::max(clues_a, clues_b);
  return chance_of_any(kAllowance * expected_transforms(fewer, more, agreeing)[shared] *
                       likeness_of_puzzles(shared, fewer, more));
}

double chance_on_one_pattern(int shared, int clues) {
  constexpr double kPatternSymmetries = 8;  // Those of a square, which few patterns exceed.
  // Where the pattern lies on itself, every clue meets one, as it would in a full grid.
  return chance_of_any(expected_transforms(clues, kCells)[shared] * kPatternSymmetries /
                       kArrangements * likeness_of_puzzles(shared, clues, clues));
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
