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
