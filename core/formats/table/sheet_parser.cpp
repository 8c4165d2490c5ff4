// A sheet with a cell of the grid in each of its cells.

#include <fmt/format.h>

#include <bit>
#include <bitset>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "core/formats/lines/block_row.h"
#include "core/formats/lines/text_survey.h"
#include "core/formats/metadata/captions.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/grid_sequence.h"
#include "core/formats/parse/parser.h"
#include "core/formats/parse/symbols.h"
#include "core/formats/table/rows.h"
#include "core/formats/table/sheet_placement.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr char kEmptySheetCell = ' ';
constexpr char kTextSheetCell = 't';
constexpr char kNumberSheetCell = 'n';
constexpr char kFormulaSheetCell = 'f';  // One that was never worked out.
constexpr std::size_t kWidestSheet = 64;
constexpr const char* kStartInDoubt =
    "empty rows or columns leave in doubt where the grid starts; remove those around it, or write "
    "0 in its blank cells";

// The rows of a workbook end at their last cell, but the sheet does not.
void widen(TableRow& row) {
  const std::size_t formatted =
      row.formatted >> (kWidestSheet - 1) == 0 ? std::bit_width(row.formatted) : 0;
  row.fields.resize(std::max<std::size_t>({row.fields.size(), formatted, kSide}));
}

// A character for each field: '0' to '9' for a cell, or one of the four above.
std::string sheet_cells(const TableRow& record) {
  std::string cells;
  for (const std::string& field : record.fields) {
    const std::optional<std::uint8_t> digit = read_one_cell(field);
    if (is_empty_field(field)) {
      cells += kEmptySheetCell;
    } else if (field == kUnworkedFormula) {
      cells += kFormulaSheetCell;
    } else {
      cells += digit                        ? static_cast<char>('0' + *digit)
               : all_digits(trimmed(field)) ? kNumberSheetCell
                                            : kTextSheetCell;
    }
  }
  // A wide sheet may have a label in front of each row.
  const std::string first = lowercase(trimmed(record.fields[0]));
  const bool label =
      first.size() == 1 || (first.starts_with('r') && first.size() < 6 && is_digit(first.back()));
  if (cells.size() > kSide && cells[0] == kTextSheetCell && label) cells[0] = kEmptySheetCell;
  return cells;
}

std::size_t count_digits(std::string_view cells) {
  return std::ranges::count_if(cells, is_digit);
}

// True if the nine `rows` have a Sudoku from column `left` on, with no number next to it.
bool frames_grid(std::span<const std::string> rows, std::size_t left) {
  Grid grid;
  for (int y = 0; y < kSide; ++y) {
    for (std::size_t x = left == 0 ? 0 : left - 1; x <= left + kSide && x < rows[y].size(); ++x) {
      const char cell = rows[y][x];
      const bool is_inside = x >= left && x < left + kSide;
      const bool is_word = cell == kTextSheetCell && left + kSide <= rows[y].size();
      if (cell != kEmptySheetCell && !(is_inside ? is_digit(cell) : is_word)) return false;
      if (is_inside) grid.at(y, static_cast<int>(x - left)) = cell_digit(cell);
    }
  }
  return is_well_clued(grid) && lines_differ(grid);
}

// The columns of a legend: a few that stand beside a grid, and have numbers nowhere else.
std::vector<std::size_t> legend_columns(const std::vector<TableRow>& head) {
  std::vector<std::string> rows(2);
  for (std::size_t i = 0; i < head.size(); ++i) {
    rows.resize(rows.size() +
                (i == 0 ? 0 : std::min<std::size_t>(head[i].line - head[i - 1].line - 1, 2)));
    rows.push_back(sheet_cells(head[i]).substr(0, kWidestSheet));
    // One or two letters may be a slip in a grid's edge.
    for (std::size_t x = 0; x < rows.back().size(); ++x) {
      if (rows.back()[x] == kTextSheetCell && trimmed(head[i].fields[x]).size() <= 2)
        rows.back()[x] = kNumberSheetCell;
    }
  }
  rows.resize(rows.size() + 2);
  std::bitset<kWidestSheet + kSide> of_grids;
  std::vector<bool> is_beside(rows.size());
  for (std::size_t top = 0; top + kSide <= rows.size(); ++top) {
    for (std::size_t left = 0; left + kSide - 2 <= rows[top + 2].size(); ++left) {
      if (!frames_grid(std::span(rows).subspan(top), left)) continue;
      of_grids |= decltype(of_grids)((1 << kSide) - 1) << left;
      std::fill_n(is_beside.begin() + top, kSide, true);
    }
  }
  std::set<std::size_t> legend;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      if (of_grids[x] || rows[y][x] == kEmptySheetCell) continue;
      if (is_beside[y]) legend.insert(x);
      if (legend.size() >= kMinSide || (!is_beside[y] && is_digit(rows[y][x]))) return {};
    }
  }
  return {legend.begin(), legend.end()};
}

