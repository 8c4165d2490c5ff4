#include "core/pages/engine/text_layer.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace kopi::pages {
namespace {

constexpr float kFurthestCaption = 3;  // In cells.

// A word's box in cells from the lattice's top left corner, with its text running along x.
class CellCoordinates {
 public:
  explicit CellCoordinates(const Lattice& lattice) {
    const cv::Point2f size(lattice.columns(), lattice.rows());
    const std::vector<cv::Point2f> corners{{0, 0}, {size.x, 0}, size, {0, size.y}};
    to_cells_ = cv::getPerspectiveTransform(lattice.corners(), corners);
  }

  cv::Rect2f of(const Word& word) const { return {map(word.box.tl()), map(word.box.br())}; }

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
    // A bare number may be the page's.
    const bool named = has_digit(line) && line.find_first_not_of("0123456789 -") != line.npos;
    const Caption here{line, 1.0F + named - box.y / (kFurthestCaption + 1)};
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

std::vector<std::string> captions(const std::vector<Word>& words,
                                  const std::vector<Lattice>& lattices) {
  if (lattices.empty()) return {};
  const std::vector<CellCoordinates> coordinates(lattices.begin(), lattices.end());
  std::vector<std::vector<Word>> above(lattices.size()), below(lattices.size());
  for (const Word& word : words) {
    const auto nearest = std::ranges::min_element(lattices, {}, [&](const Lattice& lattice) {
      return cv::norm(lattice.centre() - middle_of(word.box)) -
             cv::norm(lattice.downward()) * lattice.rows() / 2;
    });
    const std::size_t index = nearest - lattices.begin();
    cv::Rect2f box = coordinates[index].of(word);
    const cv::Point2f middle = middle_of(box);
    if (middle.x < -kFurthestCaption || middle.x > nearest->columns() + kFurthestCaption) continue;
    if (middle.y < 0) {
      box.y = -box.br().y;
      above[index].push_back({box, word.text});
    } else if (middle.y > nearest->rows()) {
      box.y -= nearest->rows();
      below[index].push_back({box, word.text});
    }
  }
  std::vector<std::string> upper, lower;
  float for_above = 0;
  for (std::size_t index = 0; index < lattices.size(); ++index) {
    const Caption over = nearest_caption(above[index]), under = nearest_caption(below[index]);
    for_above += 1.3F * over.merit - under.merit;
    upper.push_back(over.text);
    lower.push_back(under.text);
  }
  return for_above >= 0 ? upper : lower;
}

}  // namespace kopi::pages
