#include "core/match/similar.h"

#include <set>

#include "core/support/sorted.h"
#include "match/exhaustive.h"
#include "pairs.h"

namespace kopi::test {
namespace {

template <typename Fits>
bool meets_stored(const std::vector<PartKey>& keys, const Grid& stored, Fits fits) {
  return std::ranges::any_of(part_keys(stored, KeyUse::kStore), [&](const PartKey& other) {
    return std::ranges::any_of(items_with(keys, &PartKey::key, other.key),
                               [&](const PartKey& one) { return fits(one, other.sketch); });
  });
}

bool index_finds(const Grid& stored, const Grid& asked) {
  const std::vector<std::uint32_t> hashes = part_hashes(asked);
  return meets_stored(part_keys(asked, KeyUse::kLookUp), stored, may_be_similar) &&
         std::ranges::any_of(part_hashes(stored), [&](std::uint32_t hash) {
           return std::ranges::binary_search(hashes, hash);
         });
}

TEST(Similar, NeedsFifteenCluesAndFourFifthsOfTheFewer) {
  EXPECT_EQ(least_shared_if_similar(17, 17), 15);
  EXPECT_EQ(least_shared_if_similar(17, 19), 15);
  EXPECT_EQ(least_shared_if_similar(25, 20), 16);
  EXPECT_EQ(least_shared_if_similar(24, 36), 20);
  Random random(1);
  const Grid grid = random_subset(random_solution(random), 25, random);
  const Grid at_the_limit = disguise(with_changed_clues(grid, 5, 9, random), random);
  EXPECT_EQ(checked_explanation(grid, at_the_limit, MatchKind::kSimilar).shared, 20);
  EXPECT_EQ(compare(grid, at_the_limit, true).kind, MatchKind::kSimilar);
  EXPECT_EQ(compare(grid, at_the_limit).kind, MatchKind::kDifferent);
  const Grid beyond = disguise(with_changed_clues(grid, 6, 9, random), random);
  EXPECT_FALSE(explain(grid, beyond, MatchKind::kSimilar));
  EXPECT_EQ(compare(grid, beyond, true).kind, MatchKind::kDifferent);
}

TEST(Similar, IsNotWhatAFullGridHoldsOfAnyPuzzle) {
  Random random(6);
  int four_fifths = 0;
  for (int i = 0; i < 12; ++i) {
    const Grid sparse = random_subset(random_solution(random), 20, random);
    const Explanation pair = compare(sparse, random_solution(random), true);
    EXPECT_EQ(pair.kind, MatchKind::kDifferent);
    four_fifths += pair.shared >= 16 ? 1 : 0;
  }
  EXPECT_GT(four_fifths, 6);
}

TEST(Similar, IsLessSurprisingFromOneBaseGrid) {
  Random random(7);
  const auto chance_over_usual = [](const Grid& a, const Grid& b) {
    const Explanation pair = checked_explanation(a, b, MatchKind::kSimilar);
    return pair.chance.value_or(0) / chance_of_aligning(pair.shared, a.clues(), b.clues());
  };
  // A generator that only blanks cells leaves many solutions.
  for (const Grid& base : {random_solution(random), shifted_rows_solution()}) {
    const Grid sparse = random_subset(base, 22, random);
    const Grid dense = with_digits_of(base, 38, random_subset(sparse, 21, random), random);
    EXPECT_GT(chance_over_usual(sparse, disguise(dense, random)), 1000);
  }
}

TEST(Similar, OnNearSolutionsHasOneChanceUnderEveryDisguise) {
  Random random(12);
  for (int made = 0; made < 60;) {
    const Grid puzzle = random_puzzle(random);
    const std::optional<Grid> copy = easy_edition(puzzle, 2, 14, random);
    if (!copy) continue;
    ++made;
    EXPECT_EQ(checked_explanation(disguise(*copy, random), puzzle, MatchKind::kSimilar).chance,
              checked_explanation(*copy, puzzle, MatchKind::kSimilar).chance);
  }
}

TEST(Similar, IsLessSurprisingOnOnePattern) {
  Random random(8);
  const Grid grid = random_puzzle(random);
  Grid refilled = random_subset(grid, grid.clues() - 4, random);
  for (int cell = 0; cell < kCells; ++cell) {
    if (refilled.cells[cell] != grid.cells[cell])
      refilled.cells[cell] = 1 + grid.cells[cell] % kSide;
  }
  const Explanation pair =
      checked_explanation(grid, disguise(refilled, random), MatchKind::kSimilar);
  EXPECT_GT(pair.chance, 10 * chance_of_aligning(pair.shared, grid.clues(), grid.clues()));
}

TEST(Similar, IsShownAsCompareShowsIt) {
  Random random(2);
  for (int clues = 17; clues <= 70; clues += 4) {
    const Grid grid = random_subset(random_solution(random), clues, random);
    const Grid copy = disguise(with_changed_clues(grid, 2, 2, random), random);
    const Explanation found = checked_explanation(grid, copy, MatchKind::kSimilar);
    EXPECT_EQ(found.transform, checked_explanation(grid, copy, MatchKind::kDifferent).transform);
    EXPECT_TRUE(found.unusual);
  }
}

TEST(Similar, SharesWhatAnExhaustiveSearchFinds) {
  Random random(3);
  // The many symmetries offer alignments that are nearly as good as the best.
  const Grid grid = random_subset(most_symmetric_solution(), 24, random);
  const Grid copy = disguise(with_changed_clues(grid, 4, 4, random), random);
  EXPECT_EQ(checked_explanation(grid, copy, MatchKind::kSimilar).shared,
            most_shared_exhaustively(grid, copy));
}

TEST(PartKeys, FindEveryCopyWithTwoCluesOutAndTwoIn) {
  Random random(4);
  for (int i = 0; i < 1500; ++i) {
    // Sparse, dense, with digits missing, symmetric, and against the rules.
    const int clues = i % 2 == 0 ? 17 + i / 2 % 3 : 17 + random_below(random, 63);
    const Grid grid = i % 3 == 0   ? random_cells(random, clues, 1 + random_below(random, kSide))
                      : i % 3 == 1 ? random_subset(shifted_rows_solution(), clues, random)
                                   : random_subset(random_solution(random), clues, random);
    Grid copy = random_subset(grid, clues - random_below(random, 3), random);
    const int shared = copy.clues();
    for (int added = random_below(random, 3); added > 0; --added) {
      copy.cells[random_cell(copy, false, random)] = 1 + random_below(random, kSide);
    }
    ASSERT_GE(shared, least_shared_if_similar(clues, copy.clues()));
    ASSERT_TRUE(index_finds(grid, disguise(copy, random))) << grid.text() << ' ' << copy.text();
  }
}

TEST(PartKeys, FindEverySimilarPairWhoseSolutionsDifferInFourDigits) {
  Random random(9);
  int similar = 0;
  for (int i = 0; i < 150; ++i) {
    const Grid solution = i % 5 == 0 ? shifted_rows_solution() : random_solution(random);
    const Grid puzzle =
        with_digits_of(solution, i % 3 * 4, random_puzzle_on(solution, random), random);
    const int added = random_below(random, kCells - puzzle.clues() + 1);
    const std::optional<Grid> made = easy_edition(puzzle, 1 + i % 2, added, random);
    if (!made) continue;
    const Grid copy = disguise(*made, random);
    if (compare(puzzle, copy, true).kind != MatchKind::kSimilar) continue;
    ++similar;
    ASSERT_TRUE(index_finds(puzzle, copy) && index_finds(copy, puzzle))
        << puzzle.text() << ' ' << copy.text();
  }
  EXPECT_GT(similar, 100);
}

TEST(PartKeys, FindAPaddedCopyThatWasLeftWithAFewSolutions) {
  Random random(14);
  for (int made = 0; made < 100;) {
    const Grid puzzle = random_puzzle(random);
    const Grid solution = solve(puzzle).solution;
    Grid copy = random_subset(puzzle, puzzle.clues() - 2, random);
    while (copy.clues() < puzzle.clues() + 13) {
      const int cell = random_cell(puzzle, false, random);
      copy.cells[cell] = solution.cells[cell];
    }
    const std::vector<Grid> solutions = few_solutions(copy, 16);
    if (solutions.size() < 2) continue;
    ++made;
    ASSERT_EQ(std::ranges::count(solutions, solution), 1);
    EXPECT_EQ(few_solutions(copy, solutions.size()), solutions);
    EXPECT_TRUE(few_solutions(copy, solutions.size() - 1).empty());
    copy = disguise(copy, random);
    ASSERT_TRUE(index_finds(puzzle, copy) && index_finds(copy, puzzle)) << copy.text();
  }
}

TEST(PartKeys, FindAPuzzleThatWasFilledInWithOneSlip) {
  Random random(10);
  for (int i = 0; i < 100; ++i) {
    const Grid puzzle = random_puzzle(random);
    const Grid started = disguise(part_solved(puzzle, 20, 1, random), random);
    ASSERT_TRUE(index_finds(puzzle, started) && index_finds(started, puzzle)) << started.text();
  }
}

TEST(PartKeys, FindMostCopiesOnAnotherSolutionOnceThinned) {
  Random random(11);
  int found = 0;
  for (int made = 0; made < 100;) {
    const Grid puzzle = random_puzzle(random);
    const std::optional<Grid> copy = on_another_solution(puzzle, 2, 10, random);
    if (!copy) continue;
    ++made;
    const std::vector<PartKey> keys =
        thinned_part_keys(disguise(*copy, random), kFewestPuzzleClues);
    found += index_finds(puzzle, *copy) || meets_stored(keys, puzzle, may_be_padded) ? 1 : 0;
  }
  EXPECT_GE(found, 90);
}

TEST(PartKeys, FindMostCopiesWithMoreChanges) {
  constexpr int kCopies = 600;
  Random random(5);
  std::array<int, 5> found{};
  for (int i = 0; i < kCopies; ++i) {
    const Grid grid = random_puzzle(random);
    for (const int changes : {3, 4}) {
      found.at(changes) +=
          index_finds(grid, disguise(with_changed_clues(grid, changes, changes, random), random));
    }
  }
  EXPECT_GE(found[3], 0.85 * kCopies);
  EXPECT_GE(found[4], 0.45 * kCopies);
}

TEST(PartKeys, ToLookUpAreTheSameUnderEveryDisguise) {
  Random random(12);
  for (int i = 0; i < 200; ++i) {
    const Grid solution = i % 4 == 0 ? shifted_rows_solution() : random_solution(random);
    const Grid puzzle = random_puzzle_on(solution, random);
    ASSERT_EQ(part_keys(puzzle, KeyUse::kLookUp),
              part_keys(disguise(puzzle, random), KeyUse::kLookUp))
        << puzzle.text();
  }
}

TEST(PartKeys, OfStrangersSolutionsSeldomMeet) {
  Random random(13);
  std::multiset<std::int64_t> stored;
  for (int i = 0; i < 300; ++i) {
    for (const PartKey& part : part_keys(random_puzzle(random), KeyUse::kStore)) {
      if ((part.key & kPartOfSolution) != 0) stored.insert(part.key);
    }
  }
  ASSERT_GT(stored.size(), 10'000U);
  std::size_t met = 0;
  for (int i = 0; i < 300; ++i) {
    for (const PartKey& part : part_keys(random_puzzle(random), KeyUse::kLookUp))
      met += stored.count(part.key);
  }
  EXPECT_LT(met, 300U * 300 / 1000);
}

// Databases hold these values.
TEST(PartKeys, NeverChange) {
  const std::vector<PartKey> keys = part_keys(
      Grid::parse(
          "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
      KeyUse::kStore);
  std::uint64_t sum = 0;
  for (const PartKey& part : keys) sum += part.sketch * part.key;
  EXPECT_EQ(keys.size(), 118U);
  EXPECT_EQ(sum, 13951964078785167360U);
}

}  // namespace
}  // namespace kopi::test
