#include "core/formats/lines/number_arrays.h"

#include <utility>
#include <vector>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kMostNumbers = kMostCells;

bool is_opener(char c) {
  return c == '[' || c == '{' || c == '(';
}

std::optional<AnyGrid> grid_of_numbers(const std::vector<std::uint8_t>& numbers,
                                       std::size_t width) {
  const bool in_threes = width == 3;
  const std::size_t side = side_of(numbers.size());
  if (!in_threes && side != kSide && (width == side || width == numbers.size()))
    return likely_grid(Symbols(numbers.begin(), numbers.end()));
  if (numbers.empty() || std::ranges::max(numbers) > kSide ||
      (!in_threes && width != 1 && width != kSide && width != kCells))
    return std::nullopt;
  std::vector<Triple> triples;
  for (std::size_t i = 0; in_threes && i + 2 < numbers.size(); i += 3)
    triples.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  if (auto grid = grid_of_triples(triples)) return grid;
  if (numbers.size() != kCells) return std::nullopt;
  Grid grid;
  std::copy(numbers.begin(), numbers.end(), grid.cells.begin());
  return in_threes && !obeys_rules(grid) ? std::nullopt : std::optional<AnyGrid>(grid);
}

// How much of `text` is a comment, if it starts with one.
std::size_t comment_length(std::string_view text) {
  if (text.starts_with("/*")) return std::min(text.find("*/"), text.size() - 2) + 2;
  const bool to_line_end =
      text.starts_with("//") || text.starts_with("-- ") || text[0] == '#' || text[0] == '%';
  return to_line_end ? std::min(text.find_first_of("\r\n"), text.size()) : 0;
}

class ArrayScanner {
 public:
  NumberArray read(std::string_view text) {
    constexpr int kDeepest = 4;
    std::size_t at = 0;
    for (int depth = 0;
         at < text.size() && depth <= kDeepest && numbers_.size() <= kMostNumbers && even_;) {
      const char c = text[at];
      if (const std::size_t comment = comment_length(text.substr(at))) {
        at += comment;
      } else if (is_opener(c) || contains("]})", c)) {
        end_group();
        depth += is_opener(c) ? 1 : -1;
        if (++at; depth == 0)
          return {even_ ? grid_of_numbers(numbers_, width_) : std::nullopt, first_, at};
      } else if (is_space(c) || contains(",;|&\\", c)) {
        // Rows that only a line end or a semicolon parts must be even too.
        if ((c == '\n' || c == ';') && open_ != 0) part_rows();
        ++at;
      } else {
        const std::size_t length = read_word(text.substr(at));
        if (length == 0) break;
        if (first_ == 0 && !numbers_.empty()) first_ = at;
        at += length;
      }
    }
    return {.end = at};
  }

 private:
  // Takes a cell, a quoted row, or a name such as `vec!` or `new int[]` before a bracket.
  std::size_t read_word(std::string_view text) {
    if (contains("\"'", text[0])) {
      const std::size_t close = text.substr(0, 3 * kSide).find(text[0], 1);
      if (close == text.npos) return 0;
      const std::string_view inside = text.substr(1, close - 1);
      if (add(inside)) return close + 1;
      end_group();
      for (const char c : inside) {
        if (is_cell(c) || (c == ' ' && inside.size() == kSide)) add({&c, 1});
        if (!is_cell(c) && !contains(" ,|", c)) return 0;
      }
      end_group();
      return close + 1;
    }
    const std::size_t length =
        std::min(text.substr(0, 40).find_first_of(" \t\r\n,;|[]{}()"), text.size());
    const std::string_view word = text.substr(0, length);
    const std::string_view after = trimmed(text.substr(length, 4));
    if (word == "new" || (is_letter(word[0]) && word.size() > 1 && !after.empty() &&
                          is_opener(after[0]) && after[0] != '('))
      return length;
    if (word == "Some" && text.size() > 6 && text[6] == ')' && add(text.substr(5, 1))) return 7;
    if (is_letter(word[0]) && text.substr(length).starts_with('(')) return length;
    const bool dotted = word.size() == 2 && word[1] == '.' && is_digit(word[0]);
    return add(dotted ? word.substr(0, 1) : word) ? length : 0;
  }

  bool add(std::string_view cell) {
    const std::optional<std::uint64_t> digit =
        cell.size() == 2 && all_digits(cell) ? parse_number(cell)
                                             : std::optional<std::uint64_t>(read_one_cell(cell));
    if (!digit || digit > kMaxSide) return false;
    numbers_.push_back(*digit);
    ++open_;
    return true;
  }

