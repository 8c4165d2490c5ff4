#include "core/formats/parse/cells.h"

#include <array>
#include <bitset>
#include <utility>

#include "core/formats/json/fpuzzles.h"
#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/solo_id.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kShortestCode = 11;
constexpr std::size_t kLongestLayout = 4096;

std::optional<Clues> read_ascii_cells(std::string_view word) {
  Grid grid;
  bool had_entries = false;
  int count = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const bool placed = word[at] == '+' && at + 1 < word.size() && cell_digit(word[at + 1]) != 0;
    if (count == kCells || (!placed && !is_cell(word[at]))) return std::nullopt;
    grid.cells[count++] = cell_digit(word[at]);
    had_entries |= placed;
    if (placed) ++at;
  }
  return count == kCells ? std::optional(Clues{grid, had_entries}) : std::nullopt;
}

// A rare mark passes for a blank only where it is the sole one and the result is a Sudoku.
std::optional<Clues> read_with_rare_blank(std::string_view word) {
  const std::size_t first = word.find_first_not_of("123456789");
  if (word.size() != kCells || first == word.npos || !contains("?oO@ ", word[first])) return {};
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) {
    grid.cells[cell] = cell_digit(word[cell]);
    if (grid.cells[cell] == 0 && word[cell] != word[first]) return std::nullopt;
  }
  const bool likely = grid.clues() <= kCells - kSide && obeys_rules(grid);
  return likely ? std::optional(Clues{grid}) : std::nullopt;
}

std::vector<std::string_view> groups_of(std::string_view text) {
  std::vector<std::string_view> groups;
  for (const std::string_view line : split_words(text, "\r\n")) {
    const bool rule = line.find_first_not_of("-+=|* ") == line.npos && line.size() != kSide &&
                      contains(line, "--");
    if (rule) continue;
    for (const std::string_view group : split_words(line, " \t|,;/[]()'\"=")) {
      groups.push_back(group);
    }
  }
  return groups;
}

// Groups must be even, or 80 cells and a one-digit rating would add up to a grid.
std::optional<Clues> read_groups(std::string_view text) {
  const std::vector<std::string_view> groups = groups_of(text);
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

// A quick test, as every field of a table comes here.
bool may_be_square(std::string_view value) {
  if (Grid grid; value.size() == kCells && read_plain_cells(value.data(), grid)) return false;
  std::size_t characters = 0, words = 0;
  bool in_word = false;
  for (const char c : value) {
    if (!is_ascii(c) || c == '\n') return true;
    const bool inside = is_cell(c) || is_letter(c) || !contains(" \t\r|,;/[]()'\"=", c);
    characters += inside ? 1 : 0;
    words += inside && !in_word ? 1 : 0;
    in_word = inside;
  }
  return side_of(characters) != 0 || side_of(words) != 0;
}

std::string_view find_notation(std::string_view text) {
  constexpr std::string_view kAround = " \t\r\n,;|\"'`()[]<>?&#";
  for (std::size_t slash = 0; (slash = text.find('/', slash + 1)) != text.npos;) {
    std::size_t start = slash;
    while (start != 0 && (is_cell(text[start - 1]) || is_letter(text[start - 1]))) --start;
    if (slash - start < kFewestCells) continue;
    const std::string_view rule = text.substr(slash, 20);
    if (!starts_with_rule(rule) && rules_named_in(rule.substr(0, rule.find(' '))).unknown.empty())
      continue;
    const std::string_view word = text.substr(start, text.find_first_of(kAround, slash) - start);
    if (looks_like_board(word)) return word;
  }
  return {};
}

}  // namespace

std::optional<Clues> read_cells(std::string_view word) {
  if (word.size() < kCells / 3 || word.size() > 3 * kCells) return std::nullopt;
  if (Grid grid; word.size() == kCells && read_plain_cells(word.data(), grid)) return Clues{grid};
  if (auto clues = read_ascii_cells(with_plain_marks(word))) return clues;
  return read_with_rare_blank(word);
}

