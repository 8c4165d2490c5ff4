#pragma once

#include "core/grid/grid.h"
#include "core/pages/engine/cell_classifier.h"
#include "core/pages/page.h"

// Decides what a grid holds, and which cells are doubtful. It sees that one grid and nothing else.
namespace kopi::pages {

// The likeliest reading that has one solution, or failing that the likeliest of all. A cell is
// doubtful if the pixels left it open. Without one solution, some cell always is.
PageGrid choose_from_pixels(const GridChances& chances);

// `text` is the text layer's grid. It is taken as it is if the pixels bear it out. If they bear out
// most of it, it is a second opinion on each cell; otherwise it is ignored.
PageGrid choose_with_text(GridChances chances, Grid text);

}  // namespace kopi::pages
