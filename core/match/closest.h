#pragma once

#include <optional>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

namespace kopi {

// A transform after which `from` has the most clues in common with `to`, or nothing if those are
// fewer than `least`. Exact for any two grids, and the same whatever `least` is; between unrelated
// puzzles a high one makes it a hundred times quicker. It moves no cell if that is as good as any.
// Thread-safe.
std::optional<Transform> closest_transform(const Grid& from, const Grid& to, int least);

}  // namespace kopi
