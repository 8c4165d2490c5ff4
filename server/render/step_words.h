#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/match.h"
#include "core/symmetry/operations.h"

// Says in plain English how one grid becomes another. Thread-safe. The web page has the same
// wording, and tests/server/render/wording.json holds both to it.
namespace kopi::render {

// As in "Swap rows 7 and 9".
std::string step_words(const Operation& operation);

// As in "Remove the 5 in row 1, column 2" and "Add a 3 in row 4, column 4"; one for the removed
// clues and one for the added, where there are any.
std::vector<std::string> edit_words(const Explanation& explanation);

// What leads from one grid to the other if a plain rotation, mirror image or relabelling does, as
// in "a quarter turn clockwise, with the digits relabelled". Nothing for equal grids. It goes by
// the grids, since operations leave out the swaps that move only blanks.
std::optional<std::string> plain_motion(const Grid& from, const Grid& to);

// What the `chance` of a same_solution match does and does not show, in whole sentences.
std::string chance_words(double chance);

}  // namespace kopi::render
