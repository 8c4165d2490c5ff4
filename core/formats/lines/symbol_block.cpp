#include "core/formats/lines/symbol_block.h"

#include <cstdint>
#include <iterator>
#include <set>
#include <span>
#include <string>

#include "core/formats/metadata/captions.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kWidestBlock = 64;
constexpr std::size_t kLongestRow = 8 * kWidestBlock;  // In bytes.

constexpr Symbol kFirstWord = 0xF0000;  // Of Unicode's private use.

// What makes a cell. A field, between bars or as in CSV, may be empty.
enum class CellsAre : std::uint8_t { kWords, kCharacters, kFields };

struct SymbolRow {
  Symbols cells;
  bool after_gap = false;
  bool has_plain_digits = false;
  std::size_t end = 0;  // As SymbolBlock's.
};

// BlockRun reads the digits 1 to 9 with any one blank mark, and knows more of their layouts.
bool is_left_to_classic(std::span<const SymbolRow> rows) {
  std::set<Symbol> others;
  for (const SymbolRow& row : rows)
    std::ranges::remove_copy_if(row.cells, std::inserter(others, others.end()), is_classic_symbol);
  return others.size() <= 1 && std::ranges::any_of(rows, &SymbolRow::has_plain_digits);
}

// A word of letters is a symbol too, by its place among the `names` that were met.
Symbol symbol_or_word(std::string_view cell, std::vector<std::string>& names) {
  const Symbol symbol = symbol_of(cell);
  const auto is_mark = [](char c) { return is_ascii(c) && !is_letter(c); };
  if (symbol != kNoSymbol || names.size() > kMaxSide || std::ranges::any_of(trimmed(cell), is_mark))
    return symbol;
  const std::string name = lowercase(trimmed(cell));
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  return kFirstWord + (std::ranges::find(names, name) - names.begin());
}

// Empty unless all are symbols.
Symbols row_symbols(std::string_view text, CellsAre cells_are, std::vector<std::string>& names) {
  std::vector<std::string_view> words;
  if (cells_are != CellsAre::kFields || text.starts_with('|')) {
    words = split_words(text, cells_are == CellsAre::kFields ? "|" : " \t|!:,;\"'[]{}()&\\");
  } else {
    for (std::size_t at = 0; at <= text.size(); at += words.back().size() + 1)
      words.push_back(text.substr(at, text.find_first_of(",;\t", at) - at));
  }
  Symbols cells;
  for (const std::string_view word : words) {
    cells += cells_are == CellsAre::kCharacters ? symbols_of(word)
                                                : Symbols(1, symbol_or_word(word, names));
    if (cells.size() > kWidestBlock || cells.find(kNoSymbol) != cells.npos) return {};
  }
  return cells;
}

// The first lines of `text` that are equally wide rows.
std::vector<SymbolRow> symbol_rows(std::string_view text, CellsAre cells_are) {
  std::vector<SymbolRow> rows;
  std::vector<std::string> names;
  bool has_dashes = false;  // As blanks.
  int frames = 0, gaps = 0;
  for (std::size_t at = 0, end = 0; at < text.size() && rows.size() <= kMaxSide && gaps < 4;
       at = end) {
    end = std::min(text.find_first_of("\r\n", at), text.size() - 1);
    end += text.substr(end).starts_with("\r\n") ? 2 : 1;
    if (end - at > kLongestRow) break;
    const std::string plain = with_plain_marks(
        with_plain_spaces(without_markup(without_quote_marks(text.substr(at, end - at)))));
    const std::string_view line = trimmed(plain, " \t\r\n>");
    Symbols cells = row_symbols(trimmed(plain, " \r\n>"), cells_are, names);
    const bool marks = line.find_first_not_of("-+=|:*~# ") == line.npos;
    const bool spaces = !cells.empty() && line.find_first_not_of("| ") == line.npos;
    const bool fits =
        rows.empty() ? cells.size() >= kMinSide : cells.size() == rows[0].cells.size();
    if (fits && (!marks || spaces || (has_dashes && cells == Symbols(cells.size(), kBlank)))) {
      has_dashes |= contains(line, '-');
      rows.push_back(
          {std::move(cells), gaps != 0, line.find_first_of("123456789") != line.npos, end});
      frames = gaps = 0;
    } else if (rows.empty() || line.find_first_not_of("-+=|:*~#._' ") != line.npos) {
      break;
    } else {
      // The frame after a gap opens the next grid.
      if (line.empty() ? frames <= 1 : ++frames == 1 && gaps == 0) rows.back().end = end;
      if (!line.empty() && gaps != 0) ++frames;
      ++gaps;
    }
  }
  // Words count in their order, as other symbols do.
  for (SymbolRow& row : rows) {
    for (Symbol& cell : row.cells) {
      if (cell - kFirstWord >= names.size()) continue;
      const std::string& own = names[cell - kFirstWord];
      cell = kFirstWord + std::ranges::count_if(names, [&](auto& name) { return name < own; });
    }
  }
  return rows;
}

