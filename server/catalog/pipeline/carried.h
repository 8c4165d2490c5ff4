#pragma once

#include "core/formats/reader.h"
#include "store/records.h"

// The doubts, corrections and history of a record, on their way through an export.
namespace kopi {

Carried carried_of(const Puzzle& puzzle);

// Gives them to the puzzle of a row. Whatever else differs from the end of that history counts as a
// change made now. Throws InputError.
void take_carried(const Carried& carried, Puzzle& puzzle);

}  // namespace kopi
