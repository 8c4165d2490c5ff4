#pragma once

#include <string>

#include "core/match/board_match.h"
#include "core/puzzle/board.h"

namespace kopi::render {

// For a person at a terminal, on a pair that is not two classic grids.
std::string comparison_text(const Board& from, const Board& to,
                            const BoardExplanation& explanation);

}  // namespace kopi::render