bool is_sheet(std::vector<TableRow> head, char separator) {
  std::size_t fields = 0;
  std::size_t rows = 0;
  // A lone number above rows without empty cells counts blocks, and is theirs to check.
  bool counted = false;
  for (TableRow& record : head) {
    if (separator == 0) widen(record);
    fields += record.fields.size();
    counted |= rows == 0 && record.fields.size() == 1 && all_digits(trimmed(record.fields[0]));
    if (is_comment(record.fields[0])) continue;
    if (record.fields.size() > kWidestSheet || std::ranges::any_of(record.fields, holds_puzzle))
      return false;
    const std::string cells = sheet_cells(record);
    const bool plain = cells.find(kTextSheetCell) >= kSide;
    const bool wide = cells.size() >= kSide || cells.size() == 4 || cells.size() == 6;
    // Rows between bars are blocks, unless they have just nine cells and leave some empty.
    const bool fits =
        separator == '|' ? cells.size() == kSide && contains(cells, kEmptySheetCell) : wide;
    if (counted && !contains(cells, kEmptySheetCell)) continue;
    if (fits && plain && count_digits(cells) != 0) ++rows;
  }
  return rows >= 3 ||
         (rows != 0 && (fields >= kCells ||
                        (head.size() == rows && contains(sheet_cells(head[0]), kEmptySheetCell))));
}

bool has_empty_edge(const AnyGrid& grid) {
  const std::string cells = grid.text();
  bool left = true;
  for (int row = 0; row < kSide; ++row) left &= cells[row * kSide] == '.';
  return left || cells.find_first_not_of('.') >= kSide;
}

struct SheetRow {
  std::string cells;
  std::uint64_t line = 0;
  Span span;
  std::uint64_t formatted = 0;
  Symbols symbols;  // The same cells, for another side or other symbols. The rest are blanks.
  std::string inks;
};

bool is_used(const SheetRow& row) {
  return row.cells.find_first_not_of(" tf") != row.cells.npos;
}

// In a `lettered` sheet, any one character is a number too.
SheetRow sheet_row(const TableRow& record, bool lettered) {
  SheetRow row{sheet_cells(record), record.line, record.span, record.formatted};
  row.symbols.assign(row.cells.size(), kBlank);
  (row.inks = record.inks).resize(row.cells.size());
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const bool is_number = is_digit(row.cells[i]) || row.cells[i] == kNumberSheetCell;
    const Symbol symbol = is_number || lettered ? symbol_of(record.fields[i]) : kBlank;
    if (!is_number && (symbol == kNoSymbol || symbol == kBlank)) continue;
    row.symbols[i] = symbol;
    if (!is_number) row.cells[i] = kNumberSheetCell;
  }
  return row;
}

bool is_lettered(const std::vector<TableRow>& head) {
  // Labels keep to one column, and the names of columns to the first row.
  std::set<std::size_t> columns;
  int rows = 0;
  for (const TableRow& record : head) {
    const std::string cells = sheet_cells(record);
    if (!contains(cells, kTextSheetCell) || contains(sheet_row(record, true).cells, kTextSheetCell))
      continue;
    if (rows++ != 0) columns.insert({cells.find(kTextSheetCell), cells.rfind(kTextSheetCell)});
  }
  return columns.size() >= 2;
}

// Where the grids of one side lie in a section of a sheet.
struct SheetGrids {
  std::span<const SheetRow> rows;
  std::size_t side = kSide;
  bool is_classic = true;
  Placement down;
  Placement across;

