#pragma once

#include <string>

#include "core/match/board_match.h"
#include "core/symmetry/general/board_steps.h"

// The answers about puzzles of any size and rules, each on one line with no line end.
namespace kopi::render {

// For a pair that is not two classic grids.
std::string json(const BoardExplanation& comparison);
// The answer of a verification.
std::string json(const StepFollower& followed);

}  // namespace kopi::render
