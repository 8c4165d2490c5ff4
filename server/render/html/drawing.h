#pragma once

#include <string>
#include <string_view>

#include "core/puzzle/any_grid.h"

// A grid with its rules as SVG, in which a cell is 10 units wide.
namespace kopi::render::html {

// Empty for an empty path.
std::string classed_path(std::string_view name, std::string_view path);

// A closed path.
std::string cell_outline(int cell, int side);

// `marks` lie under the lines and the clues.
std::string grid_svg(const AnyGrid& grid, std::string_view name, std::string_view marks);

}  // namespace kopi::render::html
