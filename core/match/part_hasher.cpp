#include "core/match/part_hasher.h"

#include <algorithm>
#include <array>
#include <bit>

namespace kopi {
namespace {

// One colour for each of the parts in hand.
using PartLanes = std::uint16_t __attribute__((vector_size(32)));
constexpr std::size_t kPartsAtOnce = sizeof(PartLanes) / sizeof(std::uint16_t);
using ClueLanes = std::array<PartLanes, kCells>;

constexpr int kRefinements = 3;
constexpr int kSegments = 3 * kSide;

void stir(PartLanes& value) {
  value = (value ^ value >> 7) * 0x2f65;
  value ^= value >> 9;
}

constexpr std::uint64_t scrambled(std::uint64_t value) {
  value = (value ^ value >> 32) * 0x9e3779b97f4a7c15;
  return value ^ value >> 29;
}

// A segment is the three cells that a row, or a column, has in one box.
struct PlacedClue {
  std::uint8_t cell;
  std::uint8_t digit;                    // From 0.
  std::array<std::uint8_t, 2> segments;  // 3 * row + stack, and 3 * column + band.
};

// Turns each segment's sum into a blend of those of the segment, its line, its box and its band.
// Any odd weights will do.
void blend(std::array<PartLanes, kSegments>& sums) {
  for (int band = 0; band < 3; ++band) {
    PartLanes* const s = &sums[kSide * band];
    const std::array boxes{s[0] + s[3] + s[6], s[1] + s[4] + s[7], s[2] + s[5] + s[8]};
    const PartLanes whole = (boxes[0] + boxes[1] + boxes[2]) * 0x7c15;
    for (int first = 0; first < kSide; first += 3) {
      const PartLanes line = whole + (s[first] + s[first + 1] + s[first + 2]) * 0x79b9;
#pragma GCC unroll 3
      for (int box = 0; box < 3; ++box)
        s[first + box] = s[first + box] * 0x9e37 + line + boxes[box] * 0x7f4b;
    }
  }
}

// Colours every clue by the colours of the part's clues that share a group or a digit with it. Rows
// and columns weigh alike, as a transposition exchanges them. Only `ways` keeps them apart.
void refine(std::span<const PlacedClue> clues, const ClueLanes& inside,
            std::array<ClueLanes, 2>& ways) {
  ClueLanes colours;
  for (std::size_t i = 0; i < clues.size(); ++i) {
    colours[i] = PartLanes{} + 0x6a09;
    ways[0][i] = ways[1][i] = PartLanes{};
  }
  for (int round = 0; round < kRefinements; ++round) {
    std::array<PartLanes, kSegments> across;
    std::array<PartLanes, kSegments> down;
    std::array<PartLanes, kSide> digits;
    // Unrolled, as a loop would become a slow string instruction.
#pragma GCC unroll 27
    for (int i = 0; i < kSegments; ++i) across[i] = down[i] = digits[i / 3] = PartLanes{};
    for (std::size_t i = 0; i < clues.size(); ++i) {
      const PlacedClue clue = clues[i];
      const PartLanes counted = colours[i] & inside[i];
      across[clue.segments[0]] += counted;
      down[clue.segments[1]] += counted;
      digits[clue.digit] += counted;
    }
    blend(across);
    blend(down);
    for (std::size_t i = 0; i < clues.size(); ++i) {
      const PlacedClue clue = clues[i];
      const PartLanes own = colours[i] + digits[clue.digit] * 0x85eb;
      PartLanes by_row = ways[0][i] + own + across[clue.segments[0]];
      PartLanes by_column = ways[1][i] + own + down[clue.segments[1]];
      stir(by_row);
      stir(by_column);
      ways[0][i] = by_row;
      ways[1][i] = by_column;
      colours[i] = by_row + by_column;
    }
  }
}

// All ones in the lanes of the parts that have each clue in their `member`.
void spread(std::span<const PlacedClue> clues, std::span<const GridPart> parts,
            CellSet GridPart::*member, ClueLanes& masks) {
  std::array<PartLanes, (kCells + 15) / 16> pieces{};
  for (std::size_t lane = 0; lane < parts.size(); ++lane) {
    for (std::size_t i = 0; i < pieces.size(); ++i)
      pieces[i][lane] = (parts[lane].*member).words[i / 4] >> 16 * (i % 4);
  }
  for (std::size_t i = 0; i < clues.size(); ++i)
    masks[i] = -(pieces[clues[i].cell / 16] >> clues[i].cell % 16 & 1);
}

void hash_some(std::span<const PlacedClue> clues, std::span<const GridPart> parts,
               HashedPart* hashed) {
  ClueLanes inside;
  spread(clues, parts, &GridPart::cells, inside);
  std::array<ClueLanes, 2> colours;
  std::array<std::uint64_t, kPartsAtOnce> hashes{};
  refine(clues, inside, colours);
  for (const ClueLanes& way : colours) {
    PartLanes low{};
    PartLanes high{};
    for (std::size_t i = 0; i < clues.size(); ++i) {
      PartLanes colour = way[i] & inside[i];
      low += colour;
      stir(colour);
      high += colour;
    }
    for (std::size_t lane = 0; lane < kPartsAtOnce; ++lane)
      hashes[lane] += scrambled(scrambled(std::uint64_t{high[lane]} << 16 | low[lane]));
  }
  ClueLanes sketched;
  spread(clues, parts, &GridPart::sketched, sketched);
  CellSet any_sketched;
  for (const GridPart& part : parts) any_sketched = any_sketched | part.sketched;
  std::array<std::uint64_t, kPartsAtOnce> sketches{};
  for (std::size_t i = 0; i < clues.size(); ++i) {
    if (!any_sketched.has(clues[i].cell)) continue;
    // A clue that is not sketched sets the highest bit, which is then cut off.
    const PartLanes bits =
        (((colours[0][i] + colours[1][i]) >> 6) * kSketchBits >> 10 | ~sketched[i]) & 63;
    for (std::size_t lane = 0; lane < kPartsAtOnce; ++lane)
      sketches[lane] |= std::uint64_t{1} << bits[lane];
  }
  for (std::size_t lane = 0; lane < parts.size(); ++lane)
    hashed[lane] = {static_cast<std::uint32_t>(hashes[lane] >> 32), sketches[lane] << 1 >> 1};
}

#ifdef __x86_64__
[[gnu::target("avx2,bmi2"), gnu::flatten]] void hash_some_wide(std::span<const PlacedClue> clues,
                                                               std::span<const GridPart> parts,
                                                               HashedPart* hashed) {
  hash_some(clues, parts, hashed);
}
#endif

// They all give the same hashes.
auto quickest_hasher() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return &hash_some_wide;
#endif
  return &hash_some;
}

}  // namespace

