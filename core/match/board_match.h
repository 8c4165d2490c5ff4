#pragma once

#include <optional>

#include "core/match/match.h"
#include "core/puzzle/board.h"

// How any two boards are related. Thread-safe. The same two boards always give the same answer,
// and its steps have been replayed.
namespace kopi {

// As explain() in match.h, which leaves to this every pair that is not two classic grids.
std::optional<Explanation> explain_boards(const Board& from, const Board& to, MatchKind kind);

// Explains any pair under its strongest kind. Two classic grids are compared as in match.h.
Explanation compare(const Board& from, const Board& to, bool deep = false);

}  // namespace kopi
