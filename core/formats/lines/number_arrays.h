// Grids as programs write them, in the punctuation of any language and however the lines are
// broken.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/puzzle/any_grid.h"

namespace kopi {

// The most text that one such grid takes.
inline constexpr std::size_t kLongestArray = 1 << 13;

struct NumberArray {
  std::optional<AnyGrid> grid;
  std::size_t first_cell = 0;  // Offsets in the text.
  std::size_t end = 0;         // Without a grid: how far the attempt came.
};

// The brackets that `text` starts with, if they hold one grid: its cells, flat or in even groups,
// or its clues as row, column and digit.
NumberArray read_bracketed_array(std::string_view text);

// The lines that `text` starts with, if each has one cell of a grid, or one clue with its place.
NumberArray read_number_lines(std::string_view text);

// "monday" for `const monday: number[][] = np.array`.
std::string name_before_array(std::string_view text);

// True if the head of a file assigns or lists arrays, or is a saved game, which makes its commas no
// table's.
bool looks_like_code(std::string_view head);

}  // namespace kopi
