#pragma once

#include "core/match/analyzed_grid.h"
#include "core/symmetry/transform.h"

namespace kopi {

// How often accident makes a pair like this one, which `transform` lines up as similar. Solutions
// that nearly agree make that rarer than the numbers of clues suggest, and signs of one generator
// make it commoner.
double chance_of_similar(AnalyzedGrid& from, AnalyzedGrid& to, const Transform& transform);

}  // namespace kopi
