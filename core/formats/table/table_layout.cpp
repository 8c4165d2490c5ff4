#include "core/formats/table/table_layout.h"

#include <fmt/format.h>

#include <span>

#include "core/formats/lines/block_row.h"
#include "core/formats/lines/text_survey.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {
namespace {

using Records = std::span<const TableRow>;

bool is_grid_field(const std::string& field) {
  return read_grid_value(field).has_value();
}

bool has_grid_field(const TableRow& record) {
  return std::ranges::any_of(record.fields, is_grid_field);
}

bool is_comment_record(const TableRow& record) {
  return is_comment(trimmed(record.fields[0])) &&
         std::none_of(record.fields.begin() + 1, record.fields.end(), is_grid_field);
}

bool is_data_record(const TableRow& record) {
  return !is_comment_record(record) && std::ranges::any_of(record.fields, holds_puzzle);
}

bool is_one_cell(const std::string& field) {
  return read_one_cell(field).has_value();
}

std::string column_name(std::string_view field) {
  return std::string(trimmed(with_plain_spaces(field)));
}

// Finds a table's cell columns: by their numbered names, or else as the whole row.
void find_spread_cells(Records records, TableLayout& layout) {
  const auto wide = std::ranges::find_if(
      records, [](const TableRow& record) { return record.fields.size() >= kCells; });
  if (wide == records.end()) return;
  const std::vector<std::string>& fields = wide->fields;
  const bool header = std::ranges::count_if(fields, is_one_cell) < kCells / 2;
  auto first = fields.begin();
  std::size_t count = fields.size();
  if (header) {
    const auto numbered = [](const std::string& name) {
      return std::ranges::any_of(name, is_digit) && !contains(name, "Unnamed");
    };
    first = std::ranges::find_if(fields, numbered);
    count = std::find_if_not(first, fields.end(), numbered) - first;
  } else if (count % kCells == 1 && fields.back().empty() &&
             std::none_of(fields.begin(), fields.end() - 1, is_empty_field)) {
    --count;
  }
  if (count != kCells && count != 2 * kCells) return;
  layout.first_cell = first - fields.begin();
  layout.spread_grids = count / kCells;
  if (header) layout.header_line = wide->line;
}

bool names_puzzles(const TableRow& record, const ReadOptions& options) {
  return std::ranges::any_of(record.fields, [&](const std::string& field) {
    const Role role = role_of(field);
    return role == Role::kPuzzle ||
           (role == Role::kSolution && record.filled_fields() > 1 && field.size() < 20) ||
           (options.column && lowercase(column_name(field)) == lowercase(*options.column) &&
            !all_digits(*options.column));
  });
}

// Among the rows above the first puzzle; titles and notes fill fewer cells than a header does.
const TableRow* find_header(Records above, const TableRow* data, const ReadOptions& options) {
  const std::size_t width = data != nullptr ? data->filled_fields() : 2;
  const auto fits = [&](const TableRow& record) {
    return record.filled_fields() >= std::min<std::size_t>(width, 2) &&
           record.filled_fields() * 2 >= width;
  };
  for (auto record = above.rbegin(); record != above.rend(); ++record) {
    if (fits(*record) && names_puzzles(*record, options)) return &*record;
  }
  for (auto record = above.rbegin(); data != nullptr && record != above.rend(); ++record) {
    const bool words = record->text().find_first_not_of("-:=+ ") != std::string::npos;
    const bool same_width =
        record->fields.size() >= width && record->fields.size() <= data->fields.size() + 1;
    const bool numbers = std::any_of(record->fields.begin(), record->fields.end(), all_digits) &&
                         record->text() != "0 1";
    if (fits(*record) && width > 1 && same_width && words && !numbers &&
        !is_comment_record(*record))
      return &*record;
  }
  return nullptr;
}

void survey_columns(const TableRow* header, Records rows, TableLayout& layout) {
  std::vector<FieldSurvey>& columns = layout.columns;
  for (std::size_t i = 0; header != nullptr && i < header->fields.size(); ++i) {
    const std::string name = column_name(header->fields[i]);
    columns.push_back({name.empty() ? unnamed_field(i) : name, role_of(name)});
  }
  for (const TableRow& row : rows) {
    if (is_comment_record(row)) continue;
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
      if (i == columns.size()) columns.push_back({unnamed_field(i)});
      // One row that has slipped sideways is that row's fault, not a second puzzle column.
      if (row.fields.size() == rows[0].fields.size() || &row == rows.data()) {
        columns[i].content = std::max(columns[i].content, content_of(row.fields[i]));
      }
    }
  }
}

