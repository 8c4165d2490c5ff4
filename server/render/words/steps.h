#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/match.h"
#include "core/puzzle/date.h"
#include "core/symmetry/general/board_transform.h"
#include "core/symmetry/operations.h"
#include "core/symmetry/transform.h"

// Says in plain English how one grid becomes another. Thread-safe.
namespace kopi::render {

inline int cell_of(const Clue& clue, int side = kSide) {
  return (clue.row - 1) * side + clue.column - 1;
}

// The pair A and B, in the order in which its change is told.
struct Course {
  AnyGrid from;
  AnyGrid to;
  Explanation how;
  char from_name = 'A';
  char to_name = 'B';
  // Those of `from` and `to`, if they show that `from` is the earlier.
  std::optional<std::pair<Date, Date>> dates;
};

// From the earlier puzzle to the later. From A to B where the stated dates leave that open.
Course course_of(const AnyGrid& a, const AnyGrid& b, const Explanation& a_to_b,
                 const std::optional<Date>& a_date, const std::optional<Date>& b_date);

// Which is the earlier, and what the later keeps, drops and adds, in whole sentences.
std::string course_words(const Course& course);

// Where the removed clues stand before the transform.
std::vector<int> cells_only_in_first(const Explanation& explanation, const AnyGrid& from = {});

// As in "Swap rows 7 and 9".
std::string step_words(const Operation& operation, Boxes boxes = {3, 3});

// One operation, and where it and those before it lead.
struct Move {
  std::string text;
  BoardTransform net;
  Board board;
};

std::vector<Move> moves_of(const AnyGrid& from, const Explanation& explanation);
// What they add up to.
BoardTransform net_transform(const AnyGrid& from, const Explanation& explanation);

inline constexpr std::string_view kOtherRules = "The clues are the same, but the rules differ.";

// A step after the transform, and what it leaves in the cells that it changes: 0 for a blank.
struct Edit {
  std::string text;
  std::vector<Clue> cells;
  bool changes_rules = false;  // It gives the grid the cages or other rules of the second.
};

// As in "Change the 2 in row 1, column 2 to a 3 (in A, the 5 in row 4, column 7)": one for each
// cell that holds another digit in the second grid.
std::vector<Edit> changes_of(const Explanation& explanation, char from_name = 'A',
                             const AnyGrid& from = {});

// Those, then one for the other removed clues and one for the other added ones, where there are
// any: "Remove the 5 in row 1, column 2" and "Add a 3 in row 4, column 4". Last, one for the rules.
std::vector<Edit> edits_of(const Explanation& explanation, char from_name = 'A',
                           const AnyGrid& from = {});

// What leads from one grid to the other if a plain rotation, mirror image or relabelling does, as
// in "a quarter turn clockwise, with the digits relabelled". Nothing for equal grids. It goes by
// the grids, since operations leave out the swaps that move only blanks.
std::optional<std::string> plain_motion(const AnyGrid& from, const AnyGrid& to);

// A whole disguise, as in "a half turn; then the digits 1 and 2 swapped" or "rows put in the order
// 3, 1, 2, 4, 5, 6, 7, 8, 9". Empty for none.
std::string transform_words(const Transform& transform);

// As in " The rearrangement is a half turn.", with the motion between two marks. Empty unless
// plain.
std::string motion_words(const AnyGrid& from, const Explanation& explanation,
                         std::string_view open = {}, std::string_view close = {});

// What the kind means for this pair.
std::string_view meaning_of(const Explanation& explanation);
// That, and the motion.
std::string relation_words(const AnyGrid& from, const Explanation& explanation);

// How many clues are shared, what part of each grid that is, what it is worth, and whether one
// contains the other.
std::string overlap_words(const AnyGrid& a, const AnyGrid& b, const Explanation& explanation,
                          std::string_view a_name = "A", std::string_view b_name = "B");

// As in "about what unrelated puzzles share". For a pair that is no exact match.
std::string likeness_words(MatchKind kind, bool unusual);
// The same, with " (usually 12)".
std::string usual_words(const Explanation& explanation);

// As in "about 1 time in 720".
std::string frequency_words(double chance);

// What a `chance` does and does not show, in whole sentences.
std::string chance_words(double chance, MatchKind kind);

// Both of those, to follow a sentence that gives the number of shared clues.
std::string weight_words(const Explanation& explanation);

}  // namespace kopi::render
