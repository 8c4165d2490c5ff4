#pragma once

#include <span>
#include <string>
#include <string_view>

// CSV as RFC 4180 has it. A cell that a spreadsheet would run as a formula gets an apostrophe in
// front, as does one that would otherwise be taken for such a guarded cell.
namespace kopi {

// With its line end.
std::string csv_row(std::span<const std::string> cells);

std::string csv_cell(std::string_view text);

// Undoes the guard on a cell that has been read. A lone apostrophe is the empty text.
std::string_view without_formula_guard(std::string_view cell);

}  // namespace kopi
