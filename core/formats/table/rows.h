// Tables come as a source of rows, so that CSV and the sheets of a workbook share their rules.
// There are two kinds: a ledger has a puzzle in each row, and a sheet a cell of a grid in each
// cell.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/parse/parser.h"
#include "core/text/text_input.h"

namespace kopi {

struct TableRow {
  std::vector<std::string> fields;
  std::uint64_t line = 0;
  Span span;
  std::uint64_t more_lines = 0;  // Over which a quoted field runs.
  bool unclosed = false;         // A quote never closes. The row is then its first line alone.
  std::string fault;  // Of a cell, found when a column for each cell was joined into one.
  // A bit for each of the first 64 cells that has a format, such as a border. CSV has none.
  std::uint64_t formatted = 0;
  std::string inks;  // For the same cells, a number for the colour and weight of their text.

  std::size_t filled_fields() const;
  // The fields that are not empty, with a space between them.
  std::string text() const;
};

// Cells that are merged into one as small as the cell of a drawn grid.
struct MergedCell {
  static constexpr std::uint64_t kLargest = 8;

  std::uint64_t line = 0;
  std::uint64_t column = 0;  // From 0.
  std::uint64_t rows = 1;
  std::uint64_t columns = 1;
};

// What a workbook's row has in place of a formula that was never worked out, and how it is refused.
inline constexpr std::string_view kUnworkedFormula = "=?";
inline const Diagnostic kFormulasNotRun{
    "formulas_not_run",
    "a formula was never worked out; open the workbook in a spreadsheet, and save it again"};

class RowSource {
 public:
  static constexpr std::size_t kMaxColumns = 16384;
  static constexpr std::size_t kHeadRows = 200;

  virtual ~RowSource() = default;

  // False at the end. Reuses the storage of `row`.
  virtual bool next(TableRow& row) = 0;
  // The first rows that are not empty, which next() gives too. Only before the first next().
  virtual std::vector<TableRow> head() = 0;
  // Between the fields of CSV. 0 for a workbook, whose rows end at their last cell.
  virtual char separator() const = 0;
  // By line. It has at least those of the rows that were given so far.
  virtual std::span<const MergedCell> merged_cells() { return {}; }
};

// The parser for the first of `candidates` that is a sheet, else for the likeliest ledger, else
// null. Candidates are readings of the same text with different separators.
std::unique_ptr<Parser> make_row_parser(const std::vector<std::shared_ptr<RowSource>>& candidates,
                                        ParseOutput& output);
// Null unless the rows are a sheet.
std::unique_ptr<Parser> make_sheet_parser(const std::shared_ptr<RowSource>& rows,
                                          ParseOutput& output);

// True if the head of the rows draws grids of another side than 9, in other symbols or by a legend.
bool draws_other_grids(RowSource& rows);

// True if the rows are figures of some other kind, such as sales. Then it has read them all, and
// throws InputError if a puzzle seems to come further down.
bool pass_over_figures(RowSource& rows);

// True for a field with nothing in it but spaces.
bool is_empty_field(std::string_view field);

}  // namespace kopi
