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
  std::uint8_t by_digit = 0;  // In a solution, these list the cells of each digit in turn.
};

struct GroupWeights {
  std::uint16_t segment, line, box, band;
};

// Any odd numbers will do. A transposition exchanges the two.
constexpr std::array<GroupWeights, 2> kGroupWeights{
    {{0x9e37, 0x79b9, 0x7f4b, 0x7c15}, {0xc2b3, 0xae3d, 0x27d5, 0xeb4f}}};

// Turns each segment's sum into a blend of those of the segment, its line, its box and its band.
void blend(std::array<PartLanes, kSegments>& sums, const GroupWeights& weights) {
  for (int band = 0; band < 3; ++band) {
    PartLanes* const s = &sums[kSide * band];
    const std::array boxes{s[0] + s[3] + s[6], s[1] + s[4] + s[7], s[2] + s[5] + s[8]};
    const PartLanes whole = (boxes[0] + boxes[1] + boxes[2]) * weights.band;
    for (int first = 0; first < kSide; first += 3) {
      const PartLanes line = whole + (s[first] + s[first + 1] + s[first + 2]) * weights.line;
#pragma GCC unroll 3
      for (int box = 0; box < 3; ++box)
        s[first + box] = s[first + box] * weights.segment + line + boxes[box] * weights.box;
    }
  }
}

struct GroupSums {
  std::array<PartLanes, kSegments> across;
  std::array<PartLanes, kSegments> down;
  std::array<PartLanes, kSide> digits;
};

void add_up(std::span<const PlacedClue> clues, const ClueLanes& colours, GroupSums& sums) {
  sums = {};
  for (std::size_t i = 0; i < clues.size(); ++i) {
    sums.across[clues[i].segments[0]] += colours[i];
    sums.down[clues[i].segments[1]] += colours[i];
    sums.digits[clues[i].digit] += colours[i];
  }
}

// The same for a solution, whose groups have fixed sizes, so that each sum is written only once.
void add_up_solution(std::span<const PlacedClue> clues, const ClueLanes& colours, GroupSums& sums) {
  for (int band = 0; band < 3; ++band) {
    const PartLanes* const c = &colours[kSegments * band];
#pragma GCC unroll 9
    for (int i = 0; i < kSide; ++i) {
      sums.across[kSide * band + i] = c[3 * i] + c[3 * i + 1] + c[3 * i + 2];
      sums.down[3 * i + band] = c[i] + c[kSide + i] + c[2 * kSide + i];
    }
  }
  for (int digit = 0; digit < kSide; ++digit) {
    PartLanes sum{};
#pragma GCC unroll 9
    for (int i = 0; i < kSide; ++i) sum += colours[clues[kSide * digit + i].by_digit];
    sums.digits[digit] = sum;
  }
}

// Colours every clue by the colours of the part's clues that share a group or a digit with it.
void refine(std::span<const PlacedClue> clues, const ClueLanes& inside, int transposed,
            ClueLanes& colours) {
  const bool is_solution = clues.size() == kCells && clues[0].by_digit != clues[1].by_digit;
  ClueLanes counted;
  for (std::size_t i = 0; i < clues.size(); ++i) {
    colours[i] = PartLanes{} + 0x6a09;
    counted[i] = inside[i] & 0x6a09;
  }
  for (int round = 0; round < kRefinements; ++round) {
    GroupSums sums;
    is_solution ? add_up_solution(clues, counted, sums) : add_up(clues, counted, sums);
    blend(sums.across, kGroupWeights[transposed]);
    blend(sums.down, kGroupWeights[1 - transposed]);
    for (PartLanes& sum : sums.digits) sum *= 0x85eb;
    for (std::size_t i = 0; i < clues.size(); ++i) {
      const PlacedClue& clue = clues[i];
      PartLanes colour = colours[i] + sums.across[clue.segments[0]] + sums.down[clue.segments[1]] +
                         sums.digits[clue.digit];
      stir(colour);
      colours[i] = colour;
      counted[i] = colour & inside[i];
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
  for (const int transposed : {0, 1}) {
    refine(clues, inside, transposed, colours[transposed]);
    PartLanes low{};
    PartLanes high{};
    for (std::size_t i = 0; i < clues.size(); ++i) {
      PartLanes colour = colours[transposed][i] & inside[i];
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
}

CellSet DigitCells::of(unsigned digits) const {
  CellSet all;
  for (; digits != 0; digits &= digits - 1) all = all ^ cells[std::countr_zero(digits)];
  return all;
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
  if (clues.size() == kCells && std::ranges::min(DigitCells(grid).counts) == kSide) {
    std::array<int, kSide> listed{};
    for (const PlacedClue& clue : clues)
      clues[kSide * clue.digit + listed[clue.digit]++].by_digit = clue.cell;
  }
  const auto hash = quickest_hasher();
  std::vector<HashedPart> hashed(parts.size());
  for (std::size_t first = 0; first < parts.size(); first += kPartsAtOnce) {
    hash(clues, parts.subspan(first, std::min(kPartsAtOnce, parts.size() - first)), &hashed[first]);
  }
  return hashed;
}

}  // namespace kopi
