#include "core/grid/grid.h"

#include <fmt/format.h>

#include "core/support/error.h"

namespace kopi {

Grid Grid::parse(std::string_view text) {
  if (text.size() != kCells) throw InputError(fmt::format("{} cells, expected 81", text.size()));
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) {
    if (text[cell] == '.') continue;
    if (text[cell] < '0' || text[cell] > '9') {
      throw InputError(fmt::format("the cell in row {}, column {} is neither a digit nor a blank",
                                   cell / kSide + 1, cell % kSide + 1));
    }
    grid.cells[cell] = text[cell] - '0';
  }
  return grid;
}

int Grid::clues() const {
  std::uint8_t count = 0;
  for (const std::uint8_t digit : cells) count += digit != 0 ? 1 : 0;
  return count;
}

std::string Grid::text() const {
  std::string result(kCells, '.');
  write_text(result.data());
  return result;
}

void Grid::write_text(char* __restrict out) const {
  for (int cell = 0; cell < kCells; ++cell) {
    out[cell] = static_cast<char>(cells[cell] + (cells[cell] == 0 ? '.' : '0'));
  }
}

bool obeys_rules(const Grid& grid) {
  std::array<unsigned, kSide> rows{};
  std::array<unsigned, kSide> columns{};
  std::array<unsigned, kSide> boxes{};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const unsigned bit = 1U << grid.at(row, column) >> 1;
      unsigned& box = boxes[row / 3 * 3 + column / 3];
      if (((rows[row] | columns[column] | box) & bit) != 0) return false;
      rows[row] |= bit;
      columns[column] |= bit;
      box |= bit;
    }
  }
  return true;
}

bool solves(const Grid& solution, const Grid& puzzle) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (puzzle.cells[cell] != 0 && puzzle.cells[cell] != solution.cells[cell]) return false;
  }
  return is_full(solution) && !is_full(puzzle) && obeys_rules(solution);
}

PackedGrid pack(const Grid& grid) {
  PackedGrid packed;
  for (int i = 0; i < kCells / 2; ++i) packed[i] = grid.cells[2 * i] << 4 | grid.cells[2 * i + 1];
  packed.back() = grid.cells.back() << 4;
  return packed;
}

Grid unpack(const PackedGrid& packed) {
  Grid grid;
  for (int i = 0; i < kCells / 2; ++i) {
    grid.cells[2 * i] = packed[i] >> 4;
    grid.cells[2 * i + 1] = packed[i] & 15;
  }
  grid.cells.back() = packed.back() >> 4;
  return grid;
}

}  // namespace kopi
