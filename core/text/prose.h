#pragma once

#include <cstddef>
#include <string_view>

namespace kopi {

// True for a sentence or a piece of one, such as a line of the rules, which is no grid's title.
inline bool is_prose(std::string_view line) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  int small_words = 0;
  for (std::size_t at = 0; at < line.size(); ++at)
    small_words += (at == 0 || line[at - 1] == ' ') && is_small(line[at]) ? 1 : 0;
  const bool ends_a_sentence = line.ends_with('.') && (is_small(line[0]) || small_words >= 3);
  return small_words >= 5 || ends_a_sentence;
}

}  // namespace kopi
