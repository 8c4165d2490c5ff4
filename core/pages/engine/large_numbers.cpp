#include "core/pages/engine/large_numbers.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/pages/engine/cell_looks.h"
#include "core/pages/engine/markings.h"

namespace kopi::pages {
namespace {

constexpr int kNumberCell = 64;
const cv::Rect kClearOfLines(6, 6, 52, 52);

struct Numeral {
  std::array<cv::Rect, 2> places;  // Of its units, and of its tens if it has any.
  bool ends_in_zero = false;       // The network knows no 0.
};

Numeral numeral_in(const cv::Mat1b& ink) {
  std::vector<std::vector<cv::Point>> outlines;
  std::vector<cv::Vec4i> family;
  cv::findContours(ink, outlines, family, cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE);
  cv::Rect whole;
  int tallest_hole = 0;
  for (std::size_t index = 0; index < outlines.size(); ++index) {
    const cv::Rect box = cv::boundingRect(outlines[index]);
    const bool is_line = box.width == ink.cols || box.height == ink.rows;
    if (family[index][3] >= 0) tallest_hole = std::max(tallest_hole, box.height);
    if (!is_line && box.height > 6) whole |= box;
  }
  if (whole.empty()) return {};
  const auto ink_at = [&](int x) { return cv::countNonZero(ink(whole).col(x)); };
  int gap = whole.width / 2;
  for (int x = whole.width / 5; x < 3 * whole.width / 5; ++x) {
    if (ink_at(x) < ink_at(gap)) gap = x;
  }
  if (ink_at(gap) > 0 && whole.width < whole.height) return {{whole}};
  const cv::Size tens(gap, whole.height);
  return {{cv::Rect(whole.tl() + cv::Point(gap, 0), whole.br()), cv::Rect(whole.tl(), tens)},
          tallest_hole > 0.65 * whole.height};
}

}  // namespace

std::optional<PageGrid> read_large_numbers(const Picture& picture, const Lattice& lattice,
                                           Board rules, CellClassifier& classifier) {
  const int side = rules.side, length = side * kNumberCell;
  const Markings markings(picture, lattice);
  // The grid with its units alone, and with its tens, each in the middle of its cell.
  std::array sheets{cv::Mat1b(length, length), cv::Mat1b(length, length)};
  std::vector<Numeral> numerals(rules.cells.size());
  for (int cell = 0; cell < side * side; ++cell) {
    const cv::Point place(cell % side, cell / side);
    const cv::Mat1b square =
        picture.square(lattice.part(place.y, place.x, 1, 1).corners(), kNumberCell);
    const cv::Mat1b inside = square(kClearOfLines);
    const double paper = quantile({inside.begin(), inside.end()}, 0.5);
    const cv::Mat1b ink = cv::abs(inside - paper);
    if (markings.is_inked(cell))
      numerals[cell] = numeral_in(ink > 0.4 * cv::norm(ink, cv::NORM_INF));
    for (const int power : {0, 1}) {
      cv::Mat1b copy = sheets[power](cv::Rect(place * kNumberCell, square.size()));
      square.copyTo(copy);
      copy(kClearOfLines) = cv::saturate_cast<uchar>(paper);
      const cv::Rect digit = numerals[cell].places[power];
      if (digit.empty() || (power == 0 && numerals[cell].ends_in_zero)) continue;
      const cv::Point corner((kNumberCell - digit.width) / 2, (kNumberCell - digit.height) / 2);
      inside(digit).copyTo(copy(cv::Rect(corner, digit.size())));
    }
  }
  std::array<GridChances, 2> chances;
  for (const int power : {0, 1}) {
    Lattice even = Lattice::filling(length, side);
    chances[power] = classifier.read(Picture(sheets[power]), even);
  }
  std::vector<std::uint8_t> doubtful;
  std::vector<int> filled;
  for (int cell = 0; cell < side * side; ++cell) {
    const Numeral& numeral = numerals[cell];
    int number = 0;
    float sureness = 1;
    for (const int power : {1, 0}) {
      const bool is_zero = numeral.places[power].empty() || (power == 0 && numeral.ends_in_zero);
      const CellChances& chance = chances[power][cell];
      const int digit = is_zero ? 0 : chance.likeliest_digit();
      number = 10 * number + digit;
      if (!is_zero) sureness *= chance[digit];
    }
    if (number > side || sureness < 0.05) return std::nullopt;
    rules.cells[cell] = number;
    if (sureness < 0.95) doubtful.push_back(cell);
    if (number % 10 != 0) filled.push_back(cell);
  }
  // Some may be a solver's.
  if (by_style(look_at(picture, lattice, chances[0]), filled).size() > 1)
    doubtful.assign(filled.begin(), filled.end());
  return PageGrid{.grid = rules, .doubtful = doubtful};
}

}  // namespace kopi::pages
