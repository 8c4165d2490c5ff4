// A table with a puzzle in each row.

#include <fmt/format.h>

#include "core/formats/json/json_document.h"
#include "core/formats/lines/text_survey.h"
#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/grid_sequence.h"
#include "core/formats/parse/parser.h"
#include "core/formats/parse/symbols.h"
#include "core/formats/table/table_layout.h"
#include "core/formats/write/csv_writer.h"
#include "core/text/text.h"

namespace kopi {
namespace {

class TableParser final : public Parser {
 public:
  TableParser(ParseOutput& output, TableLayout layout)
      : output_(output), layout_(std::move(layout)) {}

  bool advance() override {
    if (!layout_.rows->next(row_)) {
      if (all_rounded_ && first_rounded_ != 0)
        throw InputError(std::string(kRoundedDigits), {first_rounded_});
      return false;
    }
    layout_.join_cells(row_);
    if (row_.line == layout_.header_line) {
      header_ = row_.fields;
      last_line_ = row_.line;
      return true;
    }
    const bool counts = output_.options().every_row && last_line_ != 0 && row_.filled_fields() != 0;
    // Empty rows count only once something follows them.
    if (counts) output_.notes().idle_rows += row_.line - last_line_ - 1;
    const std::uint64_t before = output_.total() + output_.skipped();
    output_.attempt(row_.line, [this] { read_row(); });
    const bool is_idle = output_.total() + output_.skipped() == before;
    if (counts && is_idle) ++output_.notes().idle_rows;
    if (counts || !is_idle) last_line_ = row_.line + row_.more_lines;
    return true;
  }

 private:
  void read_row() {
    const std::size_t column = layout_.puzzle_column;
    const std::string_view cell =
        column < row_.fields.size() ? row_.fields[column] : std::string_view();
    std::optional<Clues> clues = read_grid_value(cell);
    if (!clues && layout_.columns[column].content == Content::kInText) clues = clues_in_text(cell);
    if (!clues && is_not_data(cell)) return;
    if (row_.unclosed)
      throw InputError("a quote is never closed; write a quote inside a field as two");
    if (!clues) clues = read_unlikely(cell);
    if (is_labelled_solution(clues->grid)) return output_.notice(kSolutionsLeftOut, row_.line);
    if (clues->had_entries) output_.notice(kEntriesLeftOut, row_.line);
    fields_.clear();
    fields_.rules.form = layout_.is_export ? Form::kComplete : clues->form;
    if (cell.size() != kCells) fields_.rules.add_link(cell);
    solution_.reset();
    if (output_.options().columns) add_empty_columns();
    for (std::size_t i = 0; i < row_.fields.size(); ++i) {
      if (i == column || row_.fields[i].empty()) continue;
      if (layout_.is_export && i < layout_.columns.size()) {
        read_exported_field(layout_.columns[i], row_.fields[i]);
      } else {
        read_field(i < layout_.columns.size() ? layout_.columns[i] : FieldSurvey{unnamed_field(i)},
                   row_.fields[i], clues->grid);
      }
    }
    last_ = clues->grid;
    if (solution_ && is_mask(last_) && is_full(*solution_)) {
      last_ = masked(*solution_, last_, puzzle_name());
      output_.notice(kMaskApplied, row_.line);
    }
    output_.add(last_, row_.line, fields_.build(output_, row_.line), row_.span,
                {.solution = solution_ ? classic_solution(*solution_) : std::nullopt},
                fields_.rules);
    if (all_rounded_ && clues->grid.clues() != 0) {
      all_rounded_ = clues->grid.classic() != nullptr && contains(cell, '0') &&
                     !contains(cell, '.') && looks_rounded(*clues->grid.classic());
      if (first_rounded_ == 0) first_rounded_ = row_.line;
    }
  }

