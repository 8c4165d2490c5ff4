#include "core/formats/json/json_grid.h"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {
namespace {

using JsonValues = std::vector<JsonValue>;

bool is_short_scalar(JsonValue value) {
  return value.is_scalar() && (value.raw().size() <= 4 ||
                               (value.is_string() && (value.text().size() <= 2 ||
                                                      (value.raw().size() <= 14 &&
                                                       symbols_of(value.text()).size() == 1))));
}

bool is_cell_object(JsonValue value) {
  if (!value.is_object() || value.raw().size() > 1024) return false;
  const JsonValues members = value.children();
  return std::ranges::any_of(members,
                             [](JsonValue member) {
                               return is_short_scalar(member) &&
                                      is_one_of(member.name(), {"value", "given", "digit", "cell"});
                             }) &&
         std::ranges::none_of(members,
                              [](JsonValue member) { return member.raw().size() > kCells; });
}

bool is_row_text(JsonValue value) {
  if (!value.is_string() || value.raw().size() > 40) return false;
  const std::string text = value.text();
  const auto cells = std::ranges::count_if(text, is_cell);
  return cells >= 4 && cells < 25 &&
         cells + 2 >= std::ranges::count_if(text, [](char c) { return !contains(" ,|", c); });
}

// Most of the values, so that one spoilt cell does not hide a grid.
template <typename Test>
bool mostly(const JsonValues& values, std::size_t least, Test test) {
  const std::size_t count = std::ranges::count_if(values, test);
  return values.size() >= least && count * 3 >= values.size() * 2;
}

bool is_json_cell(JsonValue value) {
  if (!value.is_array()) return is_short_scalar(value) || is_cell_object(value);
  if (value.raw().size() > 256) return false;
  const JsonValues candidates = value.children();
  return candidates.size() <= kSide && std::ranges::all_of(candidates, is_short_scalar);
}

bool is_json_row(JsonValue value) {
  if (!value.is_array()) return is_row_text(value);
  const JsonValues cells = value.children();
  // An array of nine is a row itself, and a shorter one a cell's candidates.
  return cells.size() <= 25 && mostly(cells, 4, [](JsonValue cell) {
           return (!cell.is_array() || cell.size() < kSide) && is_json_cell(cell);
         });
}

// [row, column, digit], or an object with such names.
std::optional<Triple> read_triple(JsonValue value) {
  if (value.is_scalar() || value.raw().size() > 256) return std::nullopt;
  Triple triple{-1, -1, -1};
  std::size_t position = 0;
  for (const JsonValue member : value.children()) {
    const std::string name = value.is_object() ? lowercase(member.name()) : "";
    const std::size_t index =
        value.is_array()                                                             ? position++
        : is_one_of(name, {"row", "r", "y", "i"})                                    ? 0
        : is_one_of(name, {"column", "col", "c", "x", "j"})                          ? 1
        : is_one_of(name, {"value", "val", "v", "digit", "d", "number", "num", "n"}) ? 2
                                                                                     : 3;
    const std::string text = member.text();
    // Any other field may tell a clue from a player's entry.
    if (index == 3 || text.size() != 1 || !is_digit(text[0])) return std::nullopt;
    triple[index] = text[0] - '0';
  }
  return *std::ranges::min_element(triple) < 0 ? std::nullopt : std::optional(triple);
}

std::optional<Grid> read_triples(const JsonValues& values) {
  std::vector<Triple> triples;
  for (const JsonValue value : values) {
    const std::optional<Triple> triple = read_triple(value);
    if (!triple) return std::nullopt;
    triples.push_back(*triple);
  }
  return grid_of_triples(triples);
}

bool has_variant_marks(std::string_view style) {
  return contains(style, "barred") || contains(style, "lessthan") ||
         contains(style, "greaterthan") || contains(style, "\"equal\"");
}

class JsonCells {
 public:
  JsonCells(const CellSpelling& spelling, std::size_t side) : spelling_(spelling), side_(side) {}

  void add_row(JsonValue row, std::size_t number) {
    std::size_t size = row.size();
    if (row.is_array()) {
      for (const JsonValue cell : size == side_ ? row.children() : JsonValues()) add_cell(cell);
    } else {
      const Symbols cells = row_cells(row.text());
      size = cells.size();
      if (size == side_) cells_ += cells;
    }
    if (size != side_)
      throw InputError(fmt::format("row {} has {} cells, expected {}", number, size, side_));
  }

