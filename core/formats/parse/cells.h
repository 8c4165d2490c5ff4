#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/any_grid.h"

// Cells as files spell them, and what a grid's digits say about its part in a file.
namespace kopi {

class MetadataBuilder;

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

// How much the spelling of a puzzle says.
enum class Form : std::uint8_t {
  kCellsAlone,
  kDigits,    // One run of digits and blanks, other than 81. It may be a 9x9 that was cut off.
  kComplete,  // Its rules too.
};

struct Clues {
  AnyGrid grid;
  bool had_entries = false;  // Digits marked as a player's were left out.
  Form form = Form::kCellsAlone;
};

// Exactly 81 cells with any usual blank mark. "+5" is a placed digit, and so a blank.
std::optional<Clues> read_cells(std::string_view word);

// The cells of another side or in other symbols, bare or in even groups. Unless the value
// `is_meant` as a puzzle, they must be likely as one.
std::optional<Clues> read_other_cells(std::string_view value, bool is_meant = false);

// True if `text` starts as "/diagonal" or another rule of the notation does.
bool starts_with_rule(std::string_view text);
// The first part of `text` that is meant as a puzzle with its rules: the notation, a game ID of
// Solo, or what an f-puzzles link packs. Empty if there is none.
std::string_view find_coded_puzzle(std::string_view text);
// Adds what a link says of it to `about`. Throws OtherVariant or InputError.
Clues read_coded_puzzle(std::string_view code, MetadataBuilder& about);

// A whole value that is one grid: bare, quoted, in even groups, in lines, in a link, or coded.
std::optional<Clues> read_grid_value(std::string_view value);
// For a value that is meant as a puzzle, and that the above does not take. Throws with the cause.
Clues read_unlikely_value(std::string_view value);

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

// As for a Grid. Other sizes are held only to their rows and columns, as a file may give their
// regions later or never.
bool lines_differ(const AnyGrid& grid);
bool obeys_rules(const AnyGrid& grid);
bool solves(const AnyGrid& solution, const AnyGrid& puzzle);
inline bool is_full(const AnyGrid& grid) {
  return grid.clues() == grid.side() * grid.side();
}

// True if it has clues enough that it neither obeys the rules nor fits a full grid by chance.
inline bool is_well_clued(const AnyGrid& puzzle) {
  return puzzle.clues() * kCells >= 17 * puzzle.side() * puzzle.side();
}

// Only a classic grid's stated solution is kept.
inline std::optional<Grid> classic_solution(const AnyGrid& grid) {
  return grid.classic() != nullptr ? std::optional(*grid.classic()) : std::nullopt;
}

// The grid for a list of row, column and digit, counted from 0 or from 1. Nothing unless the
// list shows which, and makes a Sudoku.
using Triple = std::array<int, 3>;
std::optional<Grid> grid_of_triples(std::span<const Triple> triples);

// True for a grid of 0 and 1 that marks which cells of a solution are clues.
bool is_mask(const AnyGrid& grid);
// The puzzle that it marks. `name` may tell what a 1 means; throws InputError if that is in doubt.
Grid masked(const AnyGrid& solution, const AnyGrid& mask, std::string_view name = {});

}  // namespace kopi