DigitCells::DigitCells(const Grid& grid) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] == 0) continue;
    cells[grid.cells[cell] - 1].flip(cell);
    ++counts[grid.cells[cell] - 1];
  }
  all = of(kDigitSets - 1);
}

CellSet DigitCells::of(unsigned digits) const {
  CellSet some;
  for (; digits != 0; digits &= digits - 1) some = some ^ cells[std::countr_zero(digits)];
  return some;
}

std::vector<HashedPart> hash_parts(const Grid& grid, std::span<const GridPart> parts) {
  std::vector<PlacedClue> clues;
  clues.reserve(kCells);
  for (std::uint8_t cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] == 0) continue;
    clues.push_back({cell,
                     static_cast<std::uint8_t>(grid.cells[cell] - 1),
                     {static_cast<std::uint8_t>(cell / 3),
                      static_cast<std::uint8_t>(cell % kSide * 3 + cell / kSegments)}});
  }
  const auto hash = quickest_hasher();
  std::vector<HashedPart> hashed(parts.size());
  for (std::size_t first = 0; first < parts.size(); first += kPartsAtOnce) {
    hash(clues, parts.subspan(first, std::min(kPartsAtOnce, parts.size() - first)), &hashed[first]);
  }
  return hashed;
}

}  // namespace kopi
