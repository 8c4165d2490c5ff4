#pragma once

#include <optional>

#include "core/pages/engine/cell_classifier.h"
#include "core/pages/page.h"
#include "core/puzzle/board.h"

namespace kopi::pages {

// Reads the pixels of an upright grid whose numbers go above 9, a digit at a time. Gives nothing if
// a cell holds something else.
std::optional<PageGrid> read_large_numbers(const Picture& picture, const Lattice& lattice,
                                           Board rules, CellClassifier& classifier);

}  // namespace kopi::pages
