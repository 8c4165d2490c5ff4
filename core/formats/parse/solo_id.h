#pragma once

#include <string_view>

#include "core/puzzle/board.h"

// Game IDs of Simon Tatham's Solo, such as "2x3:5_6a4f…": a size and kind, the clues, and then the
// regions of a jigsaw and the cages and sums of a killer.
namespace kopi {

// The first part of `text` that is meant as one; empty if there is none.
std::string_view find_solo_id(std::string_view text);

// Throws InputError.
Board read_solo_id(std::string_view id);

}  // namespace kopi
