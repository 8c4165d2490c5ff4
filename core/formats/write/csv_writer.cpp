#include "core/formats/write/csv_writer.h"

#include "core/text/text.h"

namespace kopi {
namespace {

bool needs_formula_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \n");
  if (first == text.npos) return text.starts_with('\'');
  return contains("=+-@\t\r", text[first]);
}

}  // namespace

std::string csv_row(std::span<const std::string> cells) {
  std::string row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row += ',';
    row += csv_cell(cell);
  }
  return row += "\r\n";
}

std::string csv_cell(std::string_view text) {
  // Semicolons and tabs are quoted too, since spreadsheets in many locales split on them.
  const bool quoted = text.find_first_of(",;\t\"\r\n") != text.npos;
  std::string cell = quoted ? "\"" : "";
  if (needs_formula_guard(text)) cell += '\'';
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  if (quoted) cell += '"';
  return cell;
}

std::string_view without_formula_guard(std::string_view cell) {
  const bool guarded =
      cell == "'" || (cell.starts_with('\'') && needs_formula_guard(cell.substr(1)));
  return cell.substr(guarded ? 1 : 0);
}

}  // namespace kopi
