#pragma once

#include <string>

#include "core/symmetry/general/board_steps.h"

// The answers about puzzles of any size and rules, each on one line with no line end.
namespace kopi::render {

// The answer of a verification.
std::string json(const StepFollower& followed);

}  // namespace kopi::render
