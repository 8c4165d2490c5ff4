#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/json/json_document.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/stated_rules.h"
#include "core/formats/parse/symbols.h"

// Grids as JSON holds them: a string, a string or an array for each row, one array of cells, or a
// list of clues with their places.
namespace kopi {

// How an ipuz file spells its cells.
struct CellSpelling {
  Symbols digits;  // Unless they are numbers, or the cells show their order.
  std::string blank = "0";
  std::vector<std::string> variant_styles;  // The names of those with marks between cells.
};

// True if `value` is laid out as one grid, though perhaps a faulty one.
bool is_grid_shaped(JsonValue value);

// Throws InputError, without a place, unless `value` is a grid.
Clues read_json_grid(JsonValue value, const CellSpelling& spelling = {});

// Nothing where read_json_grid would throw.
std::optional<Clues> try_json_grid(JsonValue value);

// Throws InputError if `value` flags the cells of `grid` and so shows some digits to be a player's.
void refuse_entry_flags(JsonValue value, const AnyGrid& grid);

// A killer needs no grid beside them.
bool has_cages(JsonValue record);

bool is_ipuz(JsonValue record);

// Adds the rules that the kind of an ipuz `record` names. Throws InputError unless it is a Sudoku.
CellSpelling check_ipuz(JsonValue record, StatedRules& rules);

}  // namespace kopi
