#pragma once

#include "core/grid/grid.h"

namespace kopi::test {

struct Exhaustive {
  Grid form;
  int ways = 0;  // How many orders of rows and columns, transposed or not, reach it.
};

// The canonical form by its definition: tries all 3,359,232 orders.
Exhaustive exhaustive_form(const Grid& grid);

}  // namespace kopi::test
