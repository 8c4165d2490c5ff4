#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/grid/grid.h"

// Recognises what was meant as a puzzle but is no classic 9x9 grid, and says why it is not.
namespace kopi {

inline constexpr std::string_view kPencilMarks =
    "pencil-mark grid; clues cannot be told from solved cells, so give the clues alone";
inline constexpr std::string_view kRoundedDigits =
    "only the first 15 digits are left; a spreadsheet stored the puzzle as a number, so format "
    "the column as text and enter the puzzles again";

// True for a word that is, or may once have been, a puzzle.
bool resembles_puzzle(std::string_view word);

// True if any part of `text` does.
bool holds_puzzle(std::string_view text);

// True if the start of a file or sheet has such a part, or cells enough for a grid in any layout.
bool may_hold_puzzles(std::string_view head);

// The cause, and cure, for a value that should have been a grid.
std::string why_not_grid(std::string_view value);

// The first character of `plain` that is no cell, in quotes, as `typed` had it before its marks
// were made plain.
std::string foreign_character(std::string_view plain, std::string_view typed);

std::string wrong_size(std::size_t side);
std::string wrong_row_count(std::size_t rows);
std::string wrong_row_length(std::size_t cells);
std::string unsupported_variant(std::string_view variant);

// True for a side that Sudoku is published in, other than 9.
bool is_other_side(std::size_t side);

// The variant that `text`, such as a kind or a link, names.
std::optional<std::string_view> named_variant(std::string_view text);

// Refuses a share link to a variant. Other text passes.
void refuse_variant_link(std::string_view text);

// Refuses a second grid that has each digit nine times but is no solution: a jigsaw's regions.
void refuse_region_map(const Grid& grid);

// True if the digits of `grid`, read as one number, are all that floating point would keep.
bool looks_rounded(const Grid& grid);

}  // namespace kopi