  void add_cell(JsonValue cell) {
    if (cell.is_array()) throw InputError(std::string(kPencilMarks));
    cell.is_object() ? add_object(cell) : add_text(cell.text());
  }

  Clues finish() const {
    if (minus_one_ && zero_)
      throw InputError("both 0 and -1 occur; write digits as 1 to 9 and blanks as 0");
    const auto odd = std::ranges::find_if_not(cells_, is_classic_symbol);
    if (side_ == kSide && odd == cells_.end()) {
      Grid grid;
      std::ranges::transform(cells_, grid.cells.begin(),
                             [](Symbol s) { return s <= kSide ? s : 0; });
      return {grid, had_entries_};
    }
    if (const std::optional<AnyGrid> grid = grid_of_symbols(cells_)) return {*grid, had_entries_};
    if (side_ != kSide) throw InputError(why_not_cells(cells_.size()));
    const std::size_t cell = odd - cells_.begin();
    throw InputError(fmt::format("the cell in row {}, column {} is {}neither a digit nor a blank",
                                 cell / kSide + 1, cell % kSide + 1,
                                 odd_.empty() ? "" : excerpt(odd_) + ", which is "));
  }

 private:
  Symbols row_cells(std::string text) const {
    if (text.size() == side_) std::ranges::replace(text, ' ', '.');
    const std::vector<std::string_view> words = split_words(text, " ,|");
    Symbols cells;
    for (const std::string_view word : words)
      cells +=
          words.size() == side_ ? Symbols(1, symbol_of(word)) : symbols_of(with_plain_marks(word));
    return cells;
  }

  void add_text(const std::string& text) {
    minus_one_ |= text == "-1";
    zero_ |= text == "0";
    const Symbol symbol = symbol_of(text);
    const std::size_t position = spelling_.digits.find(symbol);
    cells_ += position != Symbols::npos                ? static_cast<Symbol>(position + 1)
              : text == spelling_.blank && symbol != 0 ? kBlank
                                                       : symbol;
    if (odd_.empty() && !is_classic_symbol(cells_.back())) odd_ = text;
  }

  // {"given": 5}, or {"value": 5} with a flag that tells a clue from a player's entry.
  void add_object(JsonValue cell) {
    std::string value;
    std::optional<bool> clue;
    bool unknown_flag = false;
    for (const JsonValue member : cell.children()) {
      std::string name = lowercase(member.name());
      if (name.starts_with("is")) name = trimmed(std::string_view(name).substr(2), "_");
      const bool flag = is_one_of(member.raw(), {"true", "false"});
      const bool set = !is_one_of(member.raw(), {"false", "0", "null"});
      if (is_one_of(name, {"value", "digit", "cell"}) ||
          (name == "given" && !flag && !cell.member("value"))) {
        value = member.text();
      } else if (is_one_of(name, {"given", "fixed", "clue", "locked", "readonly", "initial",
                                  "prefilled", "original"})) {
        clue = set;
      } else if (name == "editable") {
        clue = !set;
      } else if (name == "style") {
        refuse_variant_style(member.text());
      } else {
        unknown_flag |= flag;
      }
      refuse_misplaced(name, member);
    }
    if (unknown_flag && !clue)
      throw InputError(
          "the cells have flags of unknown meaning, so clues cannot be told from a player's "
          "entries");
    add_text(value);
    if (clue != false) return;
    const Symbol entry = std::exchange(cells_.back(), kBlank);
    had_entries_ |= entry != 0 && entry != kBlank;
  }

  // Cells are read in the order they come, so any that state their place must agree.
  void refuse_misplaced(std::string_view name, JsonValue member) {
    if (!is_one_of(name, {"row", "col", "column"})) return;
    const auto stated = static_cast<int>(parse_number(member.raw()).value_or(kCells) % 100);
    if (cells_.empty()) origin_ = std::min(stated, 1);
    if (std::cmp_not_equal(stated - origin_,
                           name == "row" ? cells_.size() / side_ : cells_.size() % side_)) {
      throw InputError("the cells are not in order; list them row by row");
    }
  }