std::vector<AnyGrid> grids_side_by_side(std::span<const SymbolRow> rows) {
  const std::size_t side = rows.size();
  if (side == kSide && is_left_to_classic(rows)) return {};
  const std::size_t band = std::ranges::find_if(rows, &SymbolRow::after_gap) - rows.begin();
  for (std::size_t row = 1; row < side; ++row) {
    if (side % band != 0 || rows[row].after_gap != (row % band == 0)) return {};
  }
  std::vector<AnyGrid> grids;
  for (std::size_t left = 0; left < rows[0].cells.size(); left += side) {
    Symbols cells;
    for (const SymbolRow& row : rows) cells += row.cells.substr(left, side);
    const std::optional<AnyGrid> grid = grid_of_symbols(cells);
    // Lines of prose that repeat are no map.
    const bool has_words = std::ranges::max(cells) >= kFirstWord;
    if (!grid || !(has_words ? is_likely(*grid) : is_grid_or_map(*grid))) return {};
    grids.push_back(*grid);
  }
  return grids.size() == 1 || std::ranges::any_of(grids, is_likely) ? grids
                                                                    : std::vector<AnyGrid>();
}

// A quick test for the lines that most files have: a whole 9x9, a frame, or a classic row.
bool starts_no_block(std::string_view line, std::string_view text) {
  std::size_t cells = 0, separators = 0, run = 0;
  bool is_plain = true;
  for (const char c : line) {
    const bool is_separator = c == ',' || c == ';' || c == '|' || c == '\t';
    run = is_cell(c) ? run + 1 : 0;
    if (run > kWidestBlock) return true;
    cells += run != 0 ? 1 : 0;
    separators += is_separator ? 1 : 0;
    is_plain &= run != 0 || is_separator || c == ' ';
  }
  if (line.find_first_not_of("-+= ") == line.npos) return true;
  const auto is_other = [](char c) { return !is_ascii(c) || (is_letter(c) && !is_cell(c)); };
  return is_plain && cells == kSide && separators < kSide &&
         std::ranges::none_of(text.substr(0, kSide * line.size()), is_other);
}

}  // namespace

SymbolBlock read_symbol_block(std::string_view text) {
  const std::string_view start = text.substr(0, kLongestRow);
  const std::string_view first =
      trimmed(start.substr(0, std::min(start.find('\n'), start.find('\r'))));
  if (starts_no_block(first, text)) return {};
  const bool has_gaps = first.find_first_of(" \t|") != first.npos;
  for (const CellsAre cells_are : {CellsAre::kWords, CellsAre::kCharacters, CellsAre::kFields}) {
    const std::vector<SymbolRow> rows = symbol_rows(text, cells_are);
    for (std::size_t side = std::min<std::size_t>(rows.size(), kMaxSide); side >= kMinSide;
         --side) {
      const std::size_t width = rows[0].cells.size();
      if (width != side && (width % side != 0 || !has_gaps)) continue;
      std::vector<AnyGrid> grids = grids_side_by_side(std::span(rows).first(side));
      if (!grids.empty()) return {std::move(grids), rows[side - 1].end};
    }
  }
  return {};
}

}  // namespace kopi
