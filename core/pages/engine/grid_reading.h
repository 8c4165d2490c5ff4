#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/pages/engine/cell_classifier.h"
#include "core/pages/engine/text_layer.h"
#include "core/pages/page.h"

namespace kopi::pages {

inline constexpr const char* kEmpty = "it is empty, or nearly";
inline constexpr const char* kCutOff = "it is cut off";

// A table on the page: a puzzle, or something like one with a reason to leave it out, or neither.
struct Finding {
  Lattice lattice;
  std::optional<PageGrid> puzzle;
  std::string fault;
};

// Reads one table by what is within its outline. `words` is the page's text layer, if it has one.
Finding examine(const Picture& picture, const Lattice& lattice, const std::vector<Word>& words,
                CellClassifier& classifier);

// The equal squares, each with boxes or regions, that a table is made of when grids stand close
// together. Empty for any other table.
std::vector<Lattice> tiles_of(const Picture& picture, const Lattice& table);

}  // namespace kopi::pages
