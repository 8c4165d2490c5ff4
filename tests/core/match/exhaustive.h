#pragma once

#include "core/grid/grid.h"

namespace kopi::test {

// The most clues that any transform of `from` has in common with `to`, by visiting each of the
// 3,359,232 arrangements. Shares no code with the search that it checks.
int most_shared_exhaustively(const Grid& from, const Grid& to);

}  // namespace kopi::test
