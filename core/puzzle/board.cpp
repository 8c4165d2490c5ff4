#include "core/puzzle/board.h"

#include <array>
#include <utility>

namespace kopi {
namespace {

// The region of each cell. All shapes are laid out once, as every puzzle is compared with one.
const std::vector<std::uint8_t>& regions_of(Boxes boxes) {
  static const auto layouts = [] {
    std::array<std::array<std::vector<std::uint8_t>, kMaxSide + 1>, kMaxSide + 1> all;
    for (int height = 1; height <= kMaxSide; ++height) {
      for (int width = 1; height * width <= kMaxSide; ++width) {
        const int side = height * width;
        for (int cell = 0; cell < side * side; ++cell) {
          all[height][width].push_back(cell / side / height * height + cell % side / width);
        }
      }
    }
    return all;
  }();
  return layouts[boxes.height][boxes.width];
}

}  // namespace

Board Board::empty(Boxes boxes) {
  const int side = boxes.height * boxes.width;
  return {side, std::vector<std::uint8_t>(side * side), regions_of(boxes)};
}

Board Board::of(const Grid& grid) {
  return {kSide, {grid.cells.begin(), grid.cells.end()}, regions_of({3, 3})};
}

void Board::tidy() {
  std::array<std::uint8_t, 256> numbers{};
  int count = 0;
  for (std::uint8_t& region : regions) {
    if (numbers[region] == 0) numbers[region] = ++count;
    region = numbers[region] - 1;
  }
  for (CellGroup& group : groups) std::ranges::sort(group.cells);
  std::ranges::sort(groups);
  groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
}

bool Board::obeys_rules() const {
  std::vector<std::uint32_t> seen(3 * side + groups.size());
  const auto repeats = [&](std::size_t set, int cell) {
    const std::uint32_t bit = 1U << cells[cell] >> 1;
    return (std::exchange(seen[set], seen[set] | bit) & bit) != 0;
  };
  for (int cell = 0; cell < side * side; ++cell) {
    for (const int set : {cell / side, side + cell % side, 2 * side + regions[cell]}) {
      if (repeats(set, cell)) return false;
    }
  }
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const int cell : groups[i].cells) {
      if (repeats(3 * side + i, cell)) return false;
    }
  }
  return true;
}

std::optional<Boxes> Board::boxes() const {
  int width = 1;
  while (width < side && regions[width] == 0) ++width;
  const Boxes shape{side / width, width};
  return regions == regions_of(shape) ? std::optional(shape) : std::nullopt;
}

std::optional<Grid> Board::classic() const {
  if (!groups.empty() || regions != regions_of({3, 3})) return std::nullopt;
  Grid grid;
  std::ranges::copy(cells, grid.cells.begin());
  return grid;
}

}  // namespace kopi
