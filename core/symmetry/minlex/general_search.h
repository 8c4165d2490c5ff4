#pragma once

#include "core/symmetry/canonical.h"

namespace kopi::minlex {

// The canonical form of any grid. It is slower than a kernel, but copes with digits that repeat in
// a line and with grids that have very many symmetries. Thread-safe.
Canonical general_search(const Grid& grid);

}  // namespace kopi::minlex
