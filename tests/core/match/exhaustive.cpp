#include "match/exhaustive.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

namespace kopi::test {
namespace {

using Lines = std::array<int, kSide>;
// How often each digit of one grid lies on each digit of the other; index 0 is the blank.
using Overlaps = std::array<std::array<std::uint8_t, kSide + 1>, kSide + 1>;

std::vector<Lines> all_line_orders() {
  std::vector<Lines> orders;
  Lines order{};
  std::iota(order.begin(), order.end(), 0);
  do {
    bool together = true;
    for (int i = 0; i < kSide && together; ++i) together = order[i] / 3 == order[i - i % 3] / 3;
    if (together) orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  return orders;
}

// best[labels] is the most that the first popcount(labels) digits can share with those labels.
int best_relabelling(const Overlaps& overlaps) {
  std::array<int, 1 << kSide> best{};
  for (unsigned labels = 1; labels < best.size(); ++labels) {
    const auto& row = overlaps[std::popcount(labels)];
    for (unsigned rest = labels; rest != 0; rest &= rest - 1) {
      const int label = std::countr_zero(rest);
      best[labels] = std::max(best[labels], best[labels ^ 1U << label] + row[label + 1]);
    }
  }
  return best.back();
}

struct PlacedClue {
  int row;
  int column;
  int digit;
};

// An arrangement is relabelled unless it falls short even when digits may share a label.
int raised_by(int most, const std::vector<PlacedClue>& clues, const Lines& rows,
              const Lines& columns, const Grid& to) {
  int on_clues = 0;
  for (const PlacedClue& clue : clues) on_clues += to.at(rows[clue.row], columns[clue.column]) != 0;
  if (on_clues <= most) return most;
  Overlaps overlaps{};
  for (const PlacedClue& clue : clues) {
    ++overlaps[clue.digit][to.at(rows[clue.row], columns[clue.column])];
  }
  int lenient = 0;
  for (const auto& row : overlaps) lenient += *std::max_element(row.begin() + 1, row.end());
  return lenient <= most ? most : std::max(most, best_relabelling(overlaps));
}

}  // namespace

int most_shared_exhaustively(const Grid& from, const Grid& to) {
  const std::vector<Lines> orders = all_line_orders();
  std::vector<PlacedClue> clues;
  for (int cell = 0; cell < kCells; ++cell) {
    if (from.cells[cell] != 0) clues.push_back({cell / kSide, cell % kSide, from.cells[cell]});
  }
  int most = 0;
  for (int side = 0; side < 2; ++side) {
    for (const Lines& rows : orders) {
      for (const Lines& columns : orders) most = raised_by(most, clues, rows, columns, to);
    }
    for (PlacedClue& clue : clues) std::swap(clue.row, clue.column);
  }
  return most;
}

}  // namespace kopi::test
