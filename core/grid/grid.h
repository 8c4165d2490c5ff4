#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace kopi {

inline constexpr int kSide = 9;
inline constexpr int kCells = kSide * kSide;

// 81 cells, row by row, each a digit 1-9 or 0 for a blank. Any arrangement is a grid, whether or
// not it obeys the Sudoku rules. Grids compare as their text does.
struct Grid {
  std::array<std::uint8_t, kCells> cells{};

  // Takes exactly 81 of `1`-`9`, `.` and `0`; throws InputError naming the cell otherwise.
  static Grid parse(std::string_view text);

  // Rows and columns count from 0 in code, and from 1 in everything that users see.
  std::uint8_t at(int row, int column) const { return cells[row * kSide + column]; }
  std::uint8_t& at(int row, int column) { return cells[row * kSide + column]; }

  int clues() const;

  // 81 characters, with `.` for a blank.
  std::string text() const;
  void write_text(char* out) const;

  friend auto operator<=>(const Grid&, const Grid&) = default;
};

inline bool is_full(const Grid& grid) {
  return grid.clues() == kCells;
}

// True if no row, column or box has a digit twice.
bool obeys_rules(const Grid& grid);

// True if `solution` is a valid completion of `puzzle`, which has blanks.
bool solves(const Grid& solution, const Grid& puzzle);

// Two cells to a byte, the earlier in the high half, so that the bytes read in hex as the grid
// does. This is how databases hold grids.
using PackedGrid = std::array<std::uint8_t, (kCells + 1) / 2>;

PackedGrid pack(const Grid& grid);
Grid unpack(const PackedGrid& packed);

}  // namespace kopi
