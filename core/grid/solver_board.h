#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/grid/grid.h"

// The solver's candidates and the rules that narrow them. Only the solver includes this.
//
// A vector holds one cell of each of the nine boxes, and nine vectors hold the grid:
//
//   vector 3 * r + c    the cell in row r, column c of every box
//   lane b              band b; lane 3 mirrors lane 0, so that it needs no masking
//   bits of a lane      29 28.......20 19 18.......10  9 8.........0
//                        g  digits 9-1  g  digits 9-1  g  digits 9-1
//                            stack 2        stack 1        stack 0
//
// So a rule about boxes combines whole vectors, and treats all boxes and digits at once. The guard
// bits g stay clear, and catch the carries of arithmetic on the nine-bit fields. The vectors are
// the compiler's own, which need only SSE2 or NEON.
namespace kopi::solver {

using Lanes = std::uint32_t __attribute__((vector_size(16)));

inline constexpr int kFieldBits = 10;
inline constexpr std::uint32_t kField = 0x1ff;
inline constexpr std::uint32_t kOnes = 1 | 1 << kFieldBits | 1 << 2 * kFieldBits;
inline constexpr std::uint32_t kDigits = kField * kOnes;
inline constexpr std::uint32_t kGuards = kOnes << kSide;

inline bool any(Lanes lanes) {
  std::array<std::uint64_t, 2> halves;
  std::memcpy(halves.data(), &lanes, sizeof lanes);
  return (halves[0] | halves[1]) != 0;
}

// All nine bits of each field that has any.
inline Lanes filled(Lanes fields) {
  const Lanes guards = (fields + kDigits) & kGuards;
  return guards - (guards >> kSide);
}

// Each field without its lowest bit.
inline Lanes without_lowest(Lanes fields) {
  return fields & ((fields | kGuards) - kOnes);
}

inline Lanes next_band(Lanes lanes) {
  return Lanes{lanes[1], lanes[2], lanes[0], lanes[1]};
}

// Leaves stray bits above the fields: callers mask them or combine them with clean fields.
inline Lanes next_stack(Lanes lanes) {
  return lanes >> kFieldBits | lanes << 2 * kFieldBits;
}

// A digit takes one place in each line and each box of a band or stack. Given the digits that each
// of the three lines can hold in each box, this keeps those that leave room in the other two.
template <Lanes (*NextBox)(Lanes)>
std::array<Lanes, 3> placeable(Lanes a, Lanes b, Lanes c) {
  const Lanes next_a = NextBox(a);
  const Lanes next_b = NextBox(b);
  const Lanes next_c = NextBox(c);
  return {NextBox((b & next_c) | (c & next_b)), NextBox((a & next_c) | (c & next_a)),
          NextBox((a & next_b) | (b & next_a))};
}

// Where a cell's field lies.
struct Spot {
  int vector = 0;
  int band = 0;
  int shift = 0;

  static constexpr Spot of(int row, int column) {
    return {row % 3 * 3 + column % 3, row / 3, column / 3 * kFieldBits};
  }
};

struct Board {
  std::array<Lanes, kSide> cells;
  Lanes placed;  // For each box, the digits that are some cell's only candidate.

  std::uint32_t candidates(Spot spot) const {
    return cells[spot.vector][spot.band] >> spot.shift & kField;
  }

  void remove(Spot spot, std::uint32_t digits) {
    const Lanes band =
        static_cast<Lanes>(Lanes{0, 1, 2, 0} == static_cast<std::uint32_t>(spot.band));
    cells[spot.vector] &= ~(band & (digits << spot.shift));
  }

  // Applies every rule once; false on a contradiction.
  [[gnu::always_inline]] bool sweep() {
    narrow_by_lines();
    return place_singles();
  }

 private:
  // Locked candidates. A digit that is settled in its box leaves its row and column this way, and
  // one with a single place in a line is left with a single place in that box.
  [[gnu::always_inline]] void narrow_by_lines() {
    const auto row = [&](int r) { return cells[3 * r] | cells[3 * r + 1] | cells[3 * r + 2]; };
    const auto column = [&](int c) { return cells[c] | cells[c + 3] | cells[c + 6]; };
    const auto rows = placeable<next_stack>(row(0), row(1), row(2));
    const auto columns = placeable<next_band>(column(0), column(1), column(2));
    for (int i = 0; i < kSide; ++i) cells[i] &= rows[i / 3] & columns[i % 3];
  }

  // Settles digits with one place in a box and cells with one candidate.
  [[gnu::always_inline]] bool place_singles() {
    Lanes once{};
    Lanes twice{};
    for (const Lanes cell : cells) {
      twice |= once & cell;
      once |= cell;
    }
    Lanes faults = once ^ kDigits;
    Lanes borrows{};
    Lanes settled{};
    Lanes settled_sum{};  // Differs from `settled` if a box has a digit twice.
    std::array<Lanes, kSide> open;
    for (int i = 0; i < kSide; ++i) {
      const Lanes claimed = filled(cells[i] & ~twice);
      cells[i] &= ~(claimed & twice);
      const Lanes less = cells[i] - kOnes;
      const Lanes others = cells[i] & less;
      borrows |= less;
      faults |= others & claimed;
      open[i] = filled(others);
      const Lanes single = cells[i] & ~open[i];
      settled |= single;
      settled_sum += single;
    }
    for (int i = 0; i < kSide; ++i) cells[i] &= ~(settled & open[i]);
    placed = settled;
    return !any(faults | (borrows & kGuards) | (settled ^ settled_sum));
  }
};

}  // namespace kopi::solver
