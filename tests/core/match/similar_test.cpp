#include "core/match/similar.h"

#include "match/exhaustive.h"
#include "pairs.h"

namespace kopi::test {
namespace {

bool index_finds(const Grid& a, const Grid& b) {
  const std::vector<PartKey> others = part_keys(b);
  return std::ranges::any_of(part_keys(a), [&](const PartKey& one) {
    return std::ranges::any_of(others, [&](const PartKey& other) {
      return one.key == other.key && may_be_similar(one.sketch, other.sketch);
    });
  });
}

TEST(Similar, NeedsFifteenCluesAndFourFifthsOfEach) {
  EXPECT_EQ(least_shared_if_similar(17, 17), 15);
  EXPECT_EQ(least_shared_if_similar(17, 19), 16);
  EXPECT_EQ(least_shared_if_similar(25, 20), 20);
  EXPECT_EQ(least_shared_if_similar(22, 26), 21);
  Random random(1);
  const Grid grid = random_subset(random_solution(random), 25, random);
  const Grid at_the_limit = disguise(with_changed_clues(grid, 5, 5, random), random);
  EXPECT_EQ(checked_explanation(grid, at_the_limit, MatchKind::kSimilar).shared, 20);
  EXPECT_EQ(compare(grid, at_the_limit, true).kind, MatchKind::kSimilar);
  EXPECT_EQ(compare(grid, at_the_limit).kind, MatchKind::kDifferent);
  const Grid beyond = disguise(with_changed_clues(grid, 5, 6, random), random);
  EXPECT_FALSE(explain(grid, beyond, MatchKind::kSimilar));
  EXPECT_EQ(compare(grid, beyond, true).kind, MatchKind::kDifferent);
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

// Databases hold these values.
TEST(PartKeys, NeverChange) {
  const std::vector<PartKey> keys = part_keys(Grid::parse(
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"));
  std::uint64_t sum = 0;
  for (const PartKey& part : keys) sum += part.sketch * part.key;
  EXPECT_EQ(keys.size(), 79U);
  EXPECT_EQ(sum, 17835640230640615424U);
}

}  // namespace
}  // namespace kopi::test
