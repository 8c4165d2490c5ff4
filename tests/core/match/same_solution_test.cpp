#include "core/match/chance.h"
#include "pairs.h"

namespace kopi::test {
namespace {

SolutionProfile profile_of(const Grid& puzzle) {
  return solve_form(canonical_form(puzzle)).profile.value_or(SolutionProfile{});
}

// The index and the explanation must tell the same story, in both directions.
Explanation checked_same_solution(const Grid& from, const Grid& to) {
  Explanation explanation = checked_explanation(from, to, MatchKind::kSameSolution);
  const SolutionProfile a = profile_of(from);
  const SolutionProfile b = profile_of(to);
  EXPECT_EQ(a.key, b.key);
  EXPECT_EQ(a.most_shared(b.placements.at(0)), explanation.shared);
  EXPECT_EQ(b.most_shared(a.placements.at(0)), explanation.shared);
  EXPECT_EQ(solve(replay(from, explanation.transform)).solution, solve(to).solution);
  return explanation;
}

TEST(SameSolution, FindsTwoToTwentyAddedDigits) {
  Random random(1);
  for (int i = 0; i < 5 * 19; ++i) {
    const int added = 2 + i % 19;
    const Grid solution = i < 19 ? most_symmetric_solution() : random_solution(random);
    const Grid puzzle = random_puzzle_on(solution, random);
    const Grid copy = disguise(with_digits_of(solution, added, puzzle, random), random);
    const Explanation explanation = checked_same_solution(puzzle, copy);
    EXPECT_EQ(explanation.shared, puzzle.clues());
    EXPECT_EQ(explanation.added.size(), added);
    EXPECT_LT(explanation.chance.value_or(1), 1e-4);
    EXPECT_EQ(compare(copy, puzzle).kind, MatchKind::kSameSolution);
  }
}

TEST(SameSolution, AlignsUnrelatedPuzzlesOverEverySymmetry) {
  Random random(2);
  for (const auto& [solution, symmetries] : {std::pair{random_solution(random), 1},
                                             {shifted_rows_solution(), 54},
                                             {most_symmetric_solution(), 648}}) {
    int unremarkable = 0;
    for (int i = 0; i < 10; ++i) {
      const Grid a = disguise(random_puzzle_on(solution, random), random);
      const Grid b = disguise(random_puzzle_on(solution, random), random);
      const Explanation explanation = checked_same_solution(a, b);
      EXPECT_EQ(explanation.chance,
                chance_on_one_solution(explanation.shared, a.clues(), b.clues(), symmetries));
      unremarkable += explanation.chance > 0.01 ? 1 : 0;
    }
    EXPECT_GE(unremarkable, 8);
  }
}

TEST(SameSolution, PrefersTheFewestOperationsAmongEqualAlignments) {
  Random random(3);
  const Grid solution = most_symmetric_solution();
  const Grid puzzle = random_puzzle_on(solution, random);
  EXPECT_TRUE(checked_same_solution(puzzle, solution).transform.empty());
  EXPECT_EQ(
      checked_same_solution(puzzle, Operation::parse("D 1 5").apply(solution)).transform.size(), 1);
}

TEST(SameSolution, NeedsOneSolutionEachAndTheSameOne) {
  Random random(4);
  const Grid solution = random_solution(random);
  const Grid puzzle = random_puzzle_on(solution, random);
  for (const Grid& other : {random_puzzle(random), random_subset(puzzle, 16, random),
                            random_cells(random, 60), Grid{}}) {
    EXPECT_FALSE(explain(puzzle, other, MatchKind::kSameSolution));
    EXPECT_FALSE(explain(other, puzzle, MatchKind::kSameSolution));
  }
}

}  // namespace
}  // namespace kopi::test
