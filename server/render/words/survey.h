#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/survey/overlap.h"
#include "catalog/survey/profile.h"
#include "render/words/verdict.h"

// Profiles and overlaps in words.
namespace kopi::render {

std::vector<Statement> profile_statements(const Profile& profile);
// As in "34 classes in 40 puzzles: 1, 2, 5 and 37 more".
std::string family_words(const Profile& profile, const Profile::Family& family);
// Whatever limits the answer, in sentences.
std::vector<std::string> survey_caveats(const Profile& profile);
std::vector<std::string> survey_caveats(const Overlap& overlap);
// Those of a profile, without the notices and the skipped entries.
std::vector<std::string> profile_caveats(const Profile& profile);
std::vector<Notice> overlap_notices(const Overlap& overlap);
std::string no_overlap_words(const Overlap& overlap);
// As in "69 of the 1,465 in “a” (4.7%) have a strong match in “b”: 69 equivalent."
std::string pair_words(const Overlap& overlap, const Overlap::Pair& pair);
// As in "4.7%". Neither none nor all is ever the result of rounding.
std::string percent_words(std::uint64_t count, std::uint64_t all);

inline constexpr std::size_t kMostListedFamilies = 100;
inline constexpr std::string_view kFamilyMeaning =
    "A family is two or more classes on one solution. It usually comes from a generator that "
    "reuses a solution, or from changing the clues of one puzzle.";

}  // namespace kopi::render
