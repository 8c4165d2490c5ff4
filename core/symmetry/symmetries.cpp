#include "core/symmetry/symmetries.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/support/stop_point.h"

namespace kopi {
namespace {

// Chooses the rows and then the columns one at a time, and learns the digits from each column.
class SymmetrySearch {
 public:
  SymmetrySearch(const Grid& grid, std::size_t most, bool absent_digits)
      : grid_(grid), most_(most), absent_digits_(absent_digits) {}

  std::vector<Transform> run() && {
    for (const bool transpose : {false, true}) {
      transform_.transpose = transpose;
      source_ = Transform{.transpose = transpose}.apply(grid_);
      place_row(0);
    }
    return std::move(found_);
  }

 private:
  using Digits = std::array<std::uint8_t, kSide + 1>;  // 0 where the image is not known yet.

  template <typename Try>
  void try_lines(LineOrder& order, int place, Try attempt) {
    for (std::uint8_t line = 0; line < kSide && found_.size() < most_; ++line) {
      const bool keeps_triple = place % 3 == 0 || line / 3 == order[place - 1] / 3;
      if (!keeps_triple || std::count(order.begin(), order.begin() + place, line) != 0) continue;
      order[place] = line;
      attempt(line);
    }
  }

  static auto blanks_in_row(const Grid& grid, int row) {
    return std::count(grid.cells.begin() + row * kSide, grid.cells.begin() + (row + 1) * kSide, 0);
  }

  void place_row(int place) {
    if (place == kSide) return place_column(0, {});
    try_lines(transform_.rows, place, [&](int row) {
      if (blanks_in_row(source_, row) == blanks_in_row(grid_, place)) place_row(place + 1);
    });
  }

  void place_column(int place, const Digits& known) {
    if (place == kSide) return complete(known);
    try_lines(transform_.columns, place, [&](int column) {
      Digits digits = known;
      for (int row = 0; row < kSide; ++row) {
        const std::uint8_t from = source_.at(transform_.rows[row], column);
        const std::uint8_t to = grid_.at(row, place);
        if (digits[from] == to && (from == 0 || to != 0)) continue;
        if (from == 0 || digits[from] != 0 || std::ranges::count(digits, to) != 0) return;
        digits[from] = to;
      }
      place_column(place + 1, digits);
    });
  }

  void complete(const Digits& known) {
    std::vector<std::uint8_t> absent;
    for (std::uint8_t digit = 1; digit <= kSide; ++digit) {
      if (known[digit] == 0) absent.push_back(digit);
    }
    std::vector<std::uint8_t> images = absent;
    transform_.digits = known;
    do {
      for (std::size_t i = 0; i < absent.size(); ++i) transform_.digits[absent[i]] = images[i];
      found_.push_back(transform_);
    } while (absent_digits_ && found_.size() < most_ &&
             std::ranges::next_permutation(images).found);
  }

  Grid grid_;
  Grid source_;
  std::size_t most_;
  bool absent_digits_;
  Transform transform_;
  std::vector<Transform> found_;
};

}  // namespace

std::vector<Transform> symmetries_of(const Grid& grid, std::size_t most, bool absent_digits) {
  stop_point();
  return SymmetrySearch(grid, most, absent_digits).run();
}

}  // namespace kopi