  void refuse_variant_style(const std::string& style) const {
    if (has_variant_marks(style) || std::ranges::binary_search(spelling_.variant_styles, style))
      throw OtherVariant("marks between its cells");
  }

  const CellSpelling& spelling_;
  std::size_t side_;
  Symbols cells_;
  std::string odd_;  // The first that is no digit or blank.
  bool had_entries_ = false;
  int origin_ = 0;
  bool minus_one_ = false;
  bool zero_ = false;
};

Clues read_json_array(const JsonValues& values, const CellSpelling& spelling) {
  if (const std::optional<Grid> grid = read_triples(values)) return {*grid};
  const bool is_flat =
      values.size() > kMaxSide || (!values.empty() && side_of(values.size()) != 0 &&
                                   is_json_cell(values[0]) && !values[0].is_array());
  if (is_flat && side_of(values.size()) == 0)
    throw InputError(why_not_grid(std::string(values.size(), '.')));
  const std::size_t side = is_flat ? side_of(values.size()) : values.size();
  const bool has_nine_columns =
      !is_flat && side != 0 &&
      (values[0].is_array() ? values[0].size() : symbols_of(values[0].text()).size()) == kSide;
  if (side < kMinSide || (side != kSide && has_nine_columns))
    throw InputError(wrong_row_count(side));
  JsonCells cells(spelling, side);
  for (std::size_t i = 0; i < values.size(); ++i)
    is_flat ? cells.add_cell(values[i]) : cells.add_row(values[i], i + 1);
  return cells.finish();
}

// Letters and the cells of a small grid are told from other lists only by making a likely grid.
bool is_likely_array(JsonValue value, const JsonValues& values) {
  const bool is_flat = is_short_scalar(values[0]) && side_of(values.size()) != 0;
  const bool has_rows = values.size() <= kMaxSide && values[0].is_string() &&
                        values[0].raw().size() <= 4 * values.size() + 2;
  const std::optional<Clues> clues = is_flat || has_rows ? try_json_grid(value) : std::nullopt;
  return clues && is_likely(clues->grid);
}

// Four nested 4x4s have the shape of one with pencil marks, and sixteen flat ones that of a 16x16.
bool is_list_of_grids(JsonValue value, const JsonValues& values) {
  if (values.size() == kSide && values[0].size() == kSide) return false;
  if (!mostly(values, 1, [](JsonValue row) { return is_grid_shaped(row) && try_json_grid(row); }))
    return false;
  const std::optional<Clues> whole = try_json_grid(value);
  return !whole || !is_likely(whole->grid);
}

}  // namespace

bool is_grid_shaped(JsonValue value) {
  if (value.is_scalar())
    return value.raw().size() >= 7 && (holds_puzzle(value.text()) || clues_in_text(value.text()));
  if (!value.is_array()) return false;
  const std::size_t size = value.size();
  if (size < 4 || size > kCells * kSide) return false;
  const JsonValues values = value.children();
  if (read_triples(values)) return true;
  // Nine rows of larger numbers, such as the cells of each box, are a program's table.
  if (size == kSide && values[0].is_array()) {
    const std::string text = value.text();
    const std::vector<std::string_view> numbers = split_words(text, "[],");
    const auto large = [](std::string_view word) { return parse_number(word).value_or(0) > kSide; };
    if (numbers.size() == kCells && std::ranges::count_if(numbers, large) > kCells / 3)
      return false;
  }
  if (size <= 25) {
    // Rows of text must be as long as they are many, or a list of dates would pass.
    const bool even =
        !values[0].is_string() || size >= kSide - 1 || values[0].text().size() == size;
    return even && mostly(values, 4, is_json_row) ? !is_list_of_grids(value, values)
                                                  : is_likely_array(value, values);
  }
  // Other lists of small numbers, such as ratings, come in any length.
  const bool grid_length = size >= kCells - kSide && size <= kCells + kSide;
  return (grid_length && mostly(values, size,
                                [](JsonValue cell) {
                                  return cell.is_scalar()
                                             ? cell.raw() == "-1" || read_one_cell(cell.text())
                                             : is_json_cell(cell);
                                })) ||
         is_likely_array(value, values);
}

