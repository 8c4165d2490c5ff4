#include "core/match/closest.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "core/match/assignment.h"
#include "core/support/stop_point.h"

// Once the cells are arranged, a tally counts how often each digit of one grid lies on each digit
// of the other, and the best relabelling is an assignment on that tally. Tallies add up band by
// band. So for each transposition and column order the search tallies every band on every band in
// each of its row orders, 54 in all, and then walks the 1,296 row orders as sums of three of them,
// leaving out those whose bound cannot beat the best so far. Column orders are first screened by
// where the clues lie alone, whatever their digits.
namespace kopi {
namespace {

using Triple = std::array<std::uint8_t, 3>;
constexpr int kTripleOrderCount = 6;
constexpr std::array<Triple, kTripleOrderCount> kTripleOrders{
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

LineOrder line_order_of(const Triple& triples, const std::array<int, 3>& inner_orders) {
  LineOrder order{};
  for (int i = 0; i < kSide; ++i) {
    order[i] = 3 * triples[i / 3] + kTripleOrders[inner_orders[i / 3]][i % 3];
  }
  return order;
}

// Lane d - 1 counts the digit d of `from`.
using DigitCounts = std::uint8_t __attribute__((vector_size(16)));

// What each digit adds to the counts; a blank adds nothing.
constexpr std::array<DigitCounts, kSide + 1> kOneOf{DigitCounts{},
                                                    DigitCounts{1},
                                                    DigitCounts{0, 1},
                                                    DigitCounts{0, 0, 1},
                                                    DigitCounts{0, 0, 0, 1},
                                                    DigitCounts{0, 0, 0, 0, 1},
                                                    DigitCounts{0, 0, 0, 0, 0, 1},
                                                    DigitCounts{0, 0, 0, 0, 0, 0, 1},
                                                    DigitCounts{0, 0, 0, 0, 0, 0, 0, 1},
                                                    DigitCounts{0, 0, 0, 0, 0, 0, 0, 0, 1}};

// One DigitCounts for each digit of `to`, from 1.
struct Tally {
  std::array<DigitCounts, kSide> on;

  Tally operator+(const Tally& other) const {
    Tally sum;
    for (int i = 0; i < kSide; ++i) sum.on[i] = on[i] + other.on[i];
    return sum;
  }

  DigitCounts maxima() const {
    DigitCounts most = on[0];
#pragma GCC unroll 8
    for (int i = 1; i < kSide; ++i) most = most > on[i] ? most : on[i];
    return most;
  }

  // What a relabelling could share if every digit of `from` had its first choice.
  int bound() const {
    const DigitCounts most = maxima();
    std::array<std::uint64_t, 2> halves;
    std::memcpy(halves.data(), &most, sizeof most);
    return static_cast<int>((halves[0] + halves[1]) * 0x0101010101010101 >> 56);
  }

  // Dearer and tighter: every digit of `to` chooses, and the digits of `from` then pay for the
  // least that each must fall short of those choices.
  int tight_bound() const {
    int total = 0;
    DigitCounts shortfall = ~DigitCounts{};
    for (const DigitCounts& counts : on) {
      std::uint8_t most = 0;
      for (int i = 0; i < kSide; ++i) most = std::max(most, std::uint8_t{counts[i]});
      total += most;
      const DigitCounts short_by = most - counts;
      shortfall = shortfall < short_by ? shortfall : short_by;
    }
    for (int i = 0; i < kSide; ++i) total -= shortfall[i];
    return total;
  }
};

constexpr int kBandCells = 3 * kSide;

// A clue of `to`.
struct BandClue {
  int row;  // Within its band.
  int column;
  int digit;
};

// One band of `from` laid on one band of `to`, in each order of its rows.
struct BandPair {
  std::array<Tally, kTripleOrderCount> tallies;
  std::array<int, kTripleOrderCount> bounds;
  int best_bound;

  void tally(const std::uint8_t* band, const std::vector<BandClue>& clues) {
    // Unrolled, as a loop would become a slow string instruction.
#pragma GCC unroll 54
    for (int i = 0; i < kTripleOrderCount * kSide; ++i)
      tallies[i / kSide].on[i % kSide] = DigitCounts{};
    for (const BandClue clue : clues) {
#pragma GCC unroll 6
      for (int order = 0; order < kTripleOrderCount; ++order) {
        const int digit = band[kTripleOrders[order][clue.row] * kSide + clue.column];
        tallies[order].on[clue.digit - 1] += kOneOf[digit];
      }
    }
    for (int order = 0; order < kTripleOrderCount; ++order) bounds[order] = tallies[order].bound();
    best_bound = *std::max_element(bounds.begin(), bounds.end());
  }
};

// No transform shares more than the commonest digits, paired off, have in common.
int most_conceivable(const Grid& from, const Grid& to) {
  const auto sorted_counts = [](const Grid& grid) {
    std::array<int, kSide + 1> counts{};
    for (const std::uint8_t digit : grid.cells) ++counts[digit];
    std::sort(counts.begin() + 1, counts.end());
    return counts;
  };
  const auto a = sorted_counts(from);
  const auto b = sorted_counts(to);
  int total = 0;
  for (int i = 1; i <= kSide; ++i) total += std::min(a[i], b[i]);
  return total;
}

// For each lane of Overlaps, a 1 in the byte of each order of the bands that takes it.
constexpr auto kOrdersWithLane = [] {
  std::array<std::uint64_t, kSide> orders{};
  for (int i = 0; i < kTripleOrderCount; ++i) {
    for (int band = 0; band < 3; ++band)
      orders[3 * band + kTripleOrders[i][band]] |= std::uint64_t{1} << 8 * i;
  }
  return orders;
}();

// How many clues of `to` lie on clues of `from`, whatever their digits, for each order of the rows
// within a band. Lane 3 * band + source is for that band of `to` and that band of `from`.
struct Overlaps {
  using Lanes = std::uint8_t __attribute__((vector_size(16)));

  std::array<Lanes, kTripleOrderCount> by_rows;

  Overlaps operator+(const Overlaps& other) const {
    Overlaps sum;
#pragma GCC unroll 6
    for (int i = 0; i < kTripleOrderCount; ++i) sum.by_rows[i] = by_rows[i] + other.by_rows[i];
    return sum;
  }

  void raise_to(const Overlaps& other) {
#pragma GCC unroll 6
    for (int i = 0; i < kTripleOrderCount; ++i)
      by_rows[i] = by_rows[i] > other.by_rows[i] ? by_rows[i] : other.by_rows[i];
  }

  // A byte for each order of the bands, whose top bit is set if more than `floor` clues can
  // coincide.
  std::uint64_t band_orders_above(int floor) const {
    Lanes most = by_rows[0];
#pragma GCC unroll 6
    for (const Lanes& lanes : by_rows) most = most > lanes ? most : lanes;
    constexpr std::uint64_t kEachOrder = 0x010101010101;
    std::uint64_t sums = (127 - floor) * kEachOrder;
#pragma GCC unroll 9
    for (int lane = 0; lane < kSide; ++lane) sums += most[lane] * kOrdersWithLane[lane];
    return sums & kEachOrder << 7;
  }
};

// One stack of `from` laid on one stack of `to`.
struct StackPair {
  std::array<Overlaps, kTripleOrderCount> by_columns;
  Overlaps best;
};

using BandClues = std::array<std::vector<BandClue>, 3>;
using StackPairs = std::array<std::array<StackPair, 3>, 3>;  // By the stack of `to`, then `from`.

// For each cell of a band, a 1 in each lane of Overlaps whose band has a clue there.
using FilledCells = std::array<Overlaps::Lanes, kBandCells>;

using BandLanes = std::array<Overlaps::Lanes, 3>;
constexpr BandLanes kLanesOfFrom{Overlaps::Lanes{1, 0, 0, 1, 0, 0, 1},
                                 Overlaps::Lanes{0, 1, 0, 0, 1, 0, 0, 1},
                                 Overlaps::Lanes{0, 0, 1, 0, 0, 1, 0, 0, 1}};
constexpr BandLanes kLanesOfTo{Overlaps::Lanes{1, 1, 1}, Overlaps::Lanes{0, 0, 0, 1, 1, 1},
                               Overlaps::Lanes{0, 0, 0, 0, 0, 0, 1, 1, 1}};

FilledCells filled_cells(const Grid& grid, const BandLanes& lanes) {
  static constexpr std::array kEveryLane{Overlaps::Lanes{}, ~Overlaps::Lanes{}};
  FilledCells filled;
  for (int cell = 0; cell < kBandCells; ++cell) {
    const auto in_band = [&](int band) {
      return lanes[band] & kEveryLane[grid.cells[band * kBandCells + cell] != 0 ? 1 : 0];
    };
    filled[cell] = in_band(0) | in_band(1) | in_band(2);
  }
  return filled;
}

Overlaps overlap_columns(const FilledCells& from, int source, const FilledCells& to, int column) {
  Overlaps overlaps;
#pragma GCC unroll 6
  for (int i = 0; i < kTripleOrderCount; ++i) {
    const auto in_row = [&](int row) {
      return to[row * kSide + column] & from[kTripleOrders[i][row] * kSide + source];
    };
    overlaps.by_rows[i] = in_row(0) + in_row(1) + in_row(2);
  }
  return overlaps;
}

StackPairs overlap_stacks(const FilledCells& from, const FilledCells& to) {
  StackPairs pairs;
  for (int stacks = 0; stacks < kSide; ++stacks) {
    std::array<Overlaps, kSide> columns;
#pragma GCC unroll 9
    for (int i = 0; i < kSide; ++i)
      columns[i] = overlap_columns(from, stacks % 3 * 3 + i % 3, to, stacks / 3 * 3 + i / 3);
    StackPair& pair = pairs[stacks / 3][stacks % 3];
    Overlaps best{};
#pragma GCC unroll 6
    for (int i = 0; i < kTripleOrderCount; ++i) {
      const Triple& order = kTripleOrders[i];
      pair.by_columns[i] = columns[order[0]] + columns[3 + order[1]] + columns[6 + order[2]];
      best.raise_to(pair.by_columns[i]);
    }
    pair.best = best;
  }
  return pairs;
}

class ClosestSearch {
 public:
  // Only transforms that share more than `floor` are of interest.
  ClosestSearch(const Grid& from, const Grid& to, int floor)
      : from_(from), to_(to), ceiling_(most_conceivable(from, to)), most_(floor) {
    for (std::vector<BandClue>& clues : targets_) clues.reserve(kBandCells);
    for (int cell = 0; cell < kCells; ++cell) {
      if (to.cells[cell] == 0) continue;
      targets_[cell / kBandCells].push_back({cell / kSide % 3, cell % kSide, to.cells[cell]});
    }
  }

  // The most that is shared, or the floor.
  int run() {
    const FilledCells to = filled_cells(to_, kLanesOfTo);
    for (const bool transpose : {false, true}) {
      if (most_ >= ceiling_) break;
      const StackPairs pairs =
          overlap_stacks(filled_cells(Transform{transpose}.apply(from_), kLanesOfFrom), to);
      for (const Triple& stacks : kTripleOrders) search_columns(transpose, stacks, pairs);
    }
    return most_;
  }

  Transform best() {
    relabel_best();
    return best_;
  }

 private:
  void search_columns(bool transpose, const Triple& stacks, const StackPairs& pairs) {
    stop_point();
    const StackPair& left = pairs[0][stacks[0]];
    const StackPair& middle = pairs[1][stacks[1]];
    const StackPair& right = pairs[2][stacks[2]];
    for (int l = 0; l < kTripleOrderCount; ++l) {
      if ((left.by_columns[l] + middle.best + right.best).band_orders_above(most_) == 0) continue;
      for (int m = 0; m < kTripleOrderCount; ++m) {
        const Overlaps two = left.by_columns[l] + middle.by_columns[m];
        if ((two + right.best).band_orders_above(most_) == 0) continue;
        for (int r = 0; r < kTripleOrderCount && most_ < ceiling_; ++r) {
          const std::uint64_t orders = (two + right.by_columns[r]).band_orders_above(most_);
          if (orders == 0) continue;
          current_ = {.transpose = transpose, .columns = line_order_of(stacks, {l, m, r})};
          search_bands(orders);
        }
      }
    }
  }

  void search_bands(std::uint64_t orders) {
    const Grid arranged = current_.apply(from_);
    std::array<std::array<bool, 3>, 3> tallied{};
    for (; orders != 0; orders &= orders - 1) {
      const Triple& bands = kTripleOrders[std::countr_zero(orders) / 8];
      for (int band = 0; band < 3; ++band) {
        const int source = bands[band];
        if (std::exchange(tallied[band][source], true)) continue;
        pairs_[band][source].tally(&arranged.cells[source * kBandCells], targets_[band]);
      }
      search_rows(bands);
    }
  }

  void search_rows(const Triple& bands) {
    const BandPair& top = pairs_[0][bands[0]];
    const BandPair& middle = pairs_[1][bands[1]];
    const BandPair& bottom = pairs_[2][bands[2]];
    for (int t = 0; t < kTripleOrderCount; ++t) {
      for (int m = 0; m < kTripleOrderCount; ++m) {
        if (top.bounds[t] + middle.bounds[m] + bottom.best_bound <= most_) continue;
        const Tally upper = top.tallies[t] + middle.tallies[m];
        const int upper_bound = upper.bound();
        for (int b = 0; b < kTripleOrderCount; ++b) {
          if (upper_bound + bottom.bounds[b] <= most_) continue;
          const Tally whole = upper + bottom.tallies[b];
          if (whole.bound() > most_ && raises_most(whole)) {
            best_ = current_;
            best_.rows = line_order_of(bands, {t, m, b});
          }
        }
      }
    }
  }

  bool raises_most(const Tally& tally) {
    if (tally.tight_bound() <= most_) return false;
    for (int i = 0; i < kSide; ++i) {
      for (int j = 0; j < kSide; ++j) labels_.weight(i, j) = tally.on[i][j];
    }
    if (labels_.bound() <= most_) return false;
    const int shared = labels_.solve();
    if (shared <= most_) return false;
    most_ = shared;
    return true;
  }

  // A shared clue outweighs all the digits that keep their labels, which break ties.
  void relabel_best() {
    Assignment labels(kSide);
    for (int i = 0; i < kSide; ++i) labels.weight(i, i) = 1;
    const Grid arranged = best_.apply(from_);
    for (int cell = 0; cell < kCells; ++cell) {
      if (arranged.cells[cell] == 0 || to_.cells[cell] == 0) continue;
      labels.weight(to_.cells[cell] - 1, arranged.cells[cell] - 1) += kSide + 1;
    }
    labels.solve();
    for (int i = 0; i < kSide; ++i) best_.digits[i + 1] = labels.rows()[i] + 1;
  }

  Grid from_;
  Grid to_;
  int ceiling_;
  int most_;
  BandClues targets_;                             // The clues of `to`, band by band.
  std::array<std::array<BandPair, 3>, 3> pairs_;  // By the band of `to`, then that of `from`.
  Assignment labels_{kSide};
  Transform current_;
  Transform best_;
};

}  // namespace

std::optional<Transform> closest_transform(const Grid& from, const Grid& to, int least) {
  ClosestSearch search(from, to, least - 1);
  if (search.run() < least) return std::nullopt;
  return search.best();
}

}  // namespace kopi
