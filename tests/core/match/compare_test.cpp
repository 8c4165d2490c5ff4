#include <utility>

#include "match/exhaustive.h"
#include "pairs.h"

namespace kopi::test {
namespace {

int checked_most_shared(const Grid& from, const Grid& to) {
  return checked_explanation(from, to, MatchKind::kDifferent).shared;
}

TEST(Compare, NamesTheStrongestKind) {
  Random random(1);
  const Grid solution = random_solution(random);
  const Grid puzzle = random_puzzle_on(solution, random);
  for (const auto& [other, kind] :
       {std::pair{puzzle, "identical"},
        {disguise(puzzle, random), "equivalent"},
        {disguise(with_digits_of(solution, 1, puzzle, random), random), "edited"},
        {disguise(solution, random), "same_solution"}}) {
    const Explanation explanation = compare(puzzle, other);
    EXPECT_EQ(name_of(explanation.kind), kind);
    EXPECT_EQ(explanation.shared, puzzle.clues());
    EXPECT_EQ(fault_in(explanation, puzzle, other), "");
  }
  EXPECT_EQ(name_of(compare(puzzle, random_puzzle(random)).kind), "different");
  EXPECT_EQ(compare(Grid{}, Grid{}).kind, MatchKind::kIdentical);
}

TEST(Compare, ExplainsOnlyTheKindAskedFor) {
  Random random(2);
  const Grid puzzle = random_puzzle(random);
  EXPECT_FALSE(explain(puzzle, disguise(puzzle, random), MatchKind::kIdentical));
  EXPECT_FALSE(explain(puzzle, random_puzzle(random), MatchKind::kEquivalent));
  EXPECT_EQ(explain(puzzle, puzzle, MatchKind::kEquivalent).value_or(Explanation{}).kind,
            MatchKind::kIdentical);
}

TEST(Compare, AReusedExplainerGivesTheSameAnswers) {
  Random random(3);
  const Grid solution = shifted_rows_solution();
  const Grid puzzle = random_puzzle_on(solution, random);
  Explainer explainer(puzzle);
  for (int i = 0; i < 30; ++i) {
    const Grid other = disguise(with_digits_of(solution, i % 3, puzzle, random), random);
    const Explanation fresh = compare(puzzle, other);
    const Explanation reused = explainer.explain(other, fresh.kind).value_or(Explanation{});
    EXPECT_EQ(reused.transform, fresh.transform);
    EXPECT_EQ(reused.added, fresh.added);
    EXPECT_EQ(reused.chance, fresh.chance);
  }
}

TEST(Compare, EqualsAnExhaustiveSearchOnPuzzles) {
  Random random(4);
  for (int i = 0; i < 5; ++i) {
    const Grid a = random_puzzle(random);
    const Grid b = random_puzzle(random);
    EXPECT_EQ(checked_most_shared(a, b), most_shared_exhaustively(a, b));
  }
}

TEST(Compare, EqualsAnExhaustiveSearchOnAnyGrids) {
  Random random(5);
  for (const auto& [a, b] : {std::pair{random_cells(random, 7), random_cells(random, 9, 3)},
                             {random_cells(random, 17, 2), random_cells(random, 30)},
                             {random_cells(random, 12), random_cells(random, 60)},
                             {random_cells(random, kCells), random_solution(random)}}) {
    const int most = most_shared_exhaustively(a, b);
    EXPECT_EQ(checked_most_shared(a, b), most);
    EXPECT_EQ(checked_most_shared(b, a), most);
  }
}

TEST(Compare, SharesAsMuchUnderEveryDisguise) {
  Random random(6);
  for (int clues = 0; clues <= kCells; clues += 9) {
    const Grid a = random_cells(random, clues, 1 + random_below(random, kSide));
    const Grid b = random_cells(random, random_below(random, kCells + 1));
    EXPECT_EQ(checked_most_shared(a, b),
              checked_most_shared(disguise(b, random), disguise(a, random)));
  }
}

TEST(Compare, SeesThroughSeveralChangedClues) {
  Random random(7);
  for (int changed = 2; changed <= 6; ++changed) {
    const Grid puzzle = random_puzzle(random);
    Grid copy = random_subset(puzzle, puzzle.clues() - changed, random);
    while (copy.clues() < puzzle.clues()) copy.cells[random_cell(puzzle, false, random)] = 1;
    EXPECT_TRUE(checked_explanation(puzzle, copy, MatchKind::kDifferent).transform.empty());
    EXPECT_EQ(checked_most_shared(puzzle, disguise(copy, random)), puzzle.clues() - changed);
  }
}

}  // namespace
}  // namespace kopi::test
