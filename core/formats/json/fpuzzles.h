#pragma once

#include <optional>
#include <string_view>

#include "core/formats/json/json_document.h"
#include "core/puzzle/any_grid.h"

// The JSON of f-puzzles, and the links of that site and of SudokuPad that pack it.
namespace kopi {

class MetadataBuilder;

bool is_fpuzzles(JsonValue record);

// Adds the title, author and rule set to `about`. Throws OtherVariant or InputError.
AnyGrid read_fpuzzles(JsonValue record, MetadataBuilder& about);

// The packed part of the first such link in `text`; empty if there is none.
std::string_view find_packed_fpuzzles(std::string_view text);
AnyGrid read_packed_fpuzzles(std::string_view packed, MetadataBuilder& about);

}  // namespace kopi