  bool is(Placement::Outcome outcome) const {
    return down.outcome == outcome || across.outcome == outcome;
  }

  std::optional<AnyGrid> at(std::size_t top, std::size_t left) const {
    Grid grid;
    Symbols cells;
    for (std::size_t cell = 0; cell < side * side; ++cell) {
      const std::size_t y = top + cell / side, x = left + cell % side;
      if (is_classic) grid.cells[cell] = cell_digit(rows[y].cells[x]);
      if (!is_classic)
        cells += y < rows.size() && x < rows[y].symbols.size() ? rows[y].symbols[x] : kBlank;
    }
    return is_classic ? grid : grid_of_symbols(cells);
  }

  // A `margin` of empty rows and columns follows them.
  void place(std::size_t margin = 0) {
    std::size_t width = 0;
    for (const SheetRow& row : rows) width = std::max(width, row.cells.size());
    std::vector<bool> used_rows(rows.size() + margin), used_columns(width + margin);
    std::vector<bool> formatted_rows = used_rows, formatted_columns = used_columns;
    for (std::size_t y = 0; y < rows.size(); ++y) {
      const SheetRow& row = rows[y];
      used_rows[y] = is_used(row);
      formatted_rows[y] = std::cmp_greater_equal(std::popcount(row.formatted), side);
      for (std::size_t x = 0; x < std::min(row.cells.size(), kWidestSheet); ++x) {
        if (is_digit(row.cells[x]) || row.cells[x] == kNumberSheetCell) used_columns[x] = true;
        if (used_rows[y] && (row.formatted >> x & 1) != 0) formatted_columns[x] = true;
      }
    }
    down = place_grids(side, used_rows, formatted_rows);
    across = place_grids(side, used_columns, formatted_columns);
    if (is(Placement::Outcome::kNoFit)) return;
    place_by_solving(side, down, across, [this](auto top, auto left) { return at(top, left); });
  }

  bool are_likely() const {
    for (const std::size_t top : down.starts) {
      for (const std::size_t left : across.starts) {
        const std::optional<AnyGrid> grid = at(top, left);
        if (!grid || (grid->clues() != 0 && !is_grid_or_map(*grid))) return false;
      }
    }
    return !down.starts.empty() && !across.starts.empty();
  }
};

std::size_t count_symbols(std::span<const SheetRow> rows) {
  Symbols seen{kBlank, 0, 'x', 'X'};
  for (const SheetRow& row : rows) {
    for (const Symbol symbol : row.symbols) {
      if (seen.size() < kWidestSheet && seen.find(symbol) == seen.npos) seen += symbol;
    }
  }
  return seen.size() - 4;
}

bool has_numbers(std::span<const SheetRow> rows) {
  return std::ranges::any_of(rows, [](auto& row) { return contains(row.cells, kNumberSheetCell); });
}

// The number of symbols tells the side, though one may be missing and one may be 0.
std::optional<SheetGrids> find_other_grids(std::span<const SheetRow> rows, bool is_workbook) {
  const std::size_t count = count_symbols(rows);
  const bool has_room_for_nine =
      !is_workbook && rows.size() >= kSide && rows[0].cells.size() % (kSide + 1) == kSide;
  if (!has_numbers(rows) && (count == kSide || has_room_for_nine)) return std::nullopt;
  for (std::size_t side = std::max<std::size_t>(count, kMinSide);
       side <= std::min<std::size_t>(count + 2, kMaxSide); ++side) {
    if (side >= kSide && !has_numbers(rows)) break;
    SheetGrids grids{rows, side, false};
    // A workbook does not store the empty edge of its last grid.
    grids.place(is_workbook ? 3 : 0);
    if (!grids.is(Placement::Outcome::kNoFit) && grids.are_likely()) return grids;
  }
  return std::nullopt;
}

