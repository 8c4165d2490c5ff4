#pragma once

#include <vector>

#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

namespace kopi::pages {

// The ruled tables of a picture that have at least three rows and columns. None overlaps another
// but in a samurai, and each one's top is the side nearest to the top of the picture.
std::vector<Lattice> find_lattices(const Picture& picture);

// Whether heavy lines divide a table, one way or the other, as they would a whole grid.
bool is_part_of_grid(const Picture& picture, const Lattice& table);

}  // namespace kopi::pages