std::size_t likeliest_column(const std::vector<FieldSurvey>& columns) {
  const auto by_content = [](const FieldSurvey& a, const FieldSurvey& b) {
    return a.content < b.content;
  };
  return std::ranges::max_element(columns, by_content) - columns.begin();
}

// Without a header, only a file whose puzzles all stand alone in one column is a table; the list
// reader takes the rest. So too for a single column, whose header may be a list's title.
bool is_regular(Records rows, std::size_t column, bool single) {
  return std::ranges::all_of(rows, [&](const TableRow& row) {
    if (!is_data_record(row)) return read_block_row(row.text()).kind != BlockRow::Kind::kRow;
    if (column >= row.fields.size() || (!single && row.fields.size() == 1)) return false;
    const std::string_view field = trimmed(row.fields[column]);
    return read_grid_value(field) || (resembles_puzzle(field) && puzzle_words(field).size() == 1);
  });
}

// Lists have commas too: in a remark after the puzzle, or after a label such as "Solution".
bool reads_better_as_list(Records rows, bool has_header) {
  if (rows.empty()) return false;
  const std::string text = rows[0].text();
  const std::vector<std::string_view> words = puzzle_words(text);
  const auto is_grid = [](std::string_view word) { return read_cells(word).has_value(); };
  const auto is_open = [](const std::string& field) {
    return content_of(field) == Content::kPuzzle;
  };
  if (!has_header && std::ranges::count_if(rows[0].fields, is_open) > 2) return true;
  if (!has_header && !has_grid_field(rows[0]) && !find_coded_puzzle(text).empty()) return true;
  if (!has_grid_field(rows[0]) && std::ranges::any_of(words, is_grid)) return true;
  return !has_header && std::ranges::any_of(rows, [](const TableRow& row) {
    return row.fields[0].size() < 20 && role_of(row.fields[0]) == Role::kSolution;
  });
}

void choose_column(const ReadOptions& options, std::uint64_t line, TableLayout& layout) {
  const std::vector<FieldSurvey>& columns = layout.columns;
  if (options.column) {
    const std::optional<std::size_t> found = find_field(columns, *options.column);
    if (!found) throw InputError(no_such_field(columns, *options.column), {line});
    layout.puzzle_column = *found;
    return;
  }
  const std::vector<std::size_t> found =
      layout.is_export ? std::vector<std::size_t>{0} : puzzle_fields(columns);
  if (found.size() > 1) {
    throw InputError(two_puzzle_fields(columns[found[0]].name, columns[found[1]].name), {line});
  }
  if (found.empty())
    throw NoPuzzleError(only_solutions(columns[likeliest_column(columns)].name), {line});
  layout.puzzle_column = found[0];
}

// Of any release.
bool is_export_header(const TableRow& row) {
  return row.fields.size() > 1 &&
         is_one_of(
             row.text(),
             {"grid title author source published details",
              "grid title author source published details first_received_at",
              "grid title author source published details first_received_at reading history"});
}

struct TableCandidate {
  TableLayout layout;
  std::uint64_t line = 0;
  std::size_t score = 0;
};