  Clues read_unlikely(std::string_view cell) const {
    if (!row_.fault.empty()) throw InputError(row_.fault + misalignment());
    try {
      return read_unlikely_value(cell);
    } catch (const OtherVariant&) {
      throw;
    } catch (const InputError& error) {
      throw InputError(error.cause() + misalignment());
    }
  }

  void add_empty_columns() {
    if (layout_.is_export) fields_.set_all_details();
    for (std::size_t i = 0; i < layout_.columns.size(); ++i) {
      if (i < row_.fields.size() && !row_.fields[i].empty()) continue;
      fields_.add(layout_.columns[i].name, layout_.columns[i].role, "");
    }
  }

  // True for an empty row, a comment, a title, a total or the header over again.
  bool is_not_data(std::string_view cell) {
    const std::size_t filled = row_.filled_fields();
    if (filled == 0 || row_.fields == header_) return true;
    const std::string text = row_.text();
    if (is_comment(text)) {
      output_.pass_over_comment(text, row_.line);
      return true;
    }
    if (text.find_first_not_of("-:=+ ") == text.npos) return true;
    if (is_total(trimmed(cell))) {
      output_.notice({"text_passed_over", "a row of totals was passed over"}, row_.line);
      return true;
    }
    if (holds_puzzle(text) ||
        read_other_cells(cell, std::ranges::any_of(cell, is_digit) || layout_.is_export))
      return false;
    const bool cells =
        !is_empty_field(cell) && trimmed(cell).find_first_not_of(kCellCharacters) == cell.npos;
    const bool sparse =
        filled == 1 || (is_empty_field(cell) && filled * 2 < layout_.columns.size());
    if (row_.line > layout_.header_line && (cells || !sparse)) return false;
    output_.pass_over(text, row_.line);
    return true;
  }

  // A sum of grids is a number, rounded or with few zeros, and has no author or date. A puzzle
  // may be titled "Average" too.
  bool is_total(std::string_view cell) const {
    const std::string first = lowercase(trimmed(row_.fields[0], " :"));
    if (!is_one_of(first, {"total", "totals", "grand total", "subtotal", "sum", "count", "average",
                           "mean"}))
      return false;
    for (std::size_t i = 1; i < std::min(row_.fields.size(), layout_.columns.size()); ++i) {
      const Role role = layout_.columns[i].role;
      if ((role == Role::kAuthor || role == Role::kDate) && !is_empty_field(row_.fields[i]) &&
          !all_digits(row_.fields[i]))
        return false;
    }
    if (contains(row_.text(), "..")) return false;
    if (cell.size() < 25) return true;
    const std::string_view digits = trimmed(cell, "0.");
    return cell[0] != '0' && cell.find_first_not_of("0123456789.") == cell.npos &&
           (digits.size() <= 17 || std::ranges::count(digits, '0') * 3 < std::ssize(digits));
  }

  // The row under a puzzle, with a label such as "Solution 1" in another column.
  bool is_labelled_solution(const AnyGrid& grid) const {
    return !layout_.is_export && is_full(grid) && is_printed_solution(grid, last_) &&
           std::ranges::any_of(row_.fields, [](const std::string& field) {
             return role_of(field) == Role::kSolution;
           });
  }

  std::string misalignment() const {
    if (header_.empty() || row_.fields.size() == header_.size()) return {};
    return fmt::format("; the row has {} fields and the header {}", row_.fields.size(),
                       header_.size());
  }

