#pragma once

#include <cstdint>
#include <vector>

#include "catalog/results.h"

namespace kopi {

inline constexpr const char* kSearchCutShort =
    "so many puzzles resemble each other that the search for similar ones stopped early, and some "
    "may be missing";

// Why a search may have missed a match that its depth should find: empty if it was complete.
// `undecided` is how many of the puzzles asked about the solver gave up on.
std::vector<Notice> shortfalls_of(const NearNotes& notes, std::uint64_t undecided = 0);

}  // namespace kopi
