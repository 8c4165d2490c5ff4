#include "core/pages/engine/text_layer.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <opencv2/imgproc.hpp>
#include <set>

#include "core/puzzle/board.h"
#include "core/text/prose.h"
#include "core/text/text.h"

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

// `words` are on one side of a lattice, with y as their distance from it. Gives them as lines, the
// nearest first, without one that labels the columns.
std::vector<Word> lines_of(std::vector<Word> words) {
  std::ranges::sort(words, {}, [](const Word& word) { return middle_of(word.box).y; });
  std::vector<Word> lines;
  for (auto first = words.begin(), last = first; first != words.end(); first = last) {
    const cv::Rect2f box = first->box;
    last = std::find_if(first + 1, words.end(),
                        [&](const Word& word) { return middle_of(word.box).y > box.br().y; });
    const auto is_label = [](const Word& word) { return word.text.size() == 1; };
    if (last - first >= kMinSide && std::all_of(first, last, is_label)) continue;
    std::ranges::sort(first, last, {}, [](const Word& word) { return word.box.x; });
    std::string& line = lines.emplace_back(Word{box, ""}).text;
    for (auto word = first; word != last; ++word) line += (line.empty() ? "" : " ") + word->text;
  }
  return lines;
}

// Whether a line is prose, or the rest of a sentence that is begun in the line above.
bool is_in_paragraph(const std::vector<Word>& lines, int index, int upward) {
  const Word& line = lines[index];
  if (is_prose(line.text)) return true;
  if (index + upward < 0 || index + upward >= std::ssize(lines)) return false;
  const Word& before = lines[index + upward];
  return std::abs(before.box.height - line.box.height) < 0.05 * line.box.height &&
         std::abs(before.box.y - line.box.y) < 1.6 * line.box.height &&
         !contains(".!?:)", before.text.back()) && is_in_paragraph(lines, index + upward, upward);
}

