#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/match.h"
#include "core/symmetry/operations.h"

// Says in plain English how one grid becomes another. Thread-safe. The web page has the same
// wording, and tests/server/render/wording.json holds both to it.
namespace kopi::render {

// As in "Swap rows 7 and 9".
std::string step_words(const Operation& operation);

// As in "Change the 2 in row 1, column 2 to a 3 (in A, the 5 in row 4, column 7)": one for each
// cell that holds another digit in the second grid.
std::vector<std::string> change_words(const Explanation& explanation);

// Those, then one for the other removed clues and one for the other added ones, where there are
// any: "Remove the 5 in row 1, column 2" and "Add a 3 in row 4, column 4".
std::vector<std::string> edit_words(const Explanation& explanation);

// What leads from one grid to the other if a plain rotation, mirror image or relabelling does, as
// in "a quarter turn clockwise, with the digits relabelled". Nothing for equal grids. It goes by
// the grids, since operations leave out the swaps that move only blanks.
std::optional<std::string> plain_motion(const Grid& from, const Grid& to);

// As in "about what unrelated puzzles share (usually 12)". For a pair that is no exact match.
std::string usual_words(const Explanation& explanation);

// As in "about 1 time in 720".
std::string frequency_words(double chance);

// What a `chance` does and does not show, in whole sentences.
std::string chance_words(double chance, MatchKind kind);

// Both of those, to follow a sentence that gives the number of shared clues.
std::string weight_words(const Explanation& explanation);

// What a search looks for, and what it can miss, in whole sentences.
std::string_view search_words(bool near, bool deep);

inline constexpr std::string_view kSearchCutShort =
    "So many puzzles resemble each other that the search for similar ones stopped early, and some "
    "may be missing.";

}  // namespace kopi::render
