#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/match/match.h"

// What each kind of match is called, and what it means.
namespace kopi::render {

struct KindWords {
  std::string_view label;
  std::string_view meaning;
};

// In the order of MatchKind.
inline constexpr std::array<KindWords, 6> kKindWords{{
    {"Identical", "The same puzzle, cell for cell."},
    {"Equivalent", "The same puzzle, with its rows, columns or digits rearranged."},
    {"Edited", "Once lined up, the same but for one clue added, dropped, changed or moved."},
    {"Same solution", "Once lined up, the solutions are the same, but the clues differ."},
    {"Similar", "Once lined up, at least 80% of the clues of the one with fewer are in the other."},
    {"Different",
     "Not the same puzzle, nor a match of any kind. Lined up as well as possible, even unrelated "
     "puzzles share some clues."},
}};

inline const KindWords& words_of(MatchKind kind) {
  return kKindWords.at(static_cast<std::size_t>(kind));
}

inline constexpr std::string_view kWhatAWeakMatchShows =
    "Among all the pairs that the search compared, accident could well give a match like this. It "
    "is no sign that anyone copied.";

inline constexpr std::string_view kWhatAMatchShows =
    "A match shows how two grids are related. It does not show who made either, or whether one "
    "was taken from the other: both may come from a third source, or be used with permission.";

}  // namespace kopi::render
