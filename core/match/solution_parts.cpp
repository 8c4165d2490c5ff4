#include "core/match/solution_parts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "core/grid/solver.h"
#include "core/match/digit_pairs.h"
#include "core/match/part_hasher.h"

namespace kopi {
namespace {

template <int kSize>
struct DigitsOfSize {
  std::array<std::uint8_t, kSize> digits{};  // From 0.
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
    unsigned rest = digits;
    for (int i = 0; i < kSize; ++i, rest &= rest - 1) {
      next->digits[i] = std::countr_zero(rest);
      next->lesser[i] = places[digits ^ (rest & -rest)];
    }
    ++next;
  }
  return sets;
}

constexpr std::size_t kQuartets = 126;
constexpr auto kThreeDigits = all_sets_of<3, 84>();
constexpr auto kFourDigits = all_sets_of<4, kQuartets>();
constexpr auto kFiveDigits = all_sets_of<5, 126>();

std::vector<Grid> likely_solutions(const Grid& grid) {
  constexpr int kBudgetToMend = 100;
  constexpr std::size_t kMostMended = 4;
  constexpr std::size_t kMostSolutions = 16;
  const Solved solved = solve(grid);
  if (solved.solutions == Solutions::kOne) return {solved.solution};
  if (solved.solutions == Solutions::kMany) return few_solutions(grid, kMostSolutions);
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
using CellLines = std::array<std::uint8_t, 2>;  // Its places in LineColours.

// A few quartets among which is one of each pair.
std::bitset<kQuartets> one_of_each(std::span<const QuartetPair> pairs) {
  std::array<std::array<std::uint8_t, kSide - 4>, kQuartets> partners{};
  std::array<std::uint8_t, kQuartets> counts{};
  for (const auto [a, b] : pairs) {
    partners[a][counts[a]++] = b;
    partners[b][counts[b]++] = a;
  }
  std::array<std::uint8_t, kQuartets> unserved = counts;
  std::bitset<kQuartets> taken;
  const auto take = [&](std::size_t quartet) {
    taken.set(quartet);
    unserved[quartet] = 0;
    for (const std::uint8_t partner : std::span(partners[quartet]).first(counts[quartet]))
      unserved[partner] -= unserved[partner] != 0 ? 1 : 0;
  };
  const auto first_with = [&](int count) {
    return std::string_view(reinterpret_cast<const char*>(&unserved), kQuartets)
        .find(static_cast<char>(count));
  };
  for (int most = kSide - 4; most > 0;) {
    // It never pays to take a quartet that serves only one pair.
    if (const std::size_t lone = first_with(1); lone < kQuartets) {
      take(*std::ranges::find_if(partners[lone], [&](std::uint8_t one) { return !taken[one]; }));
    } else if (const std::size_t busiest = first_with(most); busiest < kQuartets) {
      take(busiest);
    } else {
      --most;
    }
  }
  return taken;
}

// A clue sets a bit that is chosen by the colours of its row and column.
std::uint64_t sketch_of(const LineColours& lines, std::span<const CellLines> clues) {
  std::uint64_t sketch = 0;
  for (const auto [row, column] : clues)
    sketch |= std::uint64_t{1} << (((lines[row] + lines[column]) & 0xffff) * kSketchBits >> 16);
  return sketch;
}

// Five digits hold five quartets. A search looks up the two of least rank, and an index stores one
// of those. Ranks depend on a quartet's own cells alone, so solutions that agree in five digits
// meet.
void add_quartets(const Grid& solution, std::span<const CellLines> clues, KeyUse use,
                  std::vector<SolutionPart>& parts) {
  const DigitPairs digits(solution);
  std::array<std::uint32_t, kThreeDigits.size()> trios{};
  for (std::size_t i = 0; i < trios.size(); ++i)
    trios[i] = hash_of(digits.colours(kThreeDigits[i].digits));
  std::array<LineColours, kQuartets> colours{};
  std::array<std::uint32_t, kQuartets> hashes{};
  std::array<std::uint32_t, kQuartets> bits{};
  std::array<std::uint64_t, kQuartets> ranks{};  // Each ends in its quartet's number.
  for (std::size_t i = 0; i < kQuartets; ++i) {
    // A key starts with the hash of the quartet's least three digits, so that several of a solution
    // lie on one page of an index. Preferring quartets with just one low trio makes that likelier.
    constexpr std::uint32_t kLowTrio = std::numeric_limits<std::uint32_t>::max() / 10 * 3;
    std::uint32_t least = std::numeric_limits<std::uint32_t>::max();
    int low = 0;
    for (const std::uint8_t trio : kFourDigits[i].lesser) {
      least = std::min(least, trios[trio]);
      low += trios[trio] < kLowTrio ? 1 : 0;
    }
    colours[i] = digits.colours(kFourDigits[i].digits);
    hashes[i] = hash_of(colours[i]);
    bits[i] = (least & 0x7fff) << 12 | (hashes[i] & 0xfff);
    ranks[i] =
        (std::uint64_t{low != 1} << 47 | std::uint64_t{hashes[i]} << 15 | bits[i] >> 12) << 8 | i;
  }
  std::bitset<kQuartets> taken;
  std::array<QuartetPair, kFiveDigits.size()> pairs{};
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t next = least;
    for (const std::uint8_t one : kFiveDigits[i].lesser) {
      const std::uint64_t lower = std::min(least, ranks[one]);
      next = std::min(next, least ^ ranks[one] ^ lower);
      least = lower;
    }
    pairs[i] = {static_cast<std::uint8_t>(least), static_cast<std::uint8_t>(next)};
    if (use == KeyUse::kLookUp) taken.set(pairs[i][0]).set(pairs[i][1]);
  }
  if (use == KeyUse::kStore) taken = one_of_each(pairs);
  for (std::size_t i = 0; i < kQuartets; ++i) {
    if (!taken[i]) continue;
    // A symmetric solution has many twins, and one key with no sketch serves them all.
    int twins = 0;
    for (const std::uint32_t hash : hashes) twins += hash == hashes[i] ? 1 : 0;
    parts.push_back({bits[i], twins == 1 ? sketch_of(colours[i], clues) : 0});
  }
}

}  // namespace

std::vector<SolutionPart> solution_parts(const Grid& grid, KeyUse use) {
  std::vector<CellLines> clues;
  clues.reserve(kCells);
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] != 0)
      clues.push_back({static_cast<std::uint8_t>(cell / kSide),
                       static_cast<std::uint8_t>(kSide + cell % kSide)});
  }
  std::vector<SolutionPart> parts;
  parts.reserve(kQuartets);
  for (const Grid& solution : likely_solutions(grid)) add_quartets(solution, clues, use, parts);
  return parts;
}

std::vector<std::uint32_t> five_digit_hashes(const Grid& grid) {
  std::vector<std::uint32_t> hashes;
  for (const Grid& solution : likely_solutions(grid)) {
    const DigitPairs digits(solution);
    std::array<std::uint32_t, kQuartets> quartets{};
    for (std::size_t i = 0; i < kQuartets; ++i)
      quartets[i] = hash_of(digits.colours(kFourDigits[i].digits));
    for (const auto& five : kFiveDigits) {
      std::uint32_t& sum = hashes.emplace_back();
      for (const std::uint8_t quartet : five.lesser) sum += quartets[quartet];
    }
  }
  return hashes;
}

}  // namespace kopi
