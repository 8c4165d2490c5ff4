#include "core/pages/engine/text_layer.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/text/prose.h"

namespace kopi::pages {
namespace {

constexpr float kFurthestCaption = 3;  // In cells.
constexpr float kHabitOfCaptionsAbove = 0.15;

// A word's box in cells from the lattice's top left corner, with its text running along x.
class CellCoordinates {
 public:
  explicit CellCoordinates(const Lattice& lattice) {
    const cv::Point2f size(lattice.columns(), lattice.rows());
    const std::vector<cv::Point2f> corners{{0, 0}, {size.x, 0}, size, {0, size.y}};
    to_cells_ = cv::getPerspectiveTransform(lattice.corners(), corners);
  }

  cv::Rect2f of(const Word& word) const { return {map(word.box.tl()), map(word.box.br())}; }
  cv::Rect2f of(const Lattice& other) const {
    return {map(other.corners()[0]), map(other.corners()[2])};
  }

 private:
  cv::Point2f map(cv::Point2f point) const {
    const cv::Point3f mapped = to_cells_ * point;
    return {mapped.x / mapped.z, mapped.y / mapped.z};
  }

  cv::Matx33f to_cells_;
};

cv::Point2f middle_of(const cv::Rect2f& box) {
  return (box.tl() + box.br()) / 2;
}

// The words that are outside every lattice, and belong no more to one that stands beside this one.
// Their boxes are in its cells.
std::vector<Word> words_in_line_with(const Lattice& lattice, const std::vector<Word>& words,
                                     const std::vector<Lattice>& lattices) {
  const CellCoordinates coordinates(lattice);
  const cv::Rect2f own = coordinates.of(lattice);
  std::vector<cv::Rect2f> outlines;
  float left = -kFurthestCaption, right = own.width + kFurthestCaption;
  for (const Lattice& other : lattices) {
    const cv::Rect2f outline = outlines.emplace_back(coordinates.of(other));
    if (std::abs(middle_of(outline).y - middle_of(own).y) > own.height / 2) continue;
    if (middle_of(outline).x < 0) left = std::max(left, outline.br().x / 2);
    if (middle_of(outline).x > own.width) right = std::min(right, (own.width + outline.x) / 2);
  }
  std::vector<Word> found;
  for (const Word& word : words) {
    const cv::Rect2f box = coordinates.of(word);
    const cv::Point2f middle = middle_of(box);
    const auto covers = [&](const cv::Rect2f& outline) { return outline.contains(middle); };
    const bool beside = middle.y >= 0 && middle.y <= own.height;
    if (beside || middle.x < left || middle.x > right) continue;
    if (std::ranges::none_of(outlines, covers)) found.push_back({box, word.text});
  }
  return found;
}

struct Caption {
  std::string text;
  float merit = 0;
};

bool has_digit(const std::string& text) {
  return text.find_first_of("0123456789") != std::string::npos;
}

// `words` are on one side of a lattice, with y as their distance from it. Of the nearest two lines,
// one with a number is the likelier to name the puzzle.
Caption nearest_caption(std::vector<Word> words) {
  std::ranges::sort(words, {}, [](const Word& word) { return middle_of(word.box).y; });
  Caption caption;
  float reach = kFurthestCaption;
  for (auto first = words.begin(), last = first; first != words.end(); first = last) {
    const cv::Rect2f box = first->box;
    if (box.y > reach) break;
    last = std::find_if(first + 1, words.end(),
                        [&](const Word& word) { return middle_of(word.box).y > box.br().y; });
    const auto is_label = [](const Word& word) { return word.text.size() == 1; };
    if (last - first == kSide && std::all_of(first, last, is_label)) continue;
    std::ranges::sort(first, last, {}, [](const Word& word) { return word.box.x; });
    std::string line;
    for (auto word = first; word != last; ++word) line += (line.empty() ? "" : " ") + word->text;
    // A title may stand beyond the rules.
    if (is_prose(line)) {
      if (caption.text.empty()) reach = box.br().y + 2 * box.height;
      continue;
    }
    // A bare number may be the page's.
    const bool named = has_digit(line) && line.find_first_not_of("0123456789 -") != line.npos;
    Caption here{line, 1.0F + named - box.y / (kFurthestCaption + 1)};
    if (!caption.text.empty()) return named ? here : caption;
    if (has_digit(line)) return here;
    caption = here;
    reach = box.br().y + box.height;
  }
  return caption;
}

}  // namespace

std::array<std::string, kCells> digits_by_cell(const std::vector<Word>& words,
                                               const Lattice& lattice) {
  const CellCoordinates coordinates(lattice);
  std::array<std::string, kCells> digits;
  for (const Word& word : words) {
    // Large digits in neighbouring cells come as one word.
    const cv::Rect2f box = coordinates.of(word);
    const float advance = box.width / word.text.size();
    for (std::size_t index = 0; index < word.text.size(); ++index) {
      const cv::Point2f place(box.x + advance * (index + 0.5F), middle_of(box).y);
      const char character = word.text[index];
      if (character < '1' || character > '9' || !cv::Rect2f(0, 0, 9, 9).contains(place)) continue;
      digits[cvFloor(place.y) * kSide + cvFloor(place.x)] += character;
    }
  }
  return digits;
}

bool has_typed_puzzle(const std::vector<Word>& words, const std::vector<Lattice>& lattices) {
  std::vector<std::vector<cv::Point2f>> outlines(lattices.size());
  std::ranges::transform(lattices, outlines.begin(), &Lattice::corners);
  std::map<int, std::string> lines;
  for (const Word& word : words) {
    const auto covers = [&](const auto& outline) {
      return cv::pointPolygonTest(outline, middle_of(word.box), false) >= 0;
    };
    const bool is_cells = word.text.find_first_not_of("0123456789._|,") == std::string::npos;
    if (is_cells && std::ranges::none_of(outlines, covers))
      lines[cvRound(word.box.br().y)] += word.text;
  }
  std::size_t cells = 0;
  for (auto& [height, line] : lines) {
    std::erase_if(line, [](char c) { return c == '|' || c == ','; });
    const std::size_t clues =
        std::ranges::count_if(line, [](char c) { return c >= '1' && c <= '9'; });
    // A solution has no blanks, and the dots of a table of contents have too few digits.
    const bool is_row =
        line.size() % kSide == 0 && clues * kSide >= line.size() && clues * 3 <= line.size() * 2;
    cells += is_row ? line.size() : 0;
  }
  return cells >= kCells - 2 * kSide;
}

std::vector<std::string> captions(const std::vector<Word>& words,
                                  const std::vector<Lattice>& lattices) {
  std::vector<std::string> upper, lower;
  float for_above = 0;
  for (const Lattice& lattice : lattices) {
    std::vector<Word> above, below;
    for (Word& word : words_in_line_with(lattice, words, lattices)) {
      if (middle_of(word.box).y < 0) {
        word.box.y = -word.box.br().y;
        above.push_back(word);
      } else {
        word.box.y -= lattice.rows();
        below.push_back(word);
      }
    }
    const Caption over = nearest_caption(above), under = nearest_caption(below);
    for_above += over.merit + kHabitOfCaptionsAbove - under.merit;
    upper.push_back(over.text);
    lower.push_back(under.text);
  }
  return for_above >= 0 ? upper : lower;
}

}  // namespace kopi::pages
