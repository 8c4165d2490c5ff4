#pragma once

#include <cstddef>
#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

namespace kopi {

// The transforms that leave `grid` as it is, but at most `most` of them. They include those that
// only exchange empty lines and, with `absent_digits`, digits that it lacks. Thread-safe.
std::vector<Transform> symmetries_of(const Grid& grid, std::size_t most, bool absent_digits = true);

}  // namespace kopi
