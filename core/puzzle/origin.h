#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/support/error.h"

namespace kopi {

// Rows and columns count from 0.
struct CellPosition {
  int row = 0;
  int column = 0;

  friend bool operator==(const CellPosition&, const CellPosition&) = default;
};

// A cell that a person changed after the reading. 0 is a blank.
struct CorrectedCell {
  CellPosition cell;
  int from = 0;
  int to = 0;

  friend bool operator==(const CorrectedCell&, const CorrectedCell&) = default;
};

// What a solver has added to a cell of a pictured grid. 0 is pencil marks, or cannot be read.
struct SolverEntry {
  std::uint8_t row = 0;
  std::uint8_t column = 0;
  std::uint8_t digit = 0;

  friend bool operator==(const SolverEntry&, const SolverEntry&) = default;
};

// Where in a zip, book or workbook a puzzle stood, and how sure its reading is. It is empty for a
// puzzle from a plain text file.
struct Origin {
  Part part;
  // The cells that a person should look at. Absent unless the grid was read from pixels.
  std::optional<std::vector<CellPosition>> doubtful;
  std::vector<CorrectedCell> corrected;
  std::string crop;  // A JPEG of the grid on its page, if one was asked for. It is never stored.
  std::vector<SolverEntry> entries;  // Left out of the grid, and never stored.

  bool empty() const { return *this == Origin(); }
  bool is_doubtful() const { return doubtful && !doubtful->empty(); }

  friend bool operator==(const Origin&, const Origin&) = default;
};

}  // namespace kopi
