#pragma once

#include "core/puzzle/any_grid.h"

// The models of accident in strength.h, for any size and rules. Small grids have few solutions and
// generators favour some, so these err on the side of accident. docs/other-sizes.md has them in
// words. Every grid is a canonical form. Thread-safe.
namespace kopi {

// The chance that a puzzle made apart from this one is equivalent to it.
double chance_of_copy(const AnyGrid& form);

// That it is also the same cell for cell: its digits at least are labelled alike.
double chance_of_identical(const AnyGrid& form);

// The chance that two puzzles made apart are an edit apart, as these are.
double chance_of_edit(const AnyGrid& a, const AnyGrid& b);

// How many solutions its rules allow, counting all disguises as one: a cautious estimate.
double solution_classes(const Board& form);

// That two puzzles on its solution share so many of the clues in their placements.
double chance_on_one_solution(const Board& form, int shared, int clues_a, int clues_b,
                              int symmetries);

}  // namespace kopi
