#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/formats/metadata/fields.h"
#include "core/formats/reader.h"
#include "core/formats/table/rows.h"

namespace kopi {

// Where a table keeps its puzzles.
struct TableLayout {
  std::shared_ptr<RowSource> rows;
  std::uint64_t header_line = 0;  // 0 if there is no header.
  std::vector<FieldSurvey> columns;
  std::size_t puzzle_column = 0;
  bool is_export = false;  // It has exactly the columns that ExportWriter writes.

  // For a table with a column for each cell: the first of them, and how many grids they make.
  std::size_t first_cell = 0;
  std::size_t spread_grids = 0;

  // Joins such cells into one field for each grid, which is how `columns` counts them.
  void join_cells(TableRow& record) const;
};

// Nothing unless one of `candidates` is a ledger; throws InputError if the puzzle column is in
// doubt.
std::optional<TableLayout> find_table_layout(
    const std::vector<std::shared_ptr<RowSource>>& candidates, const ReadOptions& options);

}  // namespace kopi
