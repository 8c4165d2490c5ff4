#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "core/match/match.h"
#include "core/match/near_keys.h"
#include "core/symmetry/canonical.h"
#include "support/explanations.h"
#include "support/random_puzzles.h"

// What the tests of pairs share.
namespace kopi::test {

// A filled or a blank cell of `grid`, which must have one.
inline int random_cell(const Grid& grid, bool filled, Random& random) {
  for (;;) {
    const int cell = random_below(random, kCells);
    if ((grid.cells[cell] != 0) == filled) return cell;
  }
}

inline bool share_an_edit_key(const Grid& a, const Grid& b) {
  const std::vector<Key> first = edit_keys(canonical_form(a));
  const std::vector<Key> second = edit_keys(canonical_form(b));
  return std::find_first_of(first.begin(), first.end(), second.begin(), second.end()) !=
         first.end();
}

// explain(), for a pair that must be of `kind`.
inline Explanation checked_explanation(const Grid& from, const Grid& to, MatchKind kind) {
  SCOPED_TRACE(from.text() + " to " + to.text());
  Explanation explanation = explain(from, to, kind).value_or(Explanation{});
  EXPECT_EQ(explanation.kind, kind);
  EXPECT_EQ(fault_in(explanation, from, to), "");
  return explanation;
}

}  // namespace kopi::test