// The clues share one ink, and alone have one solution. A full grid stays, as it may be an answer.
AnyGrid without_entries(const AnyGrid& grid, std::string_view inks) {
  if (inks.find_first_not_of(inks[0]) == inks.npos || is_full(grid)) return grid;
  std::optional<AnyGrid> found;
  for (const char ink : std::set(inks.begin(), inks.end())) {
    Board board = grid.board();
    for (std::size_t cell = 0; cell < inks.size(); ++cell) {
      if (inks[cell] != ink) board.cells[cell] = 0;
    }
    if (AnyGrid clues(std::move(board)); is_well_clued(clues) && has_one_solution(clues)) {
      if (std::exchange(found, clues))
        throw InputError(
            "the digits of either colour or weight make a puzzle; give the clues alone");
    }
  }
  return found.value_or(grid);
}

class SheetParser final : public Parser {
 public:
  SheetParser(std::shared_ptr<RowSource> source, ParseOutput& output)
      : source_(std::move(source)),
        legend_(legend_columns(source_->head())),
        lettered_(is_lettered(source_->head())),
        output_(output),
        captions_(output),
        sequence_(output, GridSequence::Solutions::kUnlessBare) {}

  bool advance() override {
    ended_ = !source_->next(record_);
    if (ended_) {
      end_section();
      sequence_.finish();
      captions_.drop_caption();
      return false;
    }
    if (is_workbook()) widen(record_);
    if (record_.fields.size() > kSide) drop_legend();
    Row row = sheet_row(record_, lettered_);
    const std::string& cells = row.cells;
    const bool empty = cells.find_first_not_of(kEmptySheetCell) == cells.npos;
    const std::size_t numbers = count_digits(cells) + std::ranges::count(cells, kNumberSheetCell);
    const std::size_t text = cells.find(kTextSheetCell);
    const bool is_small_row =
        cells.size() >= kMinSide && (rows_.empty() || rows_[0].cells.size() == cells.size());
    if (empty && cells.size() < kSide - 1 && !is_small_row) {
      // An empty line between bands does not end a grid.
      if (rows_.size() >= rows_of_a_grid()) end_section();
    } else if (cells.size() == 1 || (numbers < 2 && text < kSide) ||
               (numbers == 0 && text != cells.npos && rows_.empty())) {
      read_caption();
    } else {
      add_row(std::move(row));
    }
    return true;
  }

  std::string render(const Grid& grid) const override {
    std::string text = "\n";
    for (int cell = 0; cell < kCells; ++cell) {
      if (grid.cells[cell] != 0) text += static_cast<char>('0' + grid.cells[cell]);
      text += cell % kSide == kSide - 1 ? '\n' : source_->separator();
    }
    return text + '\n';
  }

 private:
  using Row = SheetRow;

  bool is_workbook() const { return source_->separator() == 0; }

  // One less if the last may be empty.
  std::size_t rows_of_a_grid() const {
    if (rows_.empty()) return 1;
    const std::size_t width = rows_[0].cells.size();
    if (width < kSide) return width;
    return std::clamp<std::size_t>(has_numbers(rows_) ? count_symbols(rows_) : 0, kSide, kMaxSide) -
           1;
  }

  void drop_legend() {
    // Above a grid, the same columns may have its caption.
    const std::string cells = sheet_cells(record_);
    if (count_digits(cells) == 0 && !is_within_grid()) return;
    for (const std::size_t i : legend_) {
      if (i >= record_.fields.size() || is_empty_field(record_.fields[i])) continue;
      output_.attempt(record_.line, [&] { output_.pass_over(record_.fields[i], record_.line); });
      record_.fields[i].clear();
    }
  }

  bool is_within_grid() const {
    const auto last_gap = std::find_if_not(rows_.rbegin(), rows_.rend(), is_used);
    return (last_gap - rows_.rbegin()) % kSide != 0;
  }