Clues read_json_grid(JsonValue value, const CellSpelling& spelling) {
  if (value.is_array()) return read_json_array(value.children(), spelling);
  if (value.is_object()) throw InputError("expected a grid, found an object that holds none");
  const std::string text = value.is_null() ? "" : value.text();
  const std::optional<Clues> clues = value.is_null() ? std::nullopt : try_json_grid(value);
  return clues ? *clues : read_unlikely_value(text);
}

std::optional<Clues> try_json_grid(JsonValue value) {
  if (value.is_scalar()) {
    const std::string text = value.text();
    const std::optional<Clues> clues = read_grid_value(text);
    return clues ? clues : clues_in_text(text);
  }
  try {
    return read_json_grid(value);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void refuse_entry_flags(JsonValue value, const AnyGrid& grid) {
  if (!value.is_array()) return;
  const std::string text = value.text();
  const std::vector<std::string_view> flags = split_words(text, "[],");
  const auto is_flag = [](std::string_view word) { return word == "true" || word == "false"; };
  if (flags.size() != grid.cells().size() || !std::ranges::all_of(flags, is_flag)) return;
  std::size_t agreeing = 0;
  for (std::size_t cell = 0; cell < flags.size(); ++cell)
    agreeing += (flags[cell] == "true") == (grid.cells()[cell] != 0) ? 1 : 0;
  if (agreeing != 0 && agreeing != flags.size()) {
    throw InputError(
        "a field flags only some of the digits, so the rest may be a player's; give the clues "
        "alone");
  }
}

bool has_cages(JsonValue record) {
  return record.is_object() && std::ranges::any_of(record.children(), [](JsonValue member) {
           return member.is_array() && member.size() != 0 &&
                  role_of(member.name()) == Role::kRule && rules_named_in(member.name()).cages;
         });
}

bool is_ipuz(JsonValue record) {
  if (!contains(record.raw(), "ipuz.org")) return false;
  const std::optional<JsonValue> kind = record.member("kind");
  const std::optional<JsonValue> version = record.member("version");
  return (kind && contains(kind->raw(), "ipuz.org")) ||
         (version && contains(version->raw(), "ipuz.org"));
}

CellSpelling check_ipuz(JsonValue record, StatedRules& rules) {
  rules.is_ipuz = rules.has_type = true;
  if (const std::optional<JsonValue> kinds = record.member("kind")) {
    for (const JsonValue kind : kinds->is_array() ? kinds->children() : JsonValues{*kinds}) {
      const std::string text = kind.text();
      const std::string_view name = std::string_view(text).substr(0, text.find('#'));
      const std::string_view last = name.substr(name.rfind('/') + 1);
      rules.named = rules_named_in(last, rules.named);
      if (!contains(name, "ipuz.org") || is_one_of(last, {"sudoku", "wordoku"}) ||
          rules_named_in(last) != NamedRules())
        continue;
      if (contains(name, "/sudoku/")) throw OtherVariant(excerpt(last));
      throw InputError(fmt::format("the ipuz kind is {}, which is no Sudoku", excerpt(last)));
    }
  }
  const std::optional<JsonValue> boxes = record.member("boxes");
  rules.named.regions |= boxes && boxes->raw() == "false";
  CellSpelling spelling;
  if (const std::optional<JsonValue> styles = record.member("styles");
      styles && styles->is_object()) {
    for (const JsonValue style : styles->children()) {
      if (has_variant_marks(style.raw())) spelling.variant_styles.push_back(style.name());
    }
    std::sort(spelling.variant_styles.begin(), spelling.variant_styles.end());
  }
  if (const std::optional<JsonValue> blank = record.member("empty")) spelling.blank = blank->text();
  if (const std::optional<JsonValue> charset = record.member("charset")) {
    const Symbols digits = symbols_of(charset->text());
    const std::optional<JsonValue> puzzle = record.member("puzzle");
    if (puzzle && puzzle->size() >= kMinSide && puzzle->size() < kMaxSide &&
        digits.size() != puzzle->size())
      throw InputError(fmt::format("the ipuz charset has {} characters, but the puzzle has {} rows",
                                   digits.size(), puzzle->size()));
    if (std::ranges::none_of(digits, [](Symbol symbol) { return symbol <= kMaxSide; }))
      spelling.digits = digits;
  }
  return spelling;
}

}  // namespace kopi
