// Tells a table of figures, which may stand beside a ledger, from one with grids drawn in it.

#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <string>

#include "core/formats/lines/block_row.h"
#include "core/formats/lines/symbol_block.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/table/rows.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kWidestFigures = 64;

struct RowNumbers {
  std::bitset<kWidestFigures> digits;  // The columns that have one from 1 to 9.
  bool is_block = false;               // Its cells, run together, are a row of a grid.
  bool are_figures = false;            // No row of a grid has such numbers.
};

// Neither a cell's candidates, which ascend, nor a digit of a larger Sudoku.
bool is_figure(std::string_view field) {
  if (field.empty() || field.find_first_not_of("0123456789.,-+%e") != field.npos ||
      !std::ranges::any_of(field, is_digit))
    return false;
  if (!all_digits(field)) return true;
  return parse_number(field) > 25 &&
         std::ranges::adjacent_find(field, std::greater_equal()) != field.end();
}

RowNumbers numbers_of(const TableRow& row) {
  RowNumbers numbers;
  std::array<std::size_t, kSide + 1> counts{};
  std::size_t figures = 0;
  for (std::size_t i = 0; i < std::min(row.fields.size(), kWidestFigures); ++i) {
    const std::optional<std::uint8_t> digit = read_one_cell(row.fields[i]);
    figures += !digit && is_figure(trimmed(row.fields[i])) ? 1 : 0;
    ++counts.at(digit.value_or(0));
    numbers.digits[i] = digit.value_or(0) != 0;
  }
  // A mask repeats its 1, and grids side by side have each digit once each.
  const bool repeats = *std::max_element(counts.begin() + 2, counts.end()) >
                       std::max<std::size_t>(1, row.fields.size() / kSide);
  const BlockRow block = read_block_row(row.text());
  numbers.is_block = block.kind == BlockRow::Kind::kRow && !block.may_be_caption;
  numbers.are_figures =
      repeats || (!numbers.is_block && figures != 0 && 2 * figures >= numbers.digits.count());
  return numbers;
}

// Watches for a run of rows that could be a grid's.
class GridWatch {
 public:
  bool sees_grid(const TableRow& row) {
    const RowNumbers numbers = numbers_of(row);
    if (numbers.are_figures) {
      *this = {};
      return std::ranges::any_of(row.fields, holds_puzzle);
    }
    rows_ += numbers.digits.any() || numbers.is_block ? 1 : 0;
    blocks_ += numbers.is_block ? 1 : 0;
    columns_ |= numbers.digits;
    return (rows_ >= kSide - 2 && (columns_.count() >= kSide - 2 || blocks_ >= kSide - 2)) ||
           holds_puzzle(row.text());
  }

 private:
  int rows_ = 0;
  int blocks_ = 0;
  std::bitset<kWidestFigures> columns_;
};

}  // namespace

bool pass_over_figures(RowSource& rows) {
  const std::vector<TableRow> head = rows.head();
  if (draws_other_grids(rows)) return false;
  // A row of a small block, such as "4.2.", looks like a figure.
  std::string below;
  for (auto row = head.rbegin(); row != head.rend(); ++row) {
    below = row->text() + '\n' + below.substr(0, kHeadSize / 16);
    if (!read_symbol_block(below).grids.empty()) return false;
  }
  GridWatch watch;
  std::size_t figures = 0;
  std::bitset<kWidestFigures> columns;
  for (const TableRow& row : head) {
    if (row.fields.size() > kWidestFigures || watch.sees_grid(row)) return false;
    const RowNumbers numbers = numbers_of(row);
    figures += numbers.are_figures ? 1 : 0;
    columns |= numbers.digits;
  }
  // Small numbers in a few columns of many rows are no grid either.
  const bool is_narrow = head.size() > kSide + 1 && columns.count() == 2;
  if (3 * figures <= head.size() && !is_narrow) return false;
  watch = {};
  for (TableRow row; rows.next(row);) {
    if (watch.sees_grid(row))
      throw InputError("a puzzle seems to follow other figures; give it a sheet of its own",
                       {row.line});
  }
  return true;
}

}  // namespace kopi
