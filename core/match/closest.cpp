#include "core/match/closest.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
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

// How many clues each row has in each stack, or each column in each band.
using SegmentCounts = std::array<Triple, kSide>;
using OrderBounds = std::array<int, kTripleOrderCount>;

struct Segments {
  explicit Segments(const Grid& grid) {
    for (int cell = 0; cell < kCells; ++cell) {
      if (grid.cells[cell] == 0) continue;
      ++rows[cell / kSide][cell % kSide / 3];
      ++columns[cell % kSide][cell / kBandCells];
    }
  }

  SegmentCounts rows{};
  SegmentCounts columns{};
};

// The most clues that can coincide when three lines of `from` lie on three of `to`, in each of
// their orders. `across` is the order of the stacks or bands that the lines run through.
OrderBounds overlap_bounds(const Triple* from, const Triple* to, const Triple& across) {
  std::array<std::array<int, 3>, 3> overlaps{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      for (int k = 0; k < 3; ++k) overlaps[i][j] += std::min(to[i][k], from[j][across[k]]);
    }
  }
  OrderBounds bounds;
  for (int order = 0; order < kTripleOrderCount; ++order) {
    const Triple& lines = kTripleOrders[order];
    bounds[order] = overlaps[0][lines[0]] + overlaps[1][lines[1]] + overlaps[2][lines[2]];
  }
  return bounds;
}

class ClosestSearch {
 public:
  // Only transforms that share more than `floor` are of interest.
  ClosestSearch(const Grid& from, const Grid& to, int floor)
      : from_(from), to_(to), to_segments_(to), ceiling_(most_conceivable(from, to)), most_(floor) {
    for (int cell = 0; cell < kCells; ++cell) {
      if (to.cells[cell] == 0) continue;
      targets_[cell / kBandCells].push_back({cell / kSide % 3, cell % kSide, to.cells[cell]});
    }
  }

  // The most that is shared, or the floor.
  int run() {
    Segments segments(from_);
    for (const bool transpose : {false, true}) {
      for (const Triple& stacks : kTripleOrders) search_columns(transpose, stacks, segments);
      std::swap(segments.rows, segments.columns);
    }
    return most_;
  }

  Transform best() {
    relabel_best();
    return best_;
  }

 private:
  // An order of the bands that may yet do better, with the bounds for each stack under it.
  struct BandOrder {
    Triple bands;
    std::array<OrderBounds, 3> stack_bounds;
  };

  void search_columns(bool transpose, const Triple& stacks, const Segments& segments) {
    stop_point();
    const std::vector<BandOrder> orders = promising_band_orders(stacks, segments);
    if (orders.empty()) return;
    for (int inner = 0; inner < 6 * 6 * 6 && most_ < ceiling_; ++inner) {
      const std::array<int, 3> within{inner / 36, inner / 6 % 6, inner % 6};
      bool tallied = false;
      for (const auto& [bands, bounds] : orders) {
        if (bounds[0][within[0]] + bounds[1][within[1]] + bounds[2][within[2]] <= most_) continue;
        if (!tallied) {
          current_ = {.transpose = transpose, .columns = line_order_of(stacks, within)};
          tally_bands(current_.apply(from_));
          tallied = true;
        }
        search_rows(bands);
      }
    }
  }

  std::vector<BandOrder> promising_band_orders(const Triple& stacks,
                                               const Segments& segments) const {
    std::array<std::array<int, 3>, 3> band_bounds;
    for (int band = 0; band < 3; ++band) {
      for (int source = 0; source < 3; ++source) {
        band_bounds[band][source] = std::ranges::max(
            overlap_bounds(&segments.rows[3 * source], &to_segments_.rows[3 * band], stacks));
      }
    }
    std::vector<BandOrder> orders;
    for (const Triple& bands : kTripleOrders) {
      if (band_bounds[0][bands[0]] + band_bounds[1][bands[1]] + band_bounds[2][bands[2]] <= most_)
        continue;
      BandOrder& order = orders.emplace_back(BandOrder{bands});
      for (int stack = 0; stack < 3; ++stack) {
        order.stack_bounds[stack] = overlap_bounds(&segments.columns[3 * stacks[stack]],
                                                   &to_segments_.columns[3 * stack], bands);
      }
    }
    return orders;
  }

  void tally_bands(const Grid& arranged) {
    for (int band = 0; band < 3; ++band) {
      for (int source = 0; source < 3; ++source) {
        pairs_[band][source].tally(&arranged.cells[source * kBandCells], targets_[band]);
      }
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
  Segments to_segments_;
  int ceiling_;
  int most_;
  std::array<std::vector<BandClue>, 3> targets_;    // The clues of `to`, band by band.
  std::array<std::array<BandPair, 3>, 3> pairs_{};  // By the band of `to`, then that of `from`.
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