  void part_rows() {
    const std::size_t row = open_ - std::exchange(row_start_, open_);
    whole_rows_ += row == kSide ? 1 : 0;
    odd_rows_ += row == kSide - 1 || row == kSide + 1 ? 1 : 0;
    even_ &= whole_rows_ < 4 || odd_rows_ == 0;
  }

  // A row of eight and one of ten must not add up to a grid.
  void end_group() {
    const std::size_t size = std::exchange(open_, 0);
    row_start_ = 0;
    if (size == 0) return;
    if (width_ == 0) width_ = size;
    even_ &= size == width_ && size >= 3;
  }

  std::vector<std::uint8_t> numbers_;
  std::size_t first_ = 0;
  std::size_t open_ = 0;
  std::size_t width_ = 0;
  std::size_t row_start_ = 0;
  int whole_rows_ = 0;
  int odd_rows_ = 0;
  bool even_ = true;
};

// False unless each number of the line is a single digit. A lone mark is a blank.
bool add_line_numbers(std::string_view line, std::vector<std::uint8_t>& numbers) {
  const std::string_view bare = trimmed(line, " \t\r,");
  if (const std::optional<std::uint8_t> digit =
          read_one_cell(bare.size() > 1 ? trimmed(bare, "- ") : bare)) {
    numbers.push_back(*digit);
    return true;
  }
  const std::size_t before = numbers.size();
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!is_digit(line[at])) continue;
    if (at != 0 && is_digit(line[at - 1])) return false;
    numbers.push_back(line[at] - '0');
  }
  return numbers.size() - before == 3;
}

}  // namespace

NumberArray read_bracketed_array(std::string_view text) {
  return ArrayScanner().read(text.substr(0, kLongestArray));
}

NumberArray read_number_lines(std::string_view text) {
  text = text.substr(0, kLongestArray);
  std::vector<std::uint8_t> numbers;
  std::size_t each = 0;
  std::size_t end = 0;
  for (std::size_t lines = 0; lines < kCells && end < text.size(); ++lines) {
    const std::string_view line = text.substr(end, text.substr(end, 64).find('\n'));
    const bool sound =
        line.size() < 64 && !trimmed(line).empty() && add_line_numbers(line, numbers);
    if (lines == 0) each = numbers.size();
    if (!sound || numbers.size() != each * (lines + 1)) {
      numbers.resize(each * lines);
      break;
    }
    end = std::min(end + line.size() + 1, text.size());
  }
  const std::optional<AnyGrid> grid = grid_of_numbers(numbers, each);
  return {grid && is_well_clued(*grid) && obeys_rules(*grid) ? grid : std::nullopt, 0, end};
}

std::string name_before_array(std::string_view text) {
  const std::size_t sign = contains(text, '=')   ? text.rfind('=')
                           : contains(text, ':') ? text.rfind(':')
                                                 : text.rfind("<-");
  if (sign == text.npos) return {};
  text = text.substr(0, text[sign] == '=' ? std::min(text.rfind(": "), sign) : sign);
  std::string name;
  for (const std::string_view word : split_words(text, " \t,;:[]{}()<>\"'$*&")) {
    if (is_letter(word[0]) && word.size() > 1) name = word;
  }
  return name;
}

bool looks_like_code(std::string_view head) {
  if (head.starts_with("SAVEFILE:")) return true;
  bool in_field = false;  // A table's quoted field may go on over several lines.
  for (const std::string_view whole : split_words(head.substr(0, kLongestArray), "\r\n")) {
    if (std::exchange(in_field, in_field != (std::ranges::count(whole, '"') % 2 == 1))) continue;
    const std::string_view line = trimmed(whole);
    const std::string_view unquoted = line.substr(0, line.find('"'));
    if (read_cells(line.substr(0, kCells)) || line.starts_with('#')) continue;
    if (unquoted.size() == line.size() && (line.ends_with('[') || line.ends_with('{'))) return true;
    const std::size_t bracket = unquoted.find_first_of("[{");
    if (bracket == line.npos) continue;
    const std::string_view before = trimmed(line.substr(0, bracket));
    if (before == "-" ||
        (contains(before, '=') && !contains(before, "://") && !contains(before, ',')) ||
        (!contains(before, ',') && !contains(before, ';') && !contains(before, '\t') &&
         std::ranges::count(line, ',') >= kSide - 1))
      return true;
  }
  return false;
}

}  // namespace kopi
