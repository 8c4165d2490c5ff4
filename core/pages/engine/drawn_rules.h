#pragma once

#include <optional>
#include <vector>

#include "core/pages/engine/markings.h"
#include "core/puzzle/board.h"

// What the lines, shading and signs of a grid say about its rules.
namespace kopi::pages {

// An empty board with the boxes or regions that heavy lines or shades mark out, if they do.
std::optional<Board> drawn_regions(const Markings& markings);
// One with the boxes whose lines are the heaviest on the whole. Nothing if the side is a prime.
std::optional<Board> likeliest_boxes(const Markings& markings);

// Whether many heavy lines run through the regions of `board`.
bool has_other_heavy_lines(const Markings& markings, const Board& board);

// Adds the long diagonals that have a line along them, and tells whether there are any.
bool add_lined_diagonals(const Markings& markings, Board& board);

// Adds the diagonals or windows that are shaded or outlined.
void add_outlined_sets(const Markings& markings, Board& board);

// `sums` has the small number in each cell, or 0. Adds nothing, and is false, unless outlines or
// colours mark out cages with one sum each.
bool add_cages(const Markings& markings, const std::vector<int>& sums, Board& board);

// Signs that the rules and clues of `board` do not explain, from the least telling to the most.
enum class Signs {
  kNone,
  kFew,    // They may be dirt, or a shadow.
  kMany,   // They may be a watermark, or a solver's.
  kClear,  // Shades, shapes or a few lines, on a clean page. On a screen they may be highlights.
  kSure    // Dots, inequalities, or lines from cell to cell.
};
Signs unknown_signs(const Markings& markings, const Board& board);

}  // namespace kopi::pages
