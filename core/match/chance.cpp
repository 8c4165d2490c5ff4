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

}  // namespace

double chance_of_sharing(int shared, int clues_a, int clues_b, int symmetries) {
  const int fewer = std::min(clues_a, clues_b);
  const int more = std::max(clues_a, clues_b);
  if (shared <= std::max(0, fewer + more - kCells)) return 1;
  double ways = 0;
  for (int common = fewer; common >= shared; --common) {
    ways += ways_to_choose(more, common) * ways_to_choose(kCells - more, fewer - common);
  }
  const double one_alignment = ways / ways_to_choose(kCells, fewer);
  if (one_alignment >= 1) return 1;
  // 1 - (1 - p)^symmetries, in a form that keeps a tiny p.
  return -std::expm1(symmetries * std::log1p(-one_alignment));
}

}  // namespace kopi