  void read_field(const FieldSurvey& column, std::string_view value, const AnyGrid& puzzle) {
    const bool may_be_grid =
        column.role == Role::kSolution || column.role == Role::kProgress ||
        value.size() >= std::min<std::size_t>(puzzle.cells().size(), kCells / 3);
    if (column.role == Role::kRule || column.role == Role::kRules || !may_be_grid)
      return describe(column, value);
    if (column.role == Role::kOther && value.size() >= puzzle.cells().size()) {
      const std::string map = region_map(value);
      if (maps(map, puzzle)) {
        fields_.rules.parts += map;
        return;
      }
    }
    const bool chosen = output_.options().column.has_value();
    if (!chosen) refuse_solution_beside_clues(puzzle, column.name, value);
    std::optional<Clues> other = read_grid_value(value);
    if (other && other->grid.side() != puzzle.side()) other.reset();
    if (other && !chosen && is_full(puzzle) && !is_full(other->grid) &&
        column.role != Role::kDerived) {
      throw InputError(
          fmt::format("the grid in {} is full while {} has blanks; the columns are out of line",
                      excerpt(puzzle_name()), excerpt(column.name)));
    }
    if (other || (column.role != Role::kOther && holds_puzzle(value))) {
      if (column.role == Role::kProgress) return output_.notice(kEntriesLeftOut, row_.line);
      if (column.role == Role::kSolution ||
          (other &&
           (solves(other->grid, puzzle) || (is_mask(puzzle) && solves(other->grid, Grid()))))) {
        if (other) solution_ = other->grid;
        return output_.notice(kSolutionsLeftOut, row_.line);
      }
    }
    if (other && other->grid != puzzle && column.role != Role::kDerived) {
      if (!chosen && !is_full(other->grid) && !is_mask(other->grid))
        throw InputError(two_puzzle_fields(puzzle_name(), column.name));
      output_.pass_over_field(column.name, value, puzzle, row_.line);
    } else if (!other && value.size() >= kCells - kSide && holds_puzzle(value)) {
      if (row_.more_lines != 0 && value.find_first_of("\r\n") != value.npos &&
          contains(value, layout_.rows->separator())) {
        throw InputError("a quoted field runs on over other rows; look for a stray quote");
      }
      output_.pass_over_field(column.name, value, puzzle, row_.line);
    }
    describe(column, value);
  }

  void describe(const FieldSurvey& column, std::string_view value) {
    if (output_.options().descriptions) return fields_.add(column.name, column.role, value);
    fields_.rules.add(column.name, column.role, value);
  }

  void read_exported_field(const FieldSurvey& column, std::string_view value) {
    if (!output_.options().descriptions) return;
    if (column.name == "details" && value.starts_with('{') && is_json(value)) {
      details_.load(value, row_.line, output_.options().limits.json_depth);
      for (const JsonValue detail : details_.root().children()) {
        fields_.add_verbatim(detail.name(), Role::kOther, detail.text());
      }
    } else if (!fields_.carry(column.name, value)) {
      fields_.add_verbatim(column.name, column.role, without_formula_guard(value));
    }
  }

  const std::string& puzzle_name() const { return layout_.columns[layout_.puzzle_column].name; }

  ParseOutput& output_;
  TableLayout layout_;
  std::vector<std::string> header_;
  TableRow row_;
  std::uint64_t last_line_ = 0;  // Of the header, or of the last row since that is not empty.
  MetadataBuilder fields_;
  std::optional<AnyGrid> solution_;
  AnyGrid last_;
  JsonDocument details_;
  // Any 81 cells are a grid, so rounding shows only in a whole column.
  bool all_rounded_ = true;
  std::uint64_t first_rounded_ = 0;
};

}  // namespace

std::unique_ptr<Parser> make_row_parser(const std::vector<std::shared_ptr<RowSource>>& candidates,
                                        ParseOutput& output) {
  for (const std::shared_ptr<RowSource>& rows : candidates) {
    // On its own, a file was meant as puzzles, and its user needs to hear what is wrong with them.
    if (output.part() != Part() && !output.options().column && pass_over_figures(*rows))
      throw NoPuzzleError("it holds figures, but no puzzle");
    if (auto sheet = make_sheet_parser(rows, output)) return sheet;
  }
  std::optional<TableLayout> layout = find_table_layout(candidates, output.options());
  return layout ? std::make_unique<TableParser>(output, std::move(*layout)) : nullptr;
}

}  // namespace kopi
