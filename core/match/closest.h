#pragma once

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

namespace kopi {

// A transform after which `from` has the most clues in common with `to`. Exact for any two grids.
// It moves no cell if that is as good as any. Thread-safe.
Transform closest_transform(const Grid& from, const Grid& to);

}  // namespace kopi
