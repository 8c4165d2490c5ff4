#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"

// Cells as files spell them, and what a grid's digits say about its part in a file.
namespace kopi {

inline constexpr std::string_view kCellCharacters = "0123456789.-_*xX";

inline bool is_cell(char c) {
  return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '_' || c == '*' ||
         (c | 0x20) == 'x';
}

inline std::uint8_t cell_digit(char c) {
  return c >= '1' && c <= '9' ? c - '0' : 0;
}

// Reads 81 characters; false unless each is a digit or a dot. Plain lists spend their time here,
// and compilers do not vectorise the simple loop.
inline bool read_plain_cells(const char* text, Grid& grid) {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  Bytes faults{};
  for (const int start : {0, 16, 32, 48, 64, kCells - 16}) {
    Bytes bytes;
    std::memcpy(&bytes, text + start, sizeof bytes);
    const Bytes digits = (bytes - '0') & reinterpret_cast<Bytes>(bytes != '.');
    faults |= reinterpret_cast<Bytes>(digits > kSide);
    std::memcpy(&grid.cells[start], &digits, sizeof digits);
  }
  std::uint64_t halves[2];
  std::memcpy(halves, &faults, sizeof faults);
  return (halves[0] | halves[1]) == 0;
}

struct Clues {
  Grid grid;
  bool had_entries = false;  // Digits marked as a player's were left out.
};

// Exactly 81 cells with any usual blank mark. "+5" is a placed digit, and so a blank.
std::optional<Clues> read_cells(std::string_view word);

// A whole value that is one grid: bare, quoted, in even groups, in nine lines, in a link, or as
// a game ID of Simon Tatham's Solo.
std::optional<Clues> read_grid_value(std::string_view value);

// The one well-clued Sudoku that stands in a longer text, such as a prompt. It takes the whole
// reader, and so is defined with that.
std::optional<Clues> clues_in_text(std::string_view text);

// One cell of a sheet or an array: a digit, a blank mark, nothing, "5.0", "5e+00" or "null".
std::optional<std::uint8_t> read_one_cell(std::string_view value);

// The grids in one run of cells that starts with their count, as `curl -d` leaves a counted file.
std::optional<std::vector<Grid>> split_counted_run(std::string_view run);

// The UTF-8 `text` with typographic dots, dashes, digits and box lines as their ASCII forms.
std::string with_plain_marks(std::string_view text);

// The words of a line, split at everything that can stand next to a puzzle.
std::vector<std::string_view> puzzle_words(std::string_view text);

bool have_one_width(std::span<const std::string_view> words);

// True if it has clues enough that it neither obeys the rules nor fits a full grid by chance.
inline bool is_well_clued(const Grid& puzzle) {
  return puzzle.clues() >= 17;
}

// The grid for a list of row, column and digit, counted from 0 or from 1. Nothing unless the
// list shows which, and makes a Sudoku.
using Triple = std::array<int, 3>;
std::optional<Grid> grid_of_triples(std::span<const Triple> triples);

// True for a grid of 0 and 1 that marks which cells of a solution are clues.
bool is_mask(const Grid& grid);
// The puzzle that it marks. `name` may tell what a 1 means; throws InputError if that is in doubt.
Grid masked(const Grid& solution, const Grid& mask, std::string_view name = {});

}  // namespace kopi
