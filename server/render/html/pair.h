#pragma once

#include <optional>
#include <string>

#include "core/grid/grid.h"
#include "core/match/match.h"
#include "core/puzzle/date.h"
#include "core/puzzle/origin.h"

// Shows how two grids are related. Every function returns HTML.
namespace kopi::render::html {

struct Side {
  AnyGrid grid;
  std::string heading;  // HTML.
  std::string facts;    // Entries of a <dl>.
  Origin origin;
  std::string crop;
  std::optional<Date> published;
};

// One grid drawn, beside its crop.
std::string drawn_alone(const Side& side);

// Both grids drawn as they are and lined up, what they share, and the steps from the earlier to the
// later in words. `explanation` leads from `a` to `b`.
std::string drawn_pair(const Side& a, const Side& b, const Explanation& explanation);

// The same evidence in a few lines, for a table: the grid reached, and the steps in notation.
std::string brief_pair(const AnyGrid& from, const AnyGrid& to, const Explanation& explanation);

}  // namespace kopi::render::html