std::optional<TableCandidate> try_rows(const std::shared_ptr<RowSource>& source,
                                       const ReadOptions& options) {
  TableLayout layout{source};
  std::vector<TableRow> records = source->head();
  if (!records.empty() && is_export_header(records[0])) {
    // Its cells may hold any text at all, so they must have no say in how it is read.
    survey_columns(records.data(), Records(records).subspan(1), layout);
    layout.header_line = records[0].line;
    layout.is_export = true;
    return TableCandidate{std::move(layout), records[0].line, std::size_t{1} << 21};
  }
  find_spread_cells(records, layout);
  for (TableRow& record : records) layout.join_cells(record);
  const auto data = std::ranges::find_if(records, is_data_record);
  const Records above(records.begin(), data);
  const auto starts_other_layout = [](const TableRow& record) {
    return !is_comment_record(record) && read_block_row(record.text()).kind == BlockRow::Kind::kRow;
  };
  if (std::ranges::any_of(above, starts_other_layout)) return std::nullopt;
  const TableRow* header = find_header(above, data == records.end() ? nullptr : &*data, options);
  if (header == nullptr && data == records.end()) return std::nullopt;
  const Records rows(data, records.end());
  survey_columns(header, rows, layout);
  const bool single = header != nullptr && header->fields.size() == 1;
  const bool counted = std::ranges::any_of(above, [](const TableRow& record) {
    return record.fields.size() == 1 && all_digits(record.text());
  });
  const bool loose = !rows.empty() && rows[0].fields.size() == 1;
  const bool sure = header != nullptr && !single && !loose;
  const bool one_field = single || layout.spread_grids != 0 || options.format == Format::kTable ||
                         (!rows.empty() && rows[0].more_lines != 0);
  const std::size_t column = likeliest_column(layout.columns);
  if (!sure && (counted || !is_regular(rows, column, one_field))) return std::nullopt;
  if (!options.column && reads_better_as_list(rows, sure)) return std::nullopt;
  layout.header_line = header != nullptr ? header->line : 0;
  layout.is_export = header != nullptr && is_export_header(*header);
  const bool whole = !rows.empty() && has_grid_field(rows[0]);
  const std::size_t score = (sure ? header->filled_fields() : 0) + (whole ? 1 << 20 : 0);
  return TableCandidate{std::move(layout), header != nullptr ? header->line : data->line, score};
}

}  // namespace

void TableLayout::join_cells(TableRow& record) const {
  record.fault.clear();
  if (spread_grids == 0 || record.filled_fields() == 0 || record.fields.size() < kCells / 2) return;
  std::vector<std::string>& fields = record.fields;
  for (std::size_t grid = 0; grid < spread_grids && first_cell + grid < fields.size(); ++grid) {
    const auto first = fields.begin() + first_cell + grid;
    // Without a header nothing else belongs in the row, so a cell too many is the last grid's.
    const bool to_end = header_line == 0 && grid + 1 == spread_grids && !fields.back().empty();
    const auto end = to_end || fields.end() - first < kCells ? fields.end() : first + kCells;
    std::string cells;
    for (auto field = first; field != end; ++field) {
      const std::optional<std::uint8_t> digit = read_one_cell(*field);
      if (!digit && grid + first_cell == puzzle_column && record.fault.empty())
        record.fault = fmt::format("cell {} is {}, which is neither a digit nor a blank",
                                   cells.size() + 1, excerpt(*field));
      cells += !digit ? '!' : ".123456789"[*digit];
    }
    *first = record.line != header_line ? cells : grid == 0 ? "puzzle" : "second grid";
    fields.erase(first + 1, end);
  }
}

std::optional<TableLayout> find_table_layout(
    const std::vector<std::shared_ptr<RowSource>>& candidates, const ReadOptions& options) {
  std::optional<TableCandidate> best;
  for (const std::shared_ptr<RowSource>& rows : candidates) {
    std::optional<TableCandidate> candidate = try_rows(rows, options);
    if (candidate && (!best || candidate->score > best->score)) best = std::move(candidate);
  }
  if (!best) return std::nullopt;
  choose_column(options, best->line, best->layout);
  return std::move(best->layout);
}

}  // namespace kopi
