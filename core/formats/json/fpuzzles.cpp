#include "core/formats/json/fpuzzles.h"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <bit>
#include <string>
#include <vector>

#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::string_view kPackedCharacters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-%=";

// Base 64 in either alphabet, which a link may have escaped.
std::vector<bool> packed_bits(std::string_view text) {
  std::vector<bool> bits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::size_t value = std::min<std::size_t>(kPackedCharacters.find(text[at]), 63);
    if (text[at] == '%') {
      value = lowercase(text.substr(at, 3)) == "%2f" ? 63 : 62;
      at += 2;
    }
    for (int bit = 5; bit >= 0; --bit) bits.push_back((value >> bit & 1) != 0);
  }
  return bits;
}

// The LZW of the lz-string library. Codes 0 and 1 bring a new character of 8 or 16 bits, and 2
// ends.
std::string unpacked_lz_string(std::string_view packed) {
  constexpr std::size_t kMostUnpacked = 1 << 20;
  const std::vector<bool> bits = packed_bits(packed);
  std::size_t at = 0;
  const auto take = [&](std::size_t width) {
    if (at + width > bits.size()) throw InputError("the link is cut short");
    std::size_t value = 0;
    for (std::size_t bit = 0; bit < width; ++bit) value |= bits[at++] ? 1U << bit : 0;
    return value;
  };
  std::vector<std::u16string> words(3);
  std::u16string text, last;
  for (std::size_t code = take(2); code != 2; code = take(std::bit_width(words.size()))) {
    if (code < 2) {
      words.emplace_back(1, static_cast<char16_t>(take(8 << code)));
      code = words.size() - 1;
    }
    if (code > words.size() || (code == words.size() && last.empty()) ||
        text.size() > kMostUnpacked)
      throw InputError("the link is damaged");
    const std::u16string word = code < words.size() ? words[code] : last + last[0];
    if (!last.empty()) words.push_back(last + word[0]);
    text += last = word;
  }
  std::string utf8;
  return icu::UnicodeString(text.data(), static_cast<int>(text.size())).toUTF8String(utf8);
}

// A cell names its region only where that is not its box.
Board fpuzzles_cells(JsonValue grid) {
  Symbols clues;
  std::vector<std::optional<JsonValue>> regions;
  const std::vector<JsonValue> rows = grid.children();
  for (const JsonValue row : rows) {
    if (row.size() != rows.size()) throw InputError("the rows of the grid differ from its size");
    for (const JsonValue cell : row.children()) {
      const auto value = cell.member("value"), given = cell.member("given");
      clues += value && given && given->raw() == "true" ? symbol_of(value->text()) : kBlank;
      regions.push_back(cell.member("region"));
      if (const auto marks = cell.member("givenPencilMarks"); marks && marks->size() != 0)
        throw OtherVariant("sukaku");
    }
  }
  const std::optional<AnyGrid> read = grid_of_symbols(clues);
  if (!read) throw InputError(why_not_cells(clues.size()));
  std::vector<std::uint8_t> labels = read->board().regions;
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    if (regions[cell]) labels[cell] = parse_number(regions[cell]->raw()).value_or(UINT8_MAX);
  }
  const std::string map = region_map(labels, true);
  if (map.empty() || std::ranges::count(labels, UINT8_MAX) != 0)
    throw OtherVariant("uneven regions");
  return with_parts(read->board(), map);
}

}  // namespace

bool is_fpuzzles(JsonValue record) {
  if (!record.is_object() || !contains(record.raw(), "\"size\"") || !record.member("size"))
    return false;
  const std::optional<JsonValue> grid = record.member("grid");
  if (!grid || !grid->is_array()) return false;
  // Other programs flag every cell, or none.
  const std::string text = grid->text();
  return text.starts_with("[[{") && (contains(text, "{}") || contains(text, "\"region\"") ||
                                     record.member("ruleset") || record.member("killercage"));
}

AnyGrid read_fpuzzles(JsonValue record, MetadataBuilder& about) {
  const std::optional<JsonValue> grid = record.member("grid");
  if (!grid) throw InputError("the link holds no grid");
  const Board board = fpuzzles_cells(*grid);
  StatedRules rules{.form = Form::kComplete};
  for (const JsonValue field : record.children()) {
    const std::string name = field.name();
    if (is_one_of(name, {"title", "author"}) && field.is_string()) about.add(name, field.text());
    if (name == "ruleset") rules.add_prose(field.text());
    const bool is_set = field.raw() == "true" || (field.is_array() && field.size() != 0);
    if (!is_set || is_one_of(name, {"grid", "solution", "highlightConflicts", "disabledlogic",
                                    "truecandidatesoptions"}))
      continue;
    if (is_one_of(name, {"killercage", "extraregion"})) {
      rules.shapes.emplace_back(name, field.text());
    } else if (is_one_of(name, {"diagonal+", "diagonal-"})) {
      CellGroup line;
      for (int row = 0; row < board.side; ++row)
        line.cells.push_back(row * board.side + (name.back() == '-' ? row : board.side - 1 - row));
      rules.parts += part_for(line);
    } else {
      throw OtherVariant(excerpt(name));
    }
  }
  return rules.applied_to(board, {});
}

std::string_view find_packed_fpuzzles(std::string_view text) {
  // Every packed JSON object starts so.
  const std::size_t start = text.find("N4I");
  const std::string_view before = text.substr(0, start);
  if (start == text.npos ||
      !(before.ends_with("load=") || before.ends_with("fpuzzles") || before.ends_with("fpuz")))
    return {};
  return text.substr(start, text.find_first_not_of(kPackedCharacters, start) - start);
}

AnyGrid read_packed_fpuzzles(std::string_view packed, MetadataBuilder& about) {
  const std::string text = unpacked_lz_string(packed);
  if (!is_json(text)) throw InputError("the link is damaged");
  JsonDocument document;
  document.load(text, 0, ReadLimits().json_depth);
  return read_fpuzzles(document.root(), about);
}

}  // namespace kopi