  // Where the cells of a grid are each merged from several, leaves one row and column for each.
  void collapse_merged_cells() {
    const std::span<const MergedCell> all = source_->merged_cells();
    const auto first = std::ranges::lower_bound(all, rows_.front().line, {}, &MergedCell::line);
    const auto last = std::ranges::upper_bound(all, rows_.back().line, {}, &MergedCell::line);
    if (last - first < kSide) return;
    std::set<std::uint64_t> lines;
    std::set<std::size_t, std::greater<>> columns;
    for (const MergedCell& cell : std::span(first, last)) {
      for (std::uint64_t i = 1; i < cell.rows; ++i) lines.insert(cell.line + i);
      for (std::uint64_t i = 1; i < cell.columns; ++i) columns.insert(cell.column + i);
    }
    for (Row& row : rows_) {
      bool loses_digits = lines.contains(row.line) && is_used(row);
      for (const std::size_t column : columns) {
        if (column >= row.cells.size()) continue;
        loses_digits |= is_digit(row.cells[column]);
        row.cells.erase(column, 1);
        row.symbols.erase(column, 1);
        row.inks.erase(column, 1);
        const std::uint64_t before = (std::uint64_t{1} << column) - 1;
        row.formatted = (row.formatted & before) | (row.formatted >> 1 & ~before);
      }
      if (loses_digits)
        throw InputError(
            "cells are merged unevenly, or have pencil marks; give each digit one cell",
            {row.line});
    }
    std::erase_if(rows_, [&](const Row& row) { return lines.contains(row.line); });
    for (const std::size_t column : columns) {
      if (column < caption_cells_.size()) caption_cells_.erase(caption_cells_.begin() + column);
    }
  }

  void add_row(Row row) {
    const std::string& cells = row.cells;
    // Empty rows that were too narrow for this grid.
    if (!rows_.empty() && rows_[0].cells.size() < std::min<std::size_t>(cells.size(), kSide - 1) &&
        std::ranges::none_of(rows_, is_used))
      rows_.clear();
    constexpr std::size_t kMaxRows = 500'000;
    if (rows_.size() == kMaxRows || cells.size() > kWidestSheet) {
      throw LimitError(
          fmt::format(
              "the sheet is over the limit of {} columns, or of {} rows without an empty line",
              kWidestSheet, kMaxRows),
          {record_.line});
    }
    if (contains(cells, kTextSheetCell)) {
      output_.attempt(record_.line, [&] {
        for (std::size_t i = kSide; i < cells.size(); ++i) {
          if (cells[i] == kTextSheetCell) output_.pass_over(record_.fields[i], record_.line);
        }
      });
    }
    rows_.push_back(std::move(row));
  }

  void read_caption() {
    end_section();
    const std::string text = record_.text();
    if (is_comment(text)) {
      sequence_.note_rules(trimmed(text, "#/%; "));
      return output_.pass_over_comment(text, record_.line);
    }
    // Column names, as "A B C", caption nothing.
    if (record_.filled_fields() >= kSide && !holds_puzzle(text)) return;
    output_.attempt(record_.line, [&] {
      if (read_block_row(text).kind == BlockRow::Kind::kRow) {
        throw InputError("this row lacks the separators that the rest of the sheet has");
      }
      if (contains(text, '\0') || holds_puzzle(text)) output_.pass_over(text, record_.line);
      if (captions_.take_property(text)) return sequence_.note_rules(text);
      sequence_.heading(text);
      captions_.set_caption(text, record_.line);
      caption_begin_ = record_.span.begin;
      caption_cells_ = record_.fields;
    });
  }

  void end_section() {
    const auto used = std::ranges::find_if(rows_, is_used);
    // A grid of such formulas has no digit to show where it is.
    const auto unworked = std::ranges::find_if(rows_, [](const Row& row) {
      return std::ranges::count(row.cells, kFormulaSheetCell) >= kSide && !is_used(row);
    });
    if (unworked != rows_.end()) {
      output_.reject(InputError(kFormulasNotRun, {unworked->line}));
    } else if (used != rows_.end()) {
      output_.attempt(used->line, [this] { read_section(); });
    }
    rows_.clear();
    caption_begin_.reset();
    caption_cells_.clear();
  }

  void read_section() {
    collapse_merged_cells();
    std::optional<SheetGrids> grids = find_other_grids(rows_, is_workbook());
    if (!grids && read_rows_as_grids()) return;
    if (!grids) grids = place_classic_grids();
    const Placement& down = grids->down;
    if (grids->is(Placement::Outcome::kInDoubt)) {
      throw InputError(
          kStartInDoubt,
          {down.outcome == Placement::Outcome::kInDoubt ? rows_[down.trouble].line : 0});
    }
    for (std::size_t i = 0; i < down.starts.size(); ++i) {
      const std::size_t next =
          i + 1 < down.starts.size() ? down.starts[i + 1] : down.starts[i] + grids->side;
      const Row& top = rows_[down.starts[i]];
      const Span span{i == 0 ? caption_begin_.value_or(top.span.begin) : top.span.begin,
                      rows_[std::min(next, rows_.size()) - 1].span.end};
      output_.attempt(top.line, [&] { read_grids(*grids, down.starts[i], span); });
    }
  }

