#include "catalog/search/shortfalls.h"
#include "render/words/search.h"
#include "render/words/steps.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <initializer_list>

namespace kopi::render {
namespace {

using testing::ElementsAre;

// A clue is written as its row, column and digit.
std::string motion_between(std::initializer_list<int> from, std::initializer_list<int> to) {
  const auto grid_with = [](std::initializer_list<int> clues) {
    Grid grid;
    for (const int clue : clues) grid.at(clue / 100 - 1, clue / 10 % 10 - 1) = clue % 10;
    return grid;
  };
  return plain_motion(grid_with(from), grid_with(to)).value_or("none");
}

std::vector<std::string> edit_texts(const Explanation& explanation) {
  std::vector<std::string> texts;
  for (const Edit& edit : edits_of(explanation)) texts.push_back(edit.text);
  return texts;
}

TEST(StepWords, NamesEveryOperation) {
  EXPECT_EQ(step_words(Operation::parse("F")), "Turn the rows into columns");
  EXPECT_EQ(step_words(Operation::parse("D 3 5")), "Swap the digits 3 and 5");
  EXPECT_EQ(step_words(Operation::parse("R 1 3")), "Swap rows 1–3 with rows 7–9");
  EXPECT_EQ(step_words(Operation::parse("C 2 3")), "Swap columns 4–6 with columns 7–9");
  EXPECT_EQ(step_words(Operation::parse("r 7 9")), "Swap rows 7 and 9");
  EXPECT_EQ(step_words(Operation::parse("c 4 5")), "Swap columns 4 and 5");
}

TEST(StepWords, ListsRemovedCluesBeforeAddedOnes) {
  EXPECT_THAT(edit_texts({.removed = {{1, 2, 5}}, .added = {{4, 4, 3}, {9, 1, 8}}}),
              ElementsAre("Remove the 5 in row 1, column 2",
                          "Add a 3 in row 4, column 4; an 8 in row 9, column 1"));
  EXPECT_THAT(edit_texts({}), testing::IsEmpty());
}

TEST(StepWords, NamesAChangedClueInBothGrids) {
  EXPECT_THAT(
      edit_texts({.transform = {Operation::parse("F"), Operation::parse("D 5 9")},
                  .removed = {{1, 2, 9}, {7, 4, 2}},
                  .added = {{1, 2, 8}, {3, 6, 1}}}),
      ElementsAre("Change the 9 in row 1, column 2 to an 8 (in A, the 5 in row 2, column 1)",
                  "Remove the 2 in row 7, column 4 (in A, the 2 in row 4, column 7)",
                  "Add a 1 in row 3, column 6 (in A, row 6, column 3)"));
}

TEST(StepWords, SaysWhetherAnOverlapIsUsual) {
  EXPECT_EQ(weight_words({.kind = MatchKind::kEdited, .usual = 12, .unusual = true}),
            "That is far more than unrelated puzzles share (usually 12).");
  EXPECT_EQ(
      weight_words({.kind = MatchKind::kDifferent, .chance = 0.6, .usual = 12, .unusual = false}),
      "That is about what unrelated puzzles share (usually 12). Two unrelated puzzles of these "
      "sizes would share this many clues more often than not. That can well be coincidence.");
  EXPECT_EQ(weight_words(
                {.kind = MatchKind::kSameSolution, .chance = 0.99, .usual = 8, .unusual = false}),
            "That is about what unrelated puzzles share on one solution (usually 8). Two unrelated "
            "puzzles on this solution would share this many clues more often than not. That can "
            "well be coincidence. It takes the shared solution as given: puzzles made apart almost "
            "never have the same one, but many generators use one solution for all their puzzles.");
}

TEST(StepWords, NamesOnlyPlainRotationsMirrorImagesAndRelabellings) {
  EXPECT_EQ(motion_between({121, 262}, {291, 682}), "a quarter turn clockwise");
  EXPECT_EQ(motion_between({121, 262}, {981, 842}), "a half turn");
  EXPECT_EQ(motion_between({121, 262}, {811, 422}), "a quarter turn anticlockwise");
  EXPECT_EQ(motion_between({121, 262}, {181, 242}), "a mirror image, left to right");
  EXPECT_EQ(motion_between({121, 262}, {921, 862}), "a mirror image, top to bottom");
  EXPECT_EQ(motion_between({121, 262}, {211, 622}),
            "a mirror image in the diagonal from the top left");
  EXPECT_EQ(motion_between({121, 262}, {891, 482}),
            "a mirror image in the diagonal from the top right");
  EXPECT_EQ(motion_between({121, 262}, {127, 261}), "a relabelling of the digits");
  EXPECT_EQ(motion_between({121, 262}, {985, 849}), "a half turn, with the digits relabelled");
  EXPECT_EQ(motion_between({121, 982}, {981, 122}), "a half turn");
  EXPECT_EQ(motion_between({121, 262}, {985, 845}), "none");
  EXPECT_EQ(motion_between({121, 261}, {985, 849}), "none");
  EXPECT_EQ(motion_between({121, 262}, {981}), "none");
  EXPECT_EQ(motion_between({121, 262}, {131, 262}), "none");
  EXPECT_EQ(motion_between({121, 262}, {121, 262}), "none");
}

TEST(StepWords, PutsAWholeDisguiseIntoWords) {
  const auto words = [](std::initializer_list<const char*> steps) {
    Operations operations;
    for (const char* step : steps) operations.push_back(Operation::parse(step));
    return transform_words(to_transform(operations));
  };
  EXPECT_EQ(words({}), "");
  EXPECT_EQ(words({"F", "C 1 3", "c 1 3", "c 4 6", "c 7 9", "D 2 7"}),
            "a quarter turn clockwise; then the digits 2 and 7 swapped");
  EXPECT_EQ(words({"F", "r 4 6", "C 1 2"}),
            "rows turned into columns; then rows 4 and 6 swapped; then columns put in the order 4, "
            "5, 6, 1, 2, 3, 7, 8, 9");
  EXPECT_EQ(words({"r 1 2", "r 2 3", "D 1 2", "D 2 3"}),
            "rows put in the order 2, 3, 1, 4, 5, 6, 7, 8, 9; then the digits 1 to 9 written as 3, "
            "1, 2, 4, 5, 6, 7, 8, 9");
}

TEST(StepWords, TellsTheChangeFromTheEarlierToTheLater) {
  Grid a;
  Grid b;
  for (int i = 0; i < 5; ++i) a.cells[i] = b.cells[i] = i + 1;
  a.cells[5] = 6;
  a.cells[6] = 7;
  b.cells[6] = 8;
  const Explanation how{
      .kind = MatchKind::kSimilar, .removed = {{1, 6, 6}, {1, 7, 7}}, .added = {{1, 7, 8}}};
  const auto words = [&](const char* a_date, const char* b_date) {
    return course_words(course_of(a, b, how, Date::from_text(a_date), Date::from_text(b_date)));
  };
  EXPECT_EQ(words("1999", "2020-03"),
            "By the stated dates, A (1999) is earlier than B (2020-03). B keeps 5 of A’s 7 clues, "
            "changes 1, drops 1 and adds none.");
  EXPECT_EQ(words("2021", "2020-03"),
            "By the stated dates, B (2020-03) is earlier than A (2021). A keeps 5 of B’s 6 clues, "
            "changes 1 and adds 1.");
  for (const char* open : {"2020", ""})
    EXPECT_EQ(words(open, "2020-03"), "The stated dates do not show which is the earlier.");
}

TEST(StepWords, GivesAChanceWithWhatItShows) {
  const std::pair<double, const char*> cases[] = {
      {1, "more often than not. That can well be coincidence"},
      {0.3, "about 1 time in 3. That can well be coincidence"},
      {0.0081, "about 1 time in 120. That can well be coincidence"},
      {0.001, "about 1 time in 1,000. That can well be coincidence"},
      {0.00029, "about 1 time in 3,400. That is rare for one pair"},
      {1.001e-06, "about 1 time in 1 million. That is rare for one pair"},
      {4.3e-07, "about 1 time in 2.3 million. That is rare for one pair"},
      {7e-12, "about 1 time in 140 billion. That is rare for one pair"},
      {0, "less than 1 time in a trillion. That is rare for one pair"},
  };
  for (const auto& [chance, words] : cases)
    EXPECT_THAT(chance_words(chance, MatchKind::kSameSolution), testing::HasSubstr(words));
}

TEST(StepWords, StatesEachLimitOfASearchAndNoneWhereThereIsNone) {
  using testing::HasSubstr;
  EXPECT_THAT(shortfalls_of({Solutions::kOne}), testing::IsEmpty());
  EXPECT_THAT(
      shortfall_words(shortfalls_of({Solutions::kUnknown, {""}, true, true}, 1)),
      ElementsAre(HasSubstr("the puzzles in no collection"), HasSubstr("stopped early"),
                  HasSubstr("only some of them were compared"), HasSubstr("gave up on 1 puzzle")));
}

}  // namespace
}  // namespace kopi::render
