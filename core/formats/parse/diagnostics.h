#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/grid/grid.h"
#include "core/support/error.h"

// Recognises what was meant as a puzzle but is none that kopi reads, and says why it is not.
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

std::string why_not_cells(std::size_t count);
std::string wrong_row_count(std::size_t rows);
std::string wrong_row_length(std::size_t cells);

// For a puzzle with rules that kopi does not know, or that its file does not spell out. It is no
// fault: the puzzle is named in a notice, and the rest of the file is read.
class OtherVariant : public InputError {
 public:
  explicit OtherVariant(std::string_view name);
};

// True for a side that Sudoku is published in, other than 9.
bool is_other_side(std::size_t side);

// True if the digits of `grid`, read as one number, are all that floating point would keep.
bool looks_rounded(const Grid& grid);

}  // namespace kopi