  // A small grid may have a column for each of its cells.
  bool read_rows_as_grids() {
    if (!std::ranges::all_of(rows_,
                             [](const Row& row) { return likely_grid(row.symbols).has_value(); }))
      return false;
    for (const Row& row : rows_)
      sequence_.add(
          {{likely_grid(row.symbols).value_or(Grid())}, row.line, row.span, nullptr, true});
    return true;
  }

  SheetGrids place_classic_grids() {
    drop_coordinates(check_rows());
    if (is_workbook()) add_margins();
    SheetGrids grids{rows_};
    grids.place();
    if (grids.down.outcome == Placement::Outcome::kNoFit) {
      const std::size_t end = rows_.rend() - std::find_if(rows_.rbegin(), rows_.rend(), is_used);
      const std::size_t rows = rows_.size() < kSide ? rows_.size() : end - grids.down.trouble;
      throw InputError(wrong_row_count(rows) +
                       (rows > kSide ? "; an empty row counts as one of blanks" : ""));
    }
    if (grids.across.outcome == Placement::Outcome::kNoFit)
      throw InputError(wrong_row_length(rows_[0].cells.size()));
    return grids;
  }

  // A workbook does not store the empty edge of its last grid. Grids that fill the sheet from its
  // corner, with one line between each two, are taken to have none.
  void add_margins() {
    const auto fills = [](std::size_t length) { return length % (kSide + 1) == kSide; };
    const std::size_t width = rows_[0].cells.size();

    if (!fills(rows_.size()) && ended_) {
      const Row last = rows_.back();
      for (int i = 1; i <= 3; ++i) rows_.push_back({"", last.line + i});
    }
    for (Row& row : rows_) row.cells.resize(fills(width) ? width : width + 3, kEmptySheetCell);
  }

  // Returns the width that all rows share.
  std::size_t check_rows() {
    std::size_t widest = 0;
    for (const Row& row : rows_) widest = std::max(widest, row.cells.size());
    for (Row& row : rows_)
      row.cells.resize(is_workbook() ? widest : row.cells.size(), kEmptySheetCell);
    const Row& first = *std::ranges::find_if(rows_, is_used);
    const std::size_t width = first.cells.size();
    const bool square = is_other_side(width) && rows_.size() == width;
    if (square && width < kSide) throw InputError(why_not_cells(width * width));
    for (const Row& row : rows_) {
      if (row.cells.size() != width) {
        const Row& odd = width < kSide || row.cells.size() == kSide ? first : row;
        throw InputError(fmt::format("row has {} cells, expected {}", odd.cells.size(),
                                     (&odd == &row ? first : row).cells.size()),
                         {odd.line});
      }
      if (contains(row.cells, kNumberSheetCell)) {
        throw InputError(square ? why_not_cells(width * width)
                                : "a cell holds several digits: a " + std::string(kPencilMarks),
                         {first.line});
      }
    }
    return width;
  }

  // Removes the column and row numbers that a spreadsheet or a data frame adds to one grid.
  void drop_coordinates(std::size_t width) {
    const bool header = is_one_of(trimmed(rows_[0].cells), {"012345678", "123456789"});
    if (header && rows_.size() == kSide + 1 && is_used(rows_.back())) {
      output_.notice({"text_passed_over", "a row of column numbers was passed over"},
                     rows_[0].line);
      caption_begin_ = caption_begin_.value_or(rows_[0].span.begin);
      rows_.erase(rows_.begin());
    }
    std::string first_column;
    for (const Row& row : rows_) first_column += row.cells[0];
    const bool beyond =
        std::ranges::any_of(rows_, [](const Row& row) { return is_digit(row.cells.back()); });
    if (width == kSide + 1 && (header || beyond) &&
        is_one_of(first_column, {"012345678", "123456789"})) {
      for (Row& row : rows_) row.cells[0] = kEmptySheetCell;
    }
  }

