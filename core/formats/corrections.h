// What a person saw in a picture replaces what was read from its pixels.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/formats/reader.h"

namespace kopi {

// Each is POSITION:GRID. Throws InputError.
Corrections parse_corrections(const std::vector<std::string>& texts);

std::vector<CorrectedCell> corrected_cells(const AnyGrid& read, const AnyGrid& right);

// Applies those of `pending` that concern `entries`, removes them, and notes each in `notes`.
// Throws InputError for one whose grid was not read from pixels, or, if `entries` is empty, for any
// left.
void apply_corrections(Corrections& pending, std::span<Entry> entries, ReadNotes& notes);

}  // namespace kopi
