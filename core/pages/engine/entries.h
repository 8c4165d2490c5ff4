#pragma once

#include <vector>

#include "core/pages/engine/cell_classifier.h"
#include "core/pages/page.h"
#include "core/puzzle/board.h"

// Tells a grid's clues from what a solver has added. The clues are printed, share one style, and
// alone have one solution.
namespace kopi::pages {

struct Entries {
  std::vector<SolverEntry> possible;
  bool handwritten = false;
  bool are_plain = false;  // Some cannot be parts of a sign that runs from cell to cell.

  // With those that are not among its clues.
  PageGrid added_to(PageGrid chosen) const;
};

bool is_in_group(const Board& rules, int cell);

// Makes the chance that a cell holds an entry part of the chance that it is blank.
Entries take_out_entries(const Picture& picture, const Lattice& lattice, const Board& rules,
                         GridChances& chances);

}  // namespace kopi::pages
