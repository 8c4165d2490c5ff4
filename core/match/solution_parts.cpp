#include "core/match/solution_parts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>

#include "core/grid/solver.h"
#include "core/match/near_keys.h"
#include "core/match/part_hasher.h"

namespace kopi {
namespace {

template <int kSize>
struct DigitsOfSize {
  unsigned digits = 0;
  std::array<std::uint8_t, kSize> lesser{};  // The places of its subsets among those of one less.
};

template <int kSize, std::size_t kCount>
constexpr auto all_sets_of() {
  std::array<DigitsOfSize<kSize>, kCount> sets{};
  std::array<std::uint8_t, kDigitSets> places{};
  std::uint8_t lesser = 0;
  auto next = sets.begin();
  for (unsigned digits = 0; digits < kDigitSets; ++digits) {
    if (std::popcount(digits) == kSize - 1) places[digits] = lesser++;
    if (std::popcount(digits) != kSize) continue;
    unsigned rest = next->digits = digits;
    for (std::uint8_t& place : (next++)->lesser) {
      place = places[digits ^ (rest & -rest)];
      rest &= rest - 1;
    }
  }
  return sets;
}

constexpr std::size_t kQuartets = 126;
constexpr auto kThreeDigits = all_sets_of<3, 84>();
constexpr auto kFourDigits = all_sets_of<4, kQuartets>();
constexpr auto kFiveDigits = all_sets_of<5, 126>();

std::vector<HashedPart> hash_digits(const Grid& solution, const auto& sets,
                                    const CellSet& sketched = {}) {
  const DigitCells cells(solution);
  std::vector<GridPart> parts;
  parts.reserve(sets.size());
  for (const auto& set : sets) parts.push_back({cells.of(set.digits), sketched});
  return hash_parts(solution, parts);
}

std::vector<Grid> likely_solutions(const Grid& grid) {
  constexpr int kBudgetToMend = 100;
  constexpr std::size_t kMostMended = 4;
  const Solved solved = solve(grid);
  if (solved.solutions == Solutions::kOne) return {solved.solution};
  std::vector<Grid> solutions;
  if (solved.solutions != Solutions::kNone) return solutions;
  for (int cell = 0; cell < kCells && solutions.size() < kMostMended; ++cell) {
    if (grid.cells[cell] == 0) continue;
    Grid lesser = grid;
    lesser.cells[cell] = 0;
    const Solved mended = solve_within(lesser, kBudgetToMend);
    if (mended.solutions == Solutions::kOne) solutions.push_back(mended.solution);
  }
  return solutions;
}

using QuartetPair = std::array<std::uint8_t, 2>;

// A few quartets among which is one of each pair.
std::bitset<kQuartets> one_of_each(std::vector<QuartetPair> pairs) {
  std::bitset<kQuartets> taken;
  std::array<int, kQuartets> uses{};
  for (const auto [a, b] : pairs) ++uses[a], ++uses[b];
  while (!pairs.empty()) {
    // It never pays to take a quartet that serves only one pair.
    const auto lone = std::ranges::find_if(
        pairs, [&](QuartetPair pair) { return uses[pair[0]] == 1 || uses[pair[1]] == 1; });
    const std::size_t best = lone == pairs.end() ? std::ranges::max_element(uses) - uses.begin()
                                                 : (*lone)[uses[(*lone)[0]] == 1 ? 1 : 0];
    taken.set(best);
    std::erase_if(pairs, [&](QuartetPair pair) {
      if (pair[0] != best && pair[1] != best) return false;
      for (const std::uint8_t quartet : pair) --uses[quartet];
      return true;
    });
  }
  return taken;
}

// Five digits hold five quartets. A search looks up the two of least rank, and an index stores one
// of those. Ranks depend on a quartet's own cells alone, so solutions that agree in five digits
// meet.
void add_quartets(const Grid& solution, const CellSet& clues, KeyUse use,
                  std::vector<SolutionPart>& parts) {
  const std::vector<HashedPart> trios = hash_digits(solution, kThreeDigits);
  const std::vector<HashedPart> quartets = hash_digits(solution, kFourDigits, clues);
  std::array<std::uint32_t, kQuartets> bits{};
  std::array<std::uint32_t, kQuartets> ranks{};
  for (std::size_t i = 0; i < kQuartets; ++i) {
    // A key starts with the hash of the quartet's least three digits, so that several of a solution
    // lie on one page of an index. Preferring quartets with just one low trio makes that likelier.
    constexpr std::uint32_t kLowTrio = std::numeric_limits<std::uint32_t>::max() / 10 * 3;
    std::uint32_t least = std::numeric_limits<std::uint32_t>::max();
    int low = 0;
    for (const std::uint8_t trio : kFourDigits[i].lesser) {
      least = std::min(least, trios[trio].hash);
      low += trios[trio].hash < kLowTrio ? 1 : 0;
    }
    bits[i] = (least & 0x7fff) << 12 | (quartets[i].hash & 0xfff);
    ranks[i] = (low == 1 ? 0 : 1U << 31) | quartets[i].hash >> 1;
  }
  std::bitset<kQuartets> taken;
  std::vector<QuartetPair> pairs;
  pairs.reserve(kFiveDigits.size());
  for (const auto& five : kFiveDigits) {
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t next = least;
    for (const std::uint8_t one : five.lesser) {
      const std::uint64_t rank = std::uint64_t{ranks[one]} << 8 | one;
      next = std::min(next, std::max(least, rank));
      least = std::min(least, rank);
    }
    pairs.push_back({static_cast<std::uint8_t>(least), static_cast<std::uint8_t>(next)});
    taken.set(pairs.back()[0]).set(pairs.back()[1]);
  }
  if (use == KeyUse::kStore) taken = one_of_each(std::move(pairs));
  for (std::size_t i = 0; i < kQuartets; ++i) {
    // A symmetric solution has many twins, and one key with no sketch serves them all.
    if (taken[i])
      parts.push_back({bits[i], std::ranges::count(ranks, ranks[i]) == 1 ? quartets[i].sketch : 0});
  }
}

}  // namespace

std::vector<SolutionPart> solution_parts(const Grid& grid, KeyUse use) {
  std::vector<SolutionPart> parts;
  for (const Grid& solution : likely_solutions(grid))
    add_quartets(solution, clue_cells(grid), use, parts);
  return parts;
}

std::vector<std::uint32_t> five_digit_hashes(const Grid& grid) {
  std::vector<std::uint32_t> hashes;
  for (const Grid& solution : likely_solutions(grid)) {
    const std::vector<HashedPart> quartets = hash_digits(solution, kFourDigits);
    for (const auto& five : kFiveDigits) {
      std::uint32_t& sum = hashes.emplace_back();
      for (const std::uint8_t quartet : five.lesser) sum += quartets[quartet].hash;
    }
  }
  return hashes;
}

}  // namespace kopi
