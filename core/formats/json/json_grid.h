#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/json/json_document.h"
#include "core/formats/parse/cells.h"

// Grids as JSON holds them: a string, nine strings, nine arrays, one array of 81 cells, or a list
// of clues with their places.
namespace kopi {

// How an ipuz file spells its cells.
struct CellSpelling {
  std::string digits = "123456789";
  std::string blank = "0";
  std::vector<std::string> variant_styles;  // The names of those with marks between cells.
};

// True if `value` is laid out as one grid, though perhaps a faulty one.
bool is_grid_shaped(JsonValue value);

// Throws InputError, without a place, unless `value` is a classic 9x9 grid.
Clues read_json_grid(JsonValue value, const CellSpelling& spelling = {});

// Nothing where read_json_grid would throw.
std::optional<Clues> try_json_grid(JsonValue value);

// Throws InputError if `value` flags the cells of `grid` and so shows some digits to be a player's.
void refuse_entry_flags(JsonValue value, const Grid& grid);

bool is_ipuz(JsonValue record);

// Throws InputError unless the ipuz `record` is a classic Sudoku.
CellSpelling check_ipuz(JsonValue record);

}  // namespace kopi
