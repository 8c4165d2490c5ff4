#include "core/formats/parse/cells.h"

#include <array>
#include <bitset>
#include <utility>

#include "core/text/text.h"

namespace kopi {
namespace {

std::optional<Clues> read_ascii_cells(std::string_view word) {
  Clues clues;
  int count = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const bool placed = word[at] == '+' && at + 1 < word.size() && cell_digit(word[at + 1]) != 0;
    if (count == kCells || (!placed && !is_cell(word[at]))) return std::nullopt;
    clues.grid.cells[count++] = cell_digit(word[at]);
    clues.had_entries |= placed;
    if (placed) ++at;
  }
  return count == kCells ? std::optional(clues) : std::nullopt;
}

// A rare mark passes for a blank only where it is the sole one and the result is a Sudoku.
std::optional<Clues> read_with_rare_blank(std::string_view word) {
  const std::size_t first = word.find_first_not_of("123456789");
  if (word.size() != kCells || first == word.npos || !contains("?oO@ ", word[first])) return {};
  Clues clues;
  for (int cell = 0; cell < kCells; ++cell) {
    clues.grid.cells[cell] = cell_digit(word[cell]);
    if (clues.grid.cells[cell] == 0 && word[cell] != word[first]) return std::nullopt;
  }
  const bool likely = clues.grid.clues() <= kCells - kSide && obeys_rules(clues.grid);
  return likely ? std::optional(clues) : std::nullopt;
}

// Groups must be even, or 80 cells and a one-digit rating would add up to a grid.
std::optional<Clues> read_groups(std::string_view text) {
  std::vector<std::string_view> groups;
  for (const std::string_view line : split_words(text, "\r\n")) {
    const bool rule = line.find_first_not_of("-+=|* ") == line.npos && line.size() != kSide &&
                      contains(line, "--");
    if (rule) continue;
    for (const std::string_view group : split_words(line, " \t|,;/[]()'\"=")) {
      groups.push_back(group);
    }
  }
  if (groups.empty() || !have_one_width(groups)) return std::nullopt;
  std::string cells;
  for (const std::string_view group : groups) cells += group;
  return read_cells(cells);
}

std::optional<Clues> read_link(std::string_view link) {
  std::optional<Clues> found;
  for (const std::string_view word : puzzle_words(link)) {
    const std::optional<Clues> clues = read_cells(word);
    if (clues && found) return std::nullopt;
    if (clues) found = clues;
  }
  return found;
}

// "3x3:6c4_5": a letter is that many blanks, and "_" parts two digits.
std::optional<Clues> read_solo_id(std::string_view text) {
  const std::size_t start = text.find("3x3:");
  if (start == text.npos) return std::nullopt;
  std::string cells;
  for (const char c : text.substr(start + 4, text.find_first_of(" \t\"'", start) - start - 4)) {
    if (c >= 'a' && c <= 'z') {
      cells.append(c - 'a' + 1, '.');
    } else if (c != '_') {
      cells += c;
    }
  }
  return cells.size() == kCells ? read_ascii_cells(cells) : std::nullopt;
}

}  // namespace

std::optional<Clues> read_cells(std::string_view word) {
  if (word.size() < kCells / 3 || word.size() > 3 * kCells) return std::nullopt;
  if (Clues clues; word.size() == kCells && read_plain_cells(word.data(), clues.grid)) return clues;
  if (auto clues = read_ascii_cells(with_plain_marks(word))) return clues;
  return read_with_rare_blank(word);
}

std::optional<Clues> read_grid_value(std::string_view value) {
  constexpr std::size_t kLongestLayout = 4096;
  if (value.size() < kCells / 3 || value.size() > kLongestLayout) return std::nullopt;
  if (auto clues = read_cells(value)) return clues;
  if (auto clues = read_solo_id(value)) return clues;
  const std::string text = with_plain_marks(with_plain_spaces(value));
  return contains(text, "://") ? read_link(text) : read_groups(text);
}

std::optional<std::uint8_t> read_one_cell(std::string_view value) {
  if (value.size() == 1 && is_cell(value[0])) return cell_digit(value[0]);
  if (value.size() > 24) return std::nullopt;
  const std::string plain = with_plain_marks(with_plain_spaces(value));
  std::string_view text = trimmed(plain);
  if (text.size() > 2 && is_digit(text[0]) && contains(".,eE", text[1])) {
    const std::string rest = lowercase(trimmed(text.substr(1), "0"));
    if (is_one_of(trimmed(rest, ".,0"), {"", "e", "e+"}) && text.ends_with('0') &&
        !contains(text, "..") && (text.size() <= 4 || contains(rest, 'e')))
      text = text.substr(0, 1);
  }
  if (text.size() == 1 && is_cell(text[0])) return cell_digit(text[0]);
  if (is_one_of(lowercase(text), {"", "null", "nan", "na", "none", "nil", "~", "-1"})) return 0;
  return std::nullopt;
}

