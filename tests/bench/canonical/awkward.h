#pragma once

#include <vector>

#include "bench/harness.h"
#include "core/grid/grid.h"

namespace kopi::bench {

// Times awkward grids against `ordinary` ones, all within this process: the vectors, and the worst
// that `climbs` seeded hill-climbing searches find.
void measure_awkward_grids(const std::vector<Grid>& ordinary, int climbs, Scoreboard& board);

}  // namespace kopi::bench
