#include "core/formats/parse/diagnostics.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "core/formats/parse/cells.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kCandidates = kCells * kSide;

bool is_digit_or_dot(char c) {
  return is_digit(c) || c == '.';
}

bool is_scientific(std::string_view word) {
  const std::size_t e = word.find_first_not_of("0123456789.,");
  if (e == 0 || e == word.npos || (word[e] | 0x20) != 'e') return false;
  // A short hexadecimal id can look like "12e77", so the sign or a point must be there.
  if (!contains(word, '+') && !contains(word, '.')) return false;
  const std::uint64_t exponent = parse_number(trimmed(word.substr(e + 1), "+")).value_or(0);
  return exponent >= 30 && exponent <= kCells;
}

std::size_t longest_cell_run(std::string_view word) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char c : word) longest = std::max(longest, run = is_digit_or_dot(c) ? run + 1 : 0);
  return longest;
}

std::size_t other_side_of(std::size_t cells) {
  for (std::size_t side = 4; side <= 25; ++side) {
    if (side * side == cells && is_other_side(side) && side != 8 && side != 10) return side;
  }
  return 0;
}

std::string why_wrong_length(std::string_view cells) {
  if (cells.size() == kCandidates) return std::string(kPencilMarks);
  std::string cause =
      fmt::format("{} cell{}, expected 81", cells.size(), cells.size() == 1 ? "" : "s");
  if (!all_digits(cells) || cells.size() > kCells || cells.size() < 50 || cells[0] == '0') {
    return cause;
  }
  if (cells.find_last_not_of('0') < 15) return fmt::format("{}; {}", cause, kRoundedDigits);
  return cause + "; leading zeros were probably dropped, so keep the puzzles as text, not numbers";
}

}  // namespace

bool resembles_puzzle(std::string_view word) {
  const std::size_t size = word.size();
  if (size < 25) return size >= 5 && is_scientific(word);
  const std::size_t plain = std::ranges::count_if(word, is_digit_or_dot);
  const std::size_t cells = std::ranges::count_if(word, is_cell);
  const std::size_t dots = std::ranges::count(word, '.');
  if (plain >= 12 && cells * 100 >= size * 85 && (plain > dots || dots * 2 > size)) return true;
  if (size >= 75 && size <= 87 && plain * 2 >= size) return true;
  if ((size == kCells || (size > kCells && other_side_of(size) != 0)) && plain >= 17) return true;
  return longest_cell_run(word) >= 40 || is_scientific(word);
}

bool holds_puzzle(std::string_view text) {
  if (text.size() < 25) return resembles_puzzle(trimmed(text));
  if (Grid grid; text.size() == kCells && read_plain_cells(text.data(), grid)) return true;
  if (contains(text, "3x3:") && read_grid_value(text)) return true;
  const std::string plain = with_plain_marks(text);
  const std::vector<std::string_view> words = puzzle_words(plain);
  if (std::ranges::any_of(words, resembles_puzzle)) return true;
  // Cells that stand apart, singly or in small groups.
  std::size_t run = 0;
  for (const std::string_view word : words) {
    const bool group = (word.size() == 1 || word.size() == 3 || word.size() == kSide) &&
                       std::ranges::all_of(word, is_cell);
    if (!group) run = 0;
    if (group && !contains(word, "--")) run += word.size();
    if (run >= 64) return true;
  }
  return false;
}

bool may_hold_puzzles(std::string_view head) {
  std::size_t cells = 0;
  std::size_t other_numbers = 0;
  for (const std::string_view line : split_words(head, "\r\n")) {
    if (holds_puzzle(line)) return true;
    const std::string plain = with_plain_marks(line);
    const std::vector<std::string_view> words = puzzle_words(plain);
    const auto is_group = [](std::string_view word) {
      return std::ranges::all_of(word, is_cell) &&
             (word.size() == 1 ||
              (word.size() >= kSide - 1 && word.size() <= kSide + 1 && !contains(word, "-0") &&
               !contains(word, "-1")) ||
              (word.size() == 3 && (word[0] == '0' || !all_digits(word))));
    };
    if (std::ranges::count_if(words, [](std::string_view word) { return is_letter(word[0]); }) * 4 >
            std::ssize(words) &&
        !std::ranges::all_of(words, is_group))
      continue;
    for (const std::string_view word : words) {
      if (is_group(word) && std::ranges::any_of(word, is_digit)) cells += word.size();
      if (!is_group(word) && all_digits(word)) ++other_numbers;
    }
  }
  return cells >= 17 && cells >= 4 * other_numbers;
}