std::optional<std::vector<Grid>> split_counted_run(std::string_view run) {
  const std::size_t digits = run.size() % kCells;
  if (run.size() < kCells || parse_number(run.substr(0, digits)) != run.size() / kCells ||
      run.find_first_not_of(".0123456789") != run.npos) {
    return std::nullopt;
  }
  std::vector<Grid> grids;
  for (std::size_t at = digits; at < run.size(); at += kCells) {
    grids.push_back(Grid::parse(run.substr(at, kCells)));
  }
  return grids;
}

std::string with_plain_marks(std::string_view text) {
  using Mark = std::pair<std::string_view, std::string_view>;
  static constexpr Mark kMarks[] = {{"·", "."}, {"•", "."},  {"∙", "."},   {"⋅", "."},
                                    {"□", "."}, {"．", "."}, {"…", "..."}, {"–", "-"},
                                    {"—", "-"}, {"−", "-"},  {"│", "|"},   {"┃", "|"},
                                    {"║", "|"}, {"┆", "|"},  {"┊", "|"},   {"¦", "|"}};
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const auto* mark = is_ascii(text[0])
                           ? std::end(kMarks)
                           : std::find_if(std::begin(kMarks), std::end(kMarks),
                                          [&](const Mark& m) { return text.starts_with(m.first); });
    const std::string_view three = text.substr(0, 3);
    std::size_t length = three.size();
    if (mark != std::end(kMarks)) {
      result += mark->second;
      length = mark->first.size();
    } else if (three >= "─" && three <= "╿") {
      result += '+';
    } else if (three.size() == 3 && three >= "０" && three <= "９") {
      result += static_cast<char>('0' + (three[2] & 0x0F));
    } else {
      result += text[0];
      length = 1;
    }
    text.remove_prefix(length);
  }
  return result;
}

std::vector<std::string_view> puzzle_words(std::string_view text) {
  // Outside a link, a question mark may be a blank.
  constexpr std::string_view kSeparators = "? \t\r\n,;|:=&\"'`()[]{}<>/\\#";
  return split_words(text, kSeparators.substr(contains(text, "://") ? 0 : 1));
}

bool have_one_width(std::span<const std::string_view> words) {
  return std::ranges::all_of(words,
                             [&](std::string_view word) { return word.size() == words[0].size(); });
}

std::optional<Grid> grid_of_triples(std::span<const Triple> triples) {
  const auto has = [&](int number) {
    return std::ranges::any_of(triples,
                               [&](const Triple& t) { return t[0] == number || t[1] == number; });
  };
  if (has(0) == has(kSide)) return std::nullopt;
  const int origin = has(0) ? 0 : 1;
  Grid grid;
  std::bitset<kCells> seen;
  for (const auto& [row, column, digit] : triples) {
    const int cell = (row - origin) * kSide + column - origin;
    // Short of all 81 cells, a 0 would mean that the digits too count from 0.
    if (seen[cell] || (digit == 0 && triples.size() != kCells)) return std::nullopt;
    seen[cell] = true;
    grid.cells[cell] = digit;
  }
  return is_well_clued(grid) && obeys_rules(grid) ? std::optional(grid) : std::nullopt;
}

bool is_mask(const Grid& grid) {
  return *std::ranges::max_element(grid.cells) == 1 && is_well_clued(grid) && !is_full(grid);
}

Grid masked(const Grid& solution, const Grid& mask, std::string_view name) {
  const std::string lower = lowercase(name);
  const auto says = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(lower, word); });
  };
  const bool blanks =
      says({"blank", "empty", "hid", "hole", "remov", "missing", "unknown", "editable"});
  if (!blanks && !says({"clue", "given", "hint", "known", "fixed", "shown", "visible"}) &&
      mask.clues() > kCells / 2) {
    throw InputError(
        "a 1 in the mask may mean a clue or a blank; name its column clue_mask or blank_mask");
  }
  Grid puzzle = solution;
  for (int cell = 0; cell < kCells; ++cell) {
    if ((mask.cells[cell] == 1) == blanks) puzzle.cells[cell] = 0;
  }
  return puzzle;
}

}  // namespace kopi
