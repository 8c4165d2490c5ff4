#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/check/report.h"
#include "catalog/results.h"

// What was searched, what could have been missed, and what a match is worth in view of that.
namespace kopi::render {

// What a search looks for, and what it can miss, in whole sentences.
std::string_view search_words(Depth depth);

// A sentence for each reason why an answer is incomplete.
std::vector<std::string> shortfall_words(std::span<const Notice> incomplete);

// The kinds of match that the depth has, but that are not sought for a grid of this size and rules.
std::vector<MatchKind> untried_kinds(const Matches& found);
// What that means, for so many puzzles that are not classic. Empty for an exact search.
std::string untried_words(std::uint64_t puzzles, Depth depth);
// All that a search may have missed.
std::vector<std::string> search_caveats(const Matches& found);

// As in "3 matches" or "No strong match found", for the first page of a search.
std::string search_headline(const Matches& found);

// As in "Strong: accident would give as good a match about 1 time in 5 million such searches."
std::string strength_words(MatchKind kind, const Strength& strength);

// As in "All stored puzzles, except “own”."
std::string scope_words(const Overview& overview);

// The command that gives a report again, in a folder that has its files.
std::string command_of(const Overview& overview);

inline constexpr std::string_view kCopyModel =
    "For exact and edited copies, the model of accident is two grids with their clues placed at "
    "random, compared under every disguise: 1.2 trillion for a classic 9x9.";

}  // namespace kopi::render