std::string why_not_grid(std::string_view value) {
  const std::string plain = with_plain_marks(with_plain_spaces(value));
  const std::string_view text = trimmed(plain, " \t\r\n'\"=");
  if (text.empty()) return "the puzzle is missing";
  if (is_scientific(text)) {
    return "a spreadsheet turned the puzzle into a number in scientific notation; the digits are "
           "lost, as it keeps only 15 digits, so format the column as text and enter the puzzles "
           "again";
  }
  const std::vector<std::string_view> groups = split_words(text, " \t\r\n|,;/[]");
  std::string cells;
  for (const std::string_view group : groups) cells += group;
  const std::size_t bad = cells.find_first_not_of(kCellCharacters);
  const std::size_t side = other_side_of(groups.size() > kCells ? groups.size() : cells.size());
  if (side != 0 && (bad == cells.npos || side > kSide)) {
    return fmt::format("{0}x{0} puzzle ({1} cells); only 9x9 is supported", side, side * side);
  }
  if (bad != cells.npos) {
    return fmt::format("cell {} is {}, which is neither a digit nor a blank", bad + 1,
                       foreign_character(cells, value));
  }
  if (groups.size() == kCells) return std::string(kPencilMarks);
  if (cells.size() == kCells) return "the cells are in uneven groups; write all 81 without gaps";
  return why_wrong_length(cells);
}

std::string foreign_character(std::string_view plain, std::string_view typed) {
  const std::string_view foreign =
      first_character(plain.substr(plain.find_first_not_of(kCellCharacters)));
  for (std::string_view c; !typed.empty(); typed.remove_prefix(c.size())) {
    c = first_character(typed);
    if (with_plain_marks(c) == foreign) return excerpt(c);
  }
  return excerpt(foreign);
}

std::string wrong_size(std::size_t side) {
  return fmt::format("{0}x{0} puzzle; only 9x9 is supported", side);
}

std::string wrong_row_count(std::size_t rows) {
  return fmt::format("grid has {} row{}, expected 9", rows, rows == 1 ? "" : "s");
}

std::string wrong_row_length(std::size_t cells) {
  return fmt::format("row has {} cell{}, expected 9", cells, cells == 1 ? "" : "s");
}

std::string unsupported_variant(std::string_view variant) {
  return fmt::format("{}; only classic Sudoku is supported", variant);
}

bool is_other_side(std::size_t side) {
  return side == 4 || side == 6 || side == 8 || side == 10 || side == 12 || side == 16 ||
         side == 25;
}

std::optional<std::string_view> named_variant(std::string_view text) {
  static constexpr std::string_view kVariants[] = {
      "killer",  "jigsaw",  "irregular", "squiggly", "nonomino",   "diagonal",    "windoku",
      "hyper",   "samurai", "thermo",    "sandwich", "kropki",     "antiknight",  "antiking",
      "sudokux", "xsudoku", "kenken",    "kendoku",  "calcudoku",  "greaterthan", "consecutive",
      "oddeven", "evenodd", "arrow",     "sukaku",   "latinsquare"};
  std::string letters = lowercase(text);
  std::erase_if(letters, [](char c) { return contains(" -_", c); });
  for (const std::string_view variant : kVariants) {
    if (contains(letters, variant)) return variant;
  }
  return std::nullopt;
}

void refuse_variant_link(std::string_view text) {
  const std::size_t scheme = text.find("://");
  const std::size_t path = scheme == text.npos ? scheme : text.find('/', scheme + 3);
  if (path == text.npos) return;
  for (const std::string_view word : puzzle_words(text.substr(path, text.find(' ', path) - path))) {
    if (const auto variant = resembles_puzzle(word) ? std::nullopt : named_variant(word)) {
      throw InputError(unsupported_variant(fmt::format("a link to a {} variant", *variant)));
    }
  }
}

void refuse_region_map(const Grid& grid) {
  std::array<int, kSide + 1> counts{};
  for (const std::uint8_t digit : grid.cells) ++counts[digit];
  if (std::ranges::count(counts, kSide) == kSide && !obeys_rules(grid)) {
    throw InputError(unsupported_variant("jigsaw variant (regions)"));
  }
}

bool looks_rounded(const Grid& grid) {
  std::string digits = grid.text();
  std::ranges::replace(digits, '.', '0');
  // A spreadsheet writes zeros after 15 digits; other programs write out the binary value.
  if (trimmed(digits, "0").size() <= 15) return true;
  return fmt::format("{:081.0f}", std::strtod(digits.c_str(), nullptr)) == digits;
}

}  // namespace kopi
