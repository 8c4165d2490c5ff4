#pragma once

#include "core/pages/engine/cell_classifier.h"
#include "core/pages/page.h"
#include "core/puzzle/any_grid.h"

// Decides what a grid holds, and which cells are doubtful. It sees that one grid and nothing else.
namespace kopi::pages {

// The likeliest reading that has one solution, or failing that the likeliest of all. A cell is
// doubtful if the pixels left it open. Without one solution, some cell always is. The cells of
// `rules` are not looked at.
PageGrid choose_from_pixels(const GridChances& chances, const Board& rules);

// `text` is the text layer's grid, with the rules that are drawn. It is taken as it is if the
// pixels bear it out. If they bear out most of it, it is a second opinion on each cell; otherwise
// it is ignored.
PageGrid choose_with_text(GridChances chances, const AnyGrid& text);

}  // namespace kopi::pages
