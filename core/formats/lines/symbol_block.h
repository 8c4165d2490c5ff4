#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/puzzle/any_grid.h"

// A block of another side, or in other symbols than 1 to 9. One line does not show whether it is a
// row of such a grid, a whole small puzzle or a caption, so the block is judged as a whole.
namespace kopi {

struct SymbolBlock {
  std::vector<AnyGrid> grids;  // Side by side. Any may be a map of regions.
  std::size_t end = 0;         // Of its last row, its closing frame and the empty lines after that.
};

// Without grids unless `text` starts with the first row of one.
SymbolBlock read_symbol_block(std::string_view text);

}  // namespace kopi