// Of the nearest two lines, one with a number is the likelier to name the puzzle. `upward` is the
// step from a line to the one above it on the page.
Caption nearest_caption(const std::vector<Word>& lines, int upward) {
  Caption caption;
  float reach = kFurthestCaption;
  for (int index = 0; index < std::ssize(lines) && lines[index].box.y <= reach; ++index) {
    const auto& [box, line] = lines[index];
    // A title may stand beyond the rules.
    if (is_in_paragraph(lines, index, upward)) {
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

// Calls `take` with each cell, and each character of `word` that stands in it. Large digits in
// neighbouring cells come as one word.
template <class Take>
void spread(std::string_view word, const cv::Rect2f& box, int side, const Take& take) {
  std::vector<std::string_view> characters;
  for (; !word.empty(); word.remove_prefix(characters.back().size()))
    characters.push_back(first_character(word));
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const cv::Point2f place(box.x + box.width * (index + 0.5F) / characters.size(),
                            middle_of(box).y);
    if (cv::Rect2f(0, 0, side, side).contains(place))
      take(cvFloor(place.y) * side + cvFloor(place.x), characters[index]);
  }
}

// In any script, or -1.
int number_in(std::string_view text) {
  int number = text.empty() || text.size() > 12 ? -1 : 0;
  for (int at = 0; at < std::ssize(text) && number >= 0;) {
    UChar32 character = 0;
    U8_NEXT(text.data(), at, std::ssize(text), character);
    const double value = u_getNumericValue(character);
    number = value < 0 || value > kMaxSide || number > 999 ? -1 : 10 * number + value;
  }
  return number;
}

}  // namespace

std::vector<std::string> digits_by_cell(const std::vector<Word>& words, const Lattice& lattice) {
  const CellCoordinates coordinates(lattice);
  std::vector<std::string> digits(lattice.rows() * lattice.rows());
  for (const Word& word : words) {
    spread(word.text, coordinates.of(word), lattice.rows(), [&](int cell, std::string_view text) {
      if (text[0] >= '1' && text[0] <= '9') digits[cell] += text;
    });
  }
  return digits;
}

int Writing::count_sums() const {
  return std::ranges::count_if(sums, [](int sum) { return sum != 0; });
}

bool Writing::has_only_digits() const {
  return std::ranges::all_of(symbols, [](const std::string& symbol) {
    return symbol.find_first_not_of("123456789") == symbol.npos;
  });
}

Writing writing_in(const std::vector<Word>& words, const Lattice& lattice) {
  const CellCoordinates coordinates(lattice);
  const int side = lattice.rows();
  Writing writing{std::vector<std::string>(side * side), std::vector<int>(side * side)};
  for (const Word& word : words) {
    const cv::Rect2f box = coordinates.of(word);
    const cv::Point2f middle = middle_of(box);
    const auto off_centre = [](float place) { return std::abs(place - std::floor(place) - 0.5F); };
    if (box.height > 2 || is_one_of(word.text, {".", "·", "_", "-"})) continue;
    const bool is_within = cv::Rect2f(0.4, 0.4, side - 0.8, side - 0.8).contains(middle);
    const float near = std::min(off_centre(middle.x), off_centre(middle.y));
    writing.on_lines += is_within && box.height < 0.6 && box.width < 0.6 &&
                        std::max(off_centre(middle.x), off_centre(middle.y)) > 0.44 &&
                        (near < 0.08 || near > 0.38);
    const bool in_corner =
        box.height < 0.6 && off_centre(middle.x) > 0.07 && off_centre(middle.y) > 0.12;
    if (in_corner && cv::Rect2f(0, 0, side, side).contains(middle) && number_in(word.text) > 0) {
      writing.sums[cvFloor(middle.y) * side + cvFloor(middle.x)] = number_in(word.text);
    } else {
      spread(word.text, box, side,
             [&](int cell, std::string_view text) { writing.symbols[cell] += text; });
    }
  }
  return writing;
}

std::optional<std::vector<std::uint8_t>> values_of(const std::vector<std::string>& symbols,
                                                   int side) {
  std::set<std::string> kinds(symbols.begin(), symbols.end());
  kinds.erase("");
  if (std::ranges::count(symbols, "0") > side) kinds.erase("0");
  if (std::ssize(kinds) > side) return std::nullopt;
  const bool has_numerals =
      std::ranges::any_of(kinds, [](const std::string& kind) { return number_in(kind) >= 0; });
  const int from_zero = std::ranges::any_of(kinds, [](auto& kind) { return number_in(kind) == 0; });
  std::map<std::string, int> values;
  std::set<int> distinct;
  for (const std::string& kind : kinds) {
    const bool letter = kind.size() == 1 && is_letter(kind[0]);
    const int value = letter ? (kind[0] | ' ') - 'a' + (has_numerals ? 10 : 1) : number_in(kind);
    values[kind] = value + from_zero;
    if (value >= 0 && value + from_zero <= side) distinct.insert(value);
  }
  if (distinct.size() < kinds.size()) {
    int rank = 0;
    for (auto& [kind, value] : values) value = ++rank;
  }
  std::vector<std::uint8_t> cells(symbols.size());
  std::ranges::transform(symbols, cells.begin(), [&](auto& symbol) { return values[symbol]; });
  return cells;
}

bool has_numbers_around(const std::vector<Word>& words, const Lattice& lattice,
                        const std::vector<Lattice>& lattices) {
  const CellCoordinates coordinates(lattice);
  const float half = lattice.rows() / 2.0F;
  std::array<std::map<int, int>, 4> numbers;  // On each side, by their row or column.
  std::array<bool, 4> has_words{};
  for (const Word& word : words) {
    const cv::Point2f place = middle_of(coordinates.of(word)) - cv::Point2f(half, half);
    const bool beside = std::abs(place.x) > std::abs(place.y);
    const float out = beside ? place.x : place.y, along = (beside ? place.y : place.x) + half;
    if (std::abs(out) < half || std::abs(out) > half + 1) continue;
    const auto covers = [&](const Lattice& any) {
      return any.distance_to(middle_of(word.box)) < 0;
    };
    if (std::ranges::any_of(lattices, covers)) continue;
    const int edge = 2 * beside + (out > 0), number = number_in(word.text);
    has_words[edge] |= number < 0 || std::abs(along - cvFloor(along) - 0.5) > 0.3;
    numbers[edge][cvFloor(along)] = number;
  }
  std::size_t clues = 0;
  for (int edge = 0; edge < 4; ++edge) {
    const auto jumps = [](auto one, auto next) { return std::abs(next.second - one.second) != 1; };
    const bool labels = std::ranges::adjacent_find(numbers[edge], jumps) == numbers[edge].end();
    if (!has_words[edge] && !labels) clues += numbers[edge].size();
  }
  return clues >= 4;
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
    const Caption over = nearest_caption(lines_of(above), 1);
    const Caption under = nearest_caption(lines_of(below), -1);
    for_above += over.merit + kHabitOfCaptionsAbove - under.merit;
    upper.push_back(over.text);
    lower.push_back(under.text);
  }
  return for_above >= 0 ? upper : lower;
}

}  // namespace kopi::pages
