#pragma once

#include "core/grid/solver.h"

namespace kopi::test {

// Plain backtracking with no budget, to check the real solver against.
Solved solve_plainly(const Grid& grid);

}  // namespace kopi::test
