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
  return value.is_scalar() &&
         (value.raw().size() <= 4 || (value.is_string() && value.text().size() <= 2));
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
  explicit JsonCells(const CellSpelling& spelling) : spelling_(spelling) {}

  void add_row(JsonValue row, std::size_t number) {
    const int before = count_;
    std::size_t size = 0;
    if (row.is_array()) {
      size = row.size();
      for (const JsonValue cell : size == kSide ? row.children() : JsonValues()) add_cell(cell);
    } else {
      std::string text = row.text();
      if (text.size() != kSide) std::erase_if(text, [](char c) { return contains(" ,|", c); });
      size = text.size();
      for (std::size_t i = 0; size == kSide && i < size; ++i) add_text(text.substr(i, 1));
    }
    if (count_ != before + kSide)
      throw InputError(fmt::format("row {} has {} cells, expected 9", number, size));
  }

  void add_cell(JsonValue cell) {
    if (cell.is_array()) throw InputError(std::string(kPencilMarks));
    cell.is_object() ? add_object(cell) : add_text(cell.text());
  }

  Clues finish() const {
    if (minus_one_ && zero_)
      throw InputError("both 0 and -1 occur; write digits as 1 to 9 and blanks as 0");
    return clues_;
  }

 private:
  void add_text(const std::string& text) {
    minus_one_ |= text == "-1";
    zero_ |= text == "0";
    std::optional<std::uint8_t> digit =
        text == "-1" || text == spelling_.blank ? 0 : read_one_cell(text);
    const std::size_t position = text.size() == 1 ? spelling_.digits.find(text[0]) : text.npos;
    if (position != text.npos) digit = position + 1;
    if (!digit) {
      throw InputError(
          fmt::format("the cell in row {}, column {} is {}, which is neither a digit nor a blank",
                      count_ / kSide + 1, count_ % kSide + 1, excerpt(text)));
    }
    clues_.grid.cells[count_++] = *digit;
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
    std::uint8_t& digit = clues_.grid.cells[count_ - 1];
    if (clue == false && std::exchange(digit, 0) != 0) clues_.had_entries = true;
  }

  // Cells are read in the order they come, so any that state their place must agree.
  void refuse_misplaced(std::string_view name, JsonValue member) {
    if (!is_one_of(name, {"row", "col", "column"})) return;
    const auto stated = static_cast<int>(parse_number(member.raw()).value_or(kCells) % 100);
    if (count_ == 0) origin_ = std::min(stated, 1);
    if (stated - origin_ != (name == "row" ? count_ / kSide : count_ % kSide)) {
      throw InputError("the cells are not in order; list them row by row");
    }
  }

  void refuse_variant_style(const std::string& style) const {
    if (has_variant_marks(style) || std::ranges::binary_search(spelling_.variant_styles, style))
      throw InputError(unsupported_variant("a variant with marks between its cells"));
  }

  const CellSpelling& spelling_;
  Clues clues_;
  int count_ = 0;
  int origin_ = 0;
  bool minus_one_ = false;
  bool zero_ = false;
};

Clues read_json_array(const JsonValues& values, const CellSpelling& spelling) {
  if (const std::optional<Grid> grid = read_triples(values)) return {*grid};
  JsonCells cells(spelling);
  if (values.size() > 25) {
    if (values.size() != kCells) throw InputError(why_not_grid(std::string(values.size(), '.')));
    for (const JsonValue cell : values) cells.add_cell(cell);
    return cells.finish();
  }
  if (values.size() != kSide) {
    const bool square =
        is_other_side(values.size()) &&
        (values[0].is_array() ? values[0].size() : values[0].text().size()) == values.size();
    throw InputError(square ? wrong_size(values.size()) : wrong_row_count(values.size()));
  }
  for (std::size_t row = 0; row < kSide; ++row) cells.add_row(values[row], row + 1);
  return cells.finish();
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
    return even && mostly(values, 4, is_json_row);
  }
  // Other lists of small numbers, such as ratings, come in any length.
  const bool grid_length = (size >= kCells - kSide && size <= kCells + kSide) || size == 256;
  return grid_length && mostly(values, size, [](JsonValue cell) {
           return cell.is_scalar() ? cell.raw() == "-1" || read_one_cell(cell.text())
                                   : is_json_cell(cell);
         });
}

Clues read_json_grid(JsonValue value, const CellSpelling& spelling) {
  if (value.is_array()) return read_json_array(value.children(), spelling);
  if (value.is_object()) throw InputError("expected a grid, found an object that holds none");
  const std::string text = value.is_null() ? "" : value.text();
  const std::optional<Clues> clues = value.is_null() ? std::nullopt : try_json_grid(value);
  if (!clues) throw InputError(why_not_grid(text));
  if (text.size() != kCells) refuse_variant_link(text);
  return *clues;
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

void refuse_entry_flags(JsonValue value, const Grid& grid) {
  if (!value.is_array()) return;
  const std::string text = value.text();
  const std::vector<std::string_view> flags = split_words(text, "[],");
  const auto is_flag = [](std::string_view word) { return word == "true" || word == "false"; };
  if (flags.size() != kCells || !std::ranges::all_of(flags, is_flag)) return;
  int agreeing = 0;
  for (int cell = 0; cell < kCells; ++cell)
    agreeing += (flags[cell] == "true") == (grid.cells[cell] != 0) ? 1 : 0;
  if (agreeing != 0 && agreeing != kCells) {
    throw InputError(
        "a field flags only some of the digits, so the rest may be a player's; give the clues "
        "alone");
  }
}

bool is_ipuz(JsonValue record) {
  if (!contains(record.raw(), "ipuz.org")) return false;
  const std::optional<JsonValue> kind = record.member("kind");
  const std::optional<JsonValue> version = record.member("version");
  return (kind && contains(kind->raw(), "ipuz.org")) ||
         (version && contains(version->raw(), "ipuz.org"));
}

CellSpelling check_ipuz(JsonValue record) {
  if (const std::optional<JsonValue> kinds = record.member("kind")) {
    for (const JsonValue kind : kinds->is_array() ? kinds->children() : JsonValues{*kinds}) {
      const std::string text = kind.text();
      const std::string_view name = std::string_view(text).substr(0, text.find('#'));
      if (contains(name, "ipuz.org")
              ? !name.ends_with("ipuz.org/sudoku") && !name.ends_with("/wordoku")
              : named_variant(name).has_value()) {
        throw InputError(unsupported_variant(
            fmt::format("the ipuz kind is {}", excerpt(name.substr(name.rfind('/') + 1)))));
      }
    }
  }
  if (const std::optional<JsonValue> boxes = record.member("boxes");
      boxes && boxes->raw() == "false") {
    throw InputError(unsupported_variant("a variant without boxes"));
  }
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
    const std::string digits = charset->text();
    if (digits.size() != kSide)
      throw InputError(is_other_side(digits.size())
                           ? wrong_size(digits.size())
                           : "the ipuz charset is not nine plain characters");
    if (digits.find_first_not_of(spelling.digits) != digits.npos) spelling.digits = digits;
  }
  return spelling;
}

}  // namespace kopi
