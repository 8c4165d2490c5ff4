#include "core/formats/parse/diagnostics.h"

#include <fmt/format.h>

#include <bitset>
#include <cstdlib>

#include "core/formats/lines/number_arrays.h"
#include "core/formats/lines/symbol_block.h"
#include "core/formats/metadata/captions.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/symbols.h"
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
  const std::size_t side = side_of(cells);
  return side > 10 && is_other_side(side) ? side : 0;
}

// A few letters among many blanks.
bool resembles_lettered_puzzle(std::string_view word) {
  std::bitset<256> characters;
  for (const unsigned char c : word) characters.set(c);
  const std::size_t blanks = std::ranges::count_if(word, is_cell);
  return word.size() >= 60 && 3 * blanks >= word.size() && characters.count() >= kSide - 1 &&
         characters.count() <= kMaxSide + 2 && (contains(word, "...") || contains(word, "---")) &&
         std::ranges::count_if(word, [](char c) { return c >= 'A' && c <= 'Z'; }) >= 15;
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
  if ((size == kCells || other_side_of(size) != 0) && plain >= 17) return true;
  return longest_cell_run(word) >= 40 || is_scientific(word) || resembles_lettered_puzzle(word);
}

bool holds_puzzle(std::string_view text) {
  if (Grid grid; text.size() == kCells && read_plain_cells(text.data(), grid)) return true;
  if (!find_coded_puzzle(text).empty() || read_other_cells(text)) return true;
  if (text.size() < 25 && resembles_puzzle(trimmed(text))) return true;
  if (text.size() <= kFewestCells) return false;
  const std::string plain = with_plain_marks(text);
  const std::vector<std::string_view> words = puzzle_words(plain);
  const auto is_puzzle = [&](auto word) {
    return (text.size() >= 25 && resembles_puzzle(word)) || read_other_cells(word);
  };
  if (std::ranges::any_of(words, is_puzzle)) return true;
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
  if (contains(head, "ipuz.org") || contains(head, "\"cages\"") ||
      (contains(head, "\"size\"") && contains(head, "\"grid\"")))
    return true;
  for (std::size_t at = 0; (at = head.find('[', at)) != head.npos; ++at) {
    if (read_bracketed_array(head.substr(at)).grid) return true;
  }
  std::size_t cells = 0;
  std::size_t other_numbers = 0;
  for (const std::string_view line : split_words(head, "\r\n")) {
    const std::string_view rest = head.substr(line.data() - head.data());
    if (holds_puzzle(line) || !read_symbol_block(rest).grids.empty()) return true;
    for (const std::string_view field : split_words(line, ",;\t\"")) {
      if (read_other_cells(field)) return true;
    }
    const std::string plain = with_plain_marks(without_quote_marks(line));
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
  if (side != 0) return why_not_cells(side * side);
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

std::string why_not_cells(std::size_t count) {
  if (side_of(count) == 0) return fmt::format("{} cells, which make no grid", count);
  return fmt::format(
      "a {0}x{0} grid must have {0} symbols and a blank mark, and none twice in a row or column",
      side_of(count));
}

std::string wrong_row_count(std::size_t rows) {
  return fmt::format("grid has {} row{}, expected 9", rows, rows == 1 ? "" : "s");
}

std::string wrong_row_length(std::size_t cells) {
  return fmt::format("row has {} cell{}, expected 9", cells, cells == 1 ? "" : "s");
}

OtherVariant::OtherVariant(std::string_view name)
    : InputError(Diagnostic{
          "other_variant",
          fmt::format("another variant ({}) was not read, as kopi does not know its rules or the "
                      "file does not give them in full",
                      name)}) {}

bool is_other_side(std::size_t side) {
  return side == 4 || side == 6 || side == 8 || side == 10 || side == 12 || side == 16 ||
         side == 25;
}

bool looks_rounded(const Grid& grid) {
  std::string digits = grid.text();
  std::ranges::replace(digits, '.', '0');
  // A spreadsheet writes zeros after 15 digits; other programs write out the binary value.
  if (trimmed(digits, "0").size() <= 15) return true;
  return fmt::format("{:081.0f}", std::strtod(digits.c_str(), nullptr)) == digits;
}

}  // namespace kopi