std::optional<Clues> read_other_cells(std::string_view value, bool is_meant) {
  if (value.size() < kFewestCells || value.size() > kLongestLayout || !may_be_square(value))
    return std::nullopt;
  const std::string text = with_plain_marks(with_plain_spaces(value));
  const std::vector<std::string_view> groups = groups_of(text);
  Symbols cells;
  for (const std::string_view group : groups) {
    cells += side_of(groups.size()) != 0 ? Symbols(1, symbol_of(group)) : symbols_of(group);
  }
  if (side_of(cells.size()) == 0 || cells.size() % groups.size() != 0) return std::nullopt;
  const bool digits = std::ranges::all_of(cells, is_classic_symbol);
  // The other readers of 81 digits have their reasons to refuse them.
  if (digits && cells.size() == kCells && text.find_first_of("123456789") != text.npos)
    return std::nullopt;
  const bool is_bare = is_meant && groups.size() == 1 && cells.size() != kCells;
  const std::optional<AnyGrid> grid = grid_of_symbols(cells);
  if (!grid || !(is_likely(*grid) || (is_bare && region_map(grid->cells()).empty())))
    return std::nullopt;
  return Clues{*grid, false, digits && cells.size() != kCells ? Form::kDigits : Form::kCellsAlone};
}

bool starts_with_rule(std::string_view text) {
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  const std::string_view name = text.substr(0, end);
  return end < text.size() && text[end] == '='
             ? is_one_of(name, {"/boxes", "/regions", "/extra", "/cage"})
             : is_one_of(name, {"/diagonal", "/windows"});
}

std::string_view find_coded_puzzle(std::string_view text) {
  for (const auto find : {find_packed_fpuzzles, find_notation, find_solo_id}) {
    if (const std::string_view code = find(text); !code.empty()) return code;
  }
  return {};
}

Clues read_coded_puzzle(std::string_view code, MetadataBuilder& about) {
  if (code.starts_with("N4I") && !looks_like_board(code))
    return {read_packed_fpuzzles(code, about), false, Form::kComplete};
  if (const NamedRules named = rules_named_in(code.substr(std::min(code.find('/'), code.size())));
      !named.unknown.empty())
    throw OtherVariant(named.unknown);
  return {contains(code, '/') ? parse_board(code) : read_solo_id(code), false, Form::kComplete};
}

std::optional<Clues> read_grid_value(std::string_view value) {
  if (value.size() < kShortestCode) return std::nullopt;
  if (auto clues = read_cells(value)) return clues;
  if (const std::string_view code = find_coded_puzzle(value); !code.empty()) {
    try {
      MetadataBuilder unheard;
      return read_coded_puzzle(code, unheard);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  if (value.size() >= kCells / 3 && value.size() <= kLongestLayout) {
    const std::string text = with_plain_marks(with_plain_spaces(value));
    if (contains(text, "://")) return read_link(text);
    if (auto clues = read_groups(text)) return clues;
  }
  return read_other_cells(value);
}

Clues read_unlikely_value(std::string_view value) {
  MetadataBuilder unheard;
  if (const std::string_view code = find_coded_puzzle(value); !code.empty())
    return read_coded_puzzle(code, unheard);
  if (auto clues = read_other_cells(value, true)) return *clues;
  throw InputError(why_not_grid(value));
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

bool lines_differ(const AnyGrid& grid) {
  const int side = grid.side();
  std::array<std::uint32_t, kMaxSide> rows{}, columns{};
  for (int cell = 0; cell < side * side; ++cell) {
    const std::uint32_t digit = 1U << grid.cells()[cell] & ~1U;
    if (((rows[cell / side] | columns[cell % side]) & digit) != 0) return false;
    rows[cell / side] |= digit;
    columns[cell % side] |= digit;
  }
  return true;
}

bool obeys_rules(const AnyGrid& grid) {
  return grid.classic() != nullptr ? obeys_rules(*grid.classic()) : lines_differ(grid);
}

bool solves(const AnyGrid& solution, const AnyGrid& puzzle) {
  if (solution.classic() != nullptr && puzzle.classic() != nullptr)
    return solves(*solution.classic(), *puzzle.classic());
  const auto fits = [](int clue, int digit) { return clue == 0 || clue == digit; };
  return std::ranges::equal(puzzle.cells(), solution.cells(), fits) && is_full(solution) &&
         !is_full(puzzle) && lines_differ(solution);
}

bool is_mask(const AnyGrid& grid) {
  return grid.classic() != nullptr && std::ranges::max(grid.cells()) == 1 && is_well_clued(grid) &&
         !is_full(grid);
}

Grid masked(const AnyGrid& solution, const AnyGrid& mask, std::string_view name) {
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
  Grid puzzle = solution.require_classic();
  for (int cell = 0; cell < kCells; ++cell) {
    if ((mask.cells()[cell] == 1) == blanks) puzzle.cells[cell] = 0;
  }
  return puzzle;
}

}  // namespace kopi
