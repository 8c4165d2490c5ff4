#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kopi {

// What the head of a list or a file of blocks shows that no single line does.
struct TextSurvey {
  std::uint64_t count_line = 0;  // 0 if there is none.
  bool numbered = false;         // Each puzzle has its number on a line before it.
  bool alternates = false;       // Each puzzle on one line is followed by its solution.
  bool has_maps = false;         // Some lines are maps of regions.
  std::string rare_blank;  // An unusual mark, such as "+", that all its rows have for a blank.
};

TextSurvey survey_text(std::string_view head);

// `line` with dots for `mark`, if it is a row of nothing but digits and that mark.
std::optional<std::string> row_with_dots(std::string_view line, std::string_view mark);

bool is_comment(std::string_view line);

// A line of digits too short to be a damaged row.
bool is_short_number(std::string_view line);

}  // namespace kopi
