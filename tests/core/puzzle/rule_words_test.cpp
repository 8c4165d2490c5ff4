#include "core/puzzle/rule_words.h"

#include <gtest/gtest.h>

#include "core/puzzle/notation.h"

namespace kopi {
namespace {

TEST(RuleWords, AreWholeWordsHoweverTheyAreJoined) {
  for (const char* text : {"Diagonal 7", "SUDOKU-X", "sudoku_x", "X Sudoku", "diagonalsudoku#1"})
    EXPECT_EQ(rules_named_in(text), NamedRules{.diagonal = true}) << text;
  EXPECT_EQ(rules_named_in("Killer Jigsaw, hyper"),
            (NamedRules{.windows = true, .regions = true, .cages = true}));
  EXPECT_EQ(rules_named_in("AntiKnight"), NamedRules{.unknown = "anti-knight"});
  EXPECT_EQ(rules_named_in("Anti diagonal"), NamedRules{.unknown = "anti-diagonal"});
  EXPECT_EQ(rules_named_in("Little Killer"), NamedRules{.unknown = "little-killer"});
  EXPECT_EQ(rules_named_in("Arrows and thermos").unknown, "arrow");
  for (const char* text : {"", "Narrow hyperlink", "6x6sudoku", "Sudoku X-Wing", "Classic 9x9"})
    EXPECT_EQ(rules_named_in(text), NamedRules()) << text;
}

TEST(RuleWords, InAHeadingCountOnlyIfTheSolutionsAgree) {
  const std::string classic =
      "41...6..7..65......5..4......9...6.2...1.....6.7.93...76.95..4.....21..3.......9.";
  const std::string diagonal =
      "3...4..5...9..3142....6..3.89.......................18.6..5....9756..3...2..3...7";
  const auto under = [](const std::string& cells, const char* heading) {
    const std::optional<Board> board = under_heading(parse_board(cells), rules_named_in(heading));
    return board ? text_of(*board) : "another variant";
  };
  EXPECT_EQ(under(diagonal, "Sudoku X"), diagonal + "/diagonal");
  EXPECT_EQ(under(diagonal, "Monday"), diagonal);
  for (const char* heading : {"Anti-knight", "Killer", "Jigsaw", "Windoku"}) {
    EXPECT_EQ(under(diagonal, heading), "another variant") << heading;
    EXPECT_EQ(under(classic, heading), classic) << heading;
  }
}

}  // namespace
}  // namespace kopi