  void read_grids(const SheetGrids& grids, std::size_t top, Span span) {
    GridGroup group{{}, rows_[top].line, span};
    std::vector<std::string> titles;
    for (const std::size_t left : grids.across.starts) {
      const AnyGrid grid = grids.at(top, left).value_or(Grid());
      bool used = false;
      std::string inks;
      for (const Row& row : grids.rows.subspan(top, std::min(grids.side, rows_.size() - top))) {
        const std::size_t inked = inks.size() + grids.side;
        inks.append(row.inks, std::min(left, row.inks.size()), grids.side).resize(inked);
        for (std::size_t i = left; i < std::min(left + grids.side, row.cells.size()); ++i) {
          const char cell = row.cells[i];
          if (cell == kFormulaSheetCell) throw InputError(kFormulasNotRun, {row.line, i + 1});
          if (cell == kTextSheetCell)
            throw InputError("the cell is neither a digit nor a blank", {row.line, i + 1});
          used |= is_digit(cell) || cell == kNumberSheetCell;
        }
      }
      if (!used) continue;
      if (is_workbook() && grids.is_classic && !obeys_rules(grid) &&
          region_map(grid.cells()).empty() && has_empty_edge(grid))
        throw InputError(kStartInDoubt);
      group.grids.push_back(without_entries(grid, inks));
      if (group.grids.back() != grid) output_.notice(kEntriesLeftOut, group.line);
      TableRow above;
      for (std::size_t i = left; i < std::min(left + grids.side, caption_cells_.size()); ++i)
        above.fields.push_back(caption_cells_[i]);
      if (above.filled_fields() != 0) titles.push_back(above.text());
    }
    if (group.grids.empty()) return;
    group.about = captions_.describe_block(group.line);
    caption_cells_.clear();
    // Grids side by side may each have a caption of their own.
    if (titles.size() == group.grids.size() && titles.size() > 1 && group.about &&
        group.about->title)
      group.titles = std::move(titles);
    sequence_.add(std::move(group));
  }

  std::shared_ptr<RowSource> source_;
  std::vector<std::size_t> legend_;
  bool lettered_;
  ParseOutput& output_;
  Captions captions_;
  GridSequence sequence_;
  TableRow record_;
  bool ended_ = false;
  std::vector<Row> rows_;  // Since the last caption or empty line.
  std::optional<std::uint64_t> caption_begin_;
  std::vector<std::string> caption_cells_;
};

}  // namespace

bool draws_other_grids(RowSource& rows) {
  std::vector<TableRow> head = rows.head();
  if (!legend_columns(head).empty()) return true;
  // No cell is that long, and a ledger's rows need no closer look.
  for (TableRow& record : head) {
    if (std::ranges::any_of(record.fields,
                            [](auto& field) { return field.size() >= kFewestCells; }))
      record.fields = {"text"};
  }
  const bool lettered = is_lettered(head);
  // The rows up to the first caption or, in CSV, empty line that follows some.
  std::vector<SheetRow> section;
  for (const TableRow& record : head) {
    SheetRow row = sheet_row(record, lettered);
    const bool is_cells = is_used(row) && !contains(row.cells, kTextSheetCell) &&
                          row.cells.size() >= 2 && row.cells.size() <= kWidestSheet;
    const bool after_gap = !section.empty() && row.line != section.back().line + 1;
    if ((!is_cells || after_gap) && section.size() >= 3 && find_other_grids(section, true))
      return true;
    if (!is_cells) section.clear();
    for (int empty = 0; !section.empty() && section.back().line + 1 < row.line && empty < kMaxSide;
         ++empty)
      section.push_back({"", section.back().line + 1});
    if (is_cells) section.push_back(std::move(row));
  }
  return section.size() >= 3 && find_other_grids(section, true);
}

std::unique_ptr<Parser> make_sheet_parser(const std::shared_ptr<RowSource>& rows,
                                          ParseOutput& output) {
  return is_sheet(rows->head(), rows->separator()) ||
                 (rows->separator() != '|' && draws_other_grids(*rows))
             ? std::make_unique<SheetParser>(rows, output)
             : nullptr;
}

}  // namespace kopi
