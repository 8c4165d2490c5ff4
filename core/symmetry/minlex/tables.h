#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/grid/grid.h"
#include "core/symmetry/minlex/bytes.h"

// The constants of the search, all worked out by the compiler.
namespace kopi::minlex {

// The six orders of three things.
inline constexpr std::array<std::array<std::uint8_t, 3>, 6> kOrders{
    {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

// The orders that move only things that are tied, a bit for each. Bit 0 of the index ties the first
// thing to the second, and bit 1 the second to the third.
inline constexpr std::array<std::uint8_t, 4> kOrdersWithin{0b000001, 0b000011, 0b000101, 0b111111};

// In a mask of places, those that have a right-hand neighbour in their stack.
inline constexpr unsigned kLeftOfNeighbour = 0b011'011'011;

// ---- Lines

// Rows are the lines 0-8 and columns the lines 16-24, as in the lanes of a vector.
inline constexpr int kFirstColumn = kLanes;
inline constexpr int kLineCount = 2 * kLanes;
inline constexpr std::uint32_t kLineLanes = 0x01FF01FF;

// Within a band or stack: its first member, and the one `steps` further round.
constexpr int first_of_three(int i) {
  return i - i % kLanes % 3;
}
constexpr int turned(int i, int steps) {
  return first_of_three(i) + (i % kLanes + steps) % 3;
}

struct alignas(8) LineRelatives {
  std::array<std::uint8_t, 2> mates;        // The other lines of its band.
  std::array<std::uint8_t, 2> other_bands;  // The first lines of the other bands.
  std::uint8_t band;                        // The first line of its own.
  std::uint8_t mates_sum;
  std::uint8_t other_bands_sum;
};

inline constexpr auto kRelatives = [] {
  std::array<LineRelatives, kLineCount> table{};
  for (int line = 0; line < kLineCount; ++line) {
    LineRelatives& relatives = table[line];
    const int index = line % kLanes;
    relatives.band = first_of_three(line);
    for (int i = 0; i < 2; ++i) {
      relatives.mates[i] = turned(line, i + 1);
      relatives.other_bands[i] = line - index + (index / 3 + i + 1) % 3 * 3;
      relatives.mates_sum += relatives.mates[i];
      relatives.other_bands_sum += relatives.other_bands[i];
    }
  }
  return table;
}();

// Where the six loads that cover a grid start.
inline constexpr std::array<int, 6> kChunkStarts{0, 16, 32, 48, 64, kCells - kLanes};

// [pair][chunk] takes from a chunk what it holds of the columns 2 * pair and 2 * pair + 1.
inline constexpr auto kColumnPicks = [] {
  const auto pick = [](int column, int start) {
    return bytes_of(column < kSide ? kSide : 0, [=](int row) {
      const int lane = row * kSide + column - start;
      return lane >= 0 && lane < kLanes ? lane : kZero;
    });
  };
  std::array<std::array<BytePair, kChunkStarts.size()>, 5> table{};
  for (int pair = 0; pair < 5; ++pair) {
    for (std::size_t chunk = 0; chunk < kChunkStarts.size(); ++chunk) {
      table[pair][chunk] = {pick(2 * pair, kChunkStarts[chunk]),
                            pick(2 * pair + 1, kChunkStarts[chunk])};
    }
  }
  return table;
}();
inline constexpr BytePair kLastRow = pair_of(kSide, [](int i) { return i + kLanes - kSide; });

// ---- Moves within the nine places of a row

// A look-up that does the same in each stack: its three places read from `a`, `b` and `c`.
constexpr BytePair in_each_stack(int a, int b, int c) {
  return pair_of(kSide, [=](int i) {
    const int from = std::array{a, b, c}[i % 3];
    return from == kZero ? from : first_of_three(i) + from;
  });
}

inline constexpr BytePair kPlaces = pair_of(kSide, [](int i) { return i; });
inline constexpr BytePair kAllPlaces = pair_of(
    kSide, [](int) { return 0xFF; }, 0);
inline constexpr BytePair kPlaceInStack = pair_of(
    kSide, [](int i) { return i % 3; }, 0);
inline constexpr BytePair kStackStart = pair_of(kSide, first_of_three, kLanes - 1);
inline constexpr std::array<BytePair, 2> kTurns{in_each_stack(1, 2, 0), in_each_stack(2, 0, 1)};
inline constexpr BytePair kLastEightReversed = pair_of(8, [](int i) { return 8 - i; });
inline constexpr BytePair kLastPlace = pair_of(kLanes, [](int) { return kSide - 1; });
// Lanes 8 and up read the last lane of the first word.
inline constexpr BytePair kCarry = pair_of(kLanes, [](int i) { return i < 8 ? kZero : 7; });

// [i] fills the low half with place 2 * i and the high half with place 2 * i + 1.
inline constexpr auto kSpreads = [] {
  std::array<BytePair, 4> table{};
  for (int i = 0; i < 4; ++i) {
    table[i].low.fill(2 * i);
    table[i].high.fill(2 * i + 1);
  }
  return table;
}();

// Every reordering of a row's places that moves only tied ones, for every set of ties.
struct Reorderings {
  struct Range {
    std::uint16_t first;
    std::uint16_t count;
  };
  // By a mask of the places that are tied to their right-hand neighbours.
  std::array<Range, kLeftOfNeighbour + 1> ranges;
  // One stack has 1, 2, 2 or 6 orders, so the three have 11 * 11 * 11 in all.
  std::array<Bytes, 1331> look_ups;
};

// The look-up that gives each stack one of kOrders.
constexpr Bytes reordering(int first, int second, int third) {
  using Byte = std::uint8_t;
  const Byte* a = kOrders[first].data();
  const Byte* b = kOrders[second].data();
  const Byte* c = kOrders[third].data();
  return {{a[0], a[1], a[2], Byte(3 + b[0]), Byte(3 + b[1]), Byte(3 + b[2]), Byte(6 + c[0]),
           Byte(6 + c[1]), Byte(6 + c[2]), 9, 10, 11, 12, 13, 14, 15}};
}

inline constexpr Reorderings kReorderings = [] {
  Reorderings table{};
  std::uint16_t size = 0;
  for (unsigned ties = 0; ties <= kLeftOfNeighbour; ++ties) {
    if ((ties & ~kLeftOfNeighbour) != 0) continue;
    table.ranges[ties].first = size;
    for (unsigned a = kOrdersWithin[ties & 3]; a != 0; a &= a - 1) {
      for (unsigned b = kOrdersWithin[ties >> 3 & 3]; b != 0; b &= b - 1) {
        for (unsigned c = kOrdersWithin[ties >> 6]; c != 0; c &= c - 1) {
          table.look_ups[size++] =
              reordering(std::countr_zero(a), std::countr_zero(b), std::countr_zero(c));
        }
      }
    }
    table.ranges[ties].count = size - table.ranges[ties].first;
  }
  return table;
}();

// ---- Digits

// The label of a digit that has none yet. It sorts after the eight labels that can have been given
// while one is missing, and is right as it stands for the ninth.
inline constexpr std::uint8_t kFresh = 9;

inline constexpr BytePair kNoLabels = pair_of(
    kSide + 1, [](int digit) { return digit == 0 ? 0 : kFresh; }, 0);
inline constexpr BytePair kDigitsTimes16 = pair_of(kLanes, [](int digit) { return digit << 4; });
// A byte has no bit for 9.
inline constexpr BytePair kDigitBit = pair_of(
    kSide, [](int digit) { return 1 << digit >> 1; }, 0);
inline constexpr BytePair kBitCount = pair_of(kLanes, [](unsigned i) { return std::popcount(i); });

// ---- Openings

// [4 * shift + count] is `count` ones, shifted left.
inline constexpr BytePair kOnes =
    pair_of(kLanes, [](int i) { return ((1 << i % 4) - 1) << i / 4; });
// Sets every bit to the right of the highest.
inline constexpr BytePair kFilledRight =
    pair_of(kLanes, [](unsigned i) { return (1 << std::bit_width(i)) - 1; });

// Sets of kOrders, with a bit for each.
inline constexpr std::uint8_t kEveryOrder = 0b111111;

constexpr std::uint8_t orders_with(int earlier, int later) {
  constexpr std::uint8_t kSets[3][3]{
      {0, 0b010101, 0b000111}, {0b101010, 0, 0b001011}, {0b111000, 0b110100, 0}};
  return kSets[earlier][later];
}

constexpr std::uint8_t orders_led_by(int first) {
  return orders_with(first, (first + 1) % 3) & orders_with(first, (first + 2) % 3);
}

inline constexpr BytePair kStackOf = pair_of(kSide, [](int i) { return i / 3; });
inline constexpr BytePair kNowhere = pair_of(kLanes, [](int) { return kLanes - 1; });

// The columns, for each order of the stacks.
inline constexpr auto kStackOrders = [] {
  std::array<Bytes, kOrders.size()> table{};
  for (std::size_t order = 0; order < table.size(); ++order) {
    table[order] = bytes_of(kSide, [=](int i) { return 3 * kOrders[order][i / 3] + i % 3; });
  }
  return table;
}();

}  // namespace kopi::minlex
