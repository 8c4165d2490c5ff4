#pragma once

#include <opencv2/core.hpp>

#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

// Follows ruled lines through a picture. An edge is the piece of a line between two crossings.
namespace kopi::pages {

// Starts from one cell, and adds a row or a column on any side on which most of the lines go on.
// It does not ask for a line beyond that row, so a grid needs no frame.
Lattice grow(const Picture& picture, Lattice cell);

// How much ink there is in the top edge of each cell, and in the edges below the last row.
cv::Mat1f horizontal_edge_weights(const Picture& picture, const Lattice& lattice);

}  // namespace kopi::pages
