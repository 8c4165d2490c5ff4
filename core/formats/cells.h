#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"

namespace kopi {

// The grids in one run of cells that starts with their count, as `curl -d` leaves a counted file.
std::optional<std::vector<Grid>> split_counted_run(std::string_view run);

}  // namespace kopi
