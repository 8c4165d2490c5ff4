#pragma once

#include <vector>

#include "core/grid/grid.h"
#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

namespace kopi::pages {

inline bool is_nine_by_nine(const Lattice& lattice) {
  return lattice.rows() == 9 && lattice.columns() == 9;
}

// The ruled tables of a picture that have at least three rows and columns. None overlaps another,
// and each one's top is the side nearest to the top of the picture.
std::vector<Lattice> find_lattices(const Picture& picture);

// Whether the heavy lines of a 9×9 lattice mark out other shapes than the nine boxes.
bool has_irregular_boxes(const Picture& picture, const Lattice& lattice);

// Whether only some of the blank cells in its boxes are shaded or crossed, as on a diagonal.
bool has_shaded_pattern(const Picture& picture, const Lattice& lattice, const Grid& grid);

}  // namespace kopi::pages
