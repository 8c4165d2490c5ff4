#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kopi {

// The distinct words of UTF-8 text, sorted, without case or accents. A word is a run of letters and
// digits, cut to about 100 bytes, or one ideograph. So it holds nothing that a query language could
// take for syntax. Databases hold these words: a change needs a migration that indexes them again.
std::vector<std::string> search_words(std::string_view text);

// The same for two texts that differ only in case.
std::string folded_case(std::string_view text);

}  // namespace kopi
