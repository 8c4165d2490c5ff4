#include <map>

#include "catalog/catalog.h"
#include "catalog_fixture.h"
#include "core/symmetry/canonical.h"

namespace kopi::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class DeepSearch : public CatalogTest {
 protected:
  // Each is at most one clue out and one in from its root, so all of a root's are within the
  // guarantee. The roots are a puzzle, a 17-clue puzzle, and grids with many solutions and none.
  std::vector<Grid> relatives(int count) {
    const std::array roots{
        random_puzzle(random_),
        Grid::parse(
            ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6..."),
        random_subset(shifted_rows_solution(), 18, random_), random_cells(random_, 20, 6)};
    std::vector<Grid> grids(count);
    for (int i = 0; i < count; ++i) {
      const int removed = random_below(random_, 3) == 0 ? 0 : 1;
      grids[i] = disguise(with_changed_clues(roots.at(i % roots.size()), removed,
                                             random_below(random_, 2), random_),
                          random_);
    }
    return grids;
  }

  const SearchOptions deep_{Depth::kDeep};
};

TEST_F(DeepSearch, FindsWhatComparingEveryPairFinds) {
  const std::vector<Grid> stored = relatives(32);
  import(stored, {.collection = "all"});
  int similar = 0;
  for (const Grid& grid : std::span(stored).first(8)) {
    std::vector<Standing> expected;
    for (std::size_t i = 0; i < stored.size(); ++i) {
      const Explanation pair = compare(grid, stored[i], true);
      if (pair.kind != MatchKind::kDifferent) expected.emplace_back(pair.kind, -pair.shared, i + 1);
    }
    std::ranges::sort(expected);
    EXPECT_EQ(all_matches(grid, deep_, 3), expected);
    similar += std::erase_if(
        expected, [](const Standing& one) { return std::get<0>(one) == MatchKind::kSimilar; });
    EXPECT_EQ(all_matches(grid, {Depth::kNear}, 100), expected);
  }
  EXPECT_GT(similar, 15);
}

TEST_F(DeepSearch, ChecksAFileAgainstTheStoreAndItself) {
  const std::vector<Grid> grids = relatives(120);
  const std::vector<Grid> stored(grids.begin(), grids.begin() + 40);
  const std::vector<Grid> file(grids.begin() + 40, grids.end());
  import(stored, {.collection = "all"});
  const auto report = check(file, deep_);
  const std::vector<Finding> findings = findings_of(*report);
  ASSERT_EQ(findings.size(), file.size());
  std::map<std::uint64_t, Standing> expected;
  for (std::size_t i = 0; i < file.size(); ++i) {
    // The weak matches of 17 clues are listed last.
    EXPECT_THAT(standings_of(file[i], findings[i].matches),
                ::testing::UnorderedElementsAreArray(plain_search(file[i], stored, true)));
    for (const Standing& standing : plain_search(file[i], std::span(file).first(i), true)) {
      if (std::get<0>(standing) >= MatchKind::kEdited) expected.try_emplace(i + 1, standing);
    }
  }
  std::map<std::uint64_t, Standing> found;
  report->visit_related([&](const Related& pair) {
    found[pair.puzzle.position] = {pair.explanation.kind, -pair.explanation.shared,
                                   pair.to.position};
  });
  EXPECT_EQ(found, expected);
  EXPECT_GT(report->overview().related[MatchKind::kSimilar], 0U);
  EXPECT_FALSE(report->overview().search_cut_short);
}

TEST_F(DeepSearch, FindsTheCopiesInEveryStretchOfThousands) {
  std::vector<Grid> stored(150);
  for (Grid& grid : stored) grid = random_puzzle(random_);
  import(stored, {.collection = "all"});
  std::vector<Grid> file(30 * stored.size());
  for (std::size_t i = 0; i < file.size(); ++i) {
    file[i] = i % 30 == 0 ? disguise(with_changed_clues(stored[i / 30], 2, 2, random_), random_)
                          : random_subset(random_solution(random_), 30, random_);
  }
  const std::vector<Finding> findings = findings_of(*check(file, deep_));
  ASSERT_EQ(findings.size(), stored.size());
  for (std::size_t i = 0; i < findings.size(); ++i) {
    EXPECT_EQ(findings[i].puzzle.position, 30 * i + 1);
    EXPECT_EQ(findings[i].matches.at(0).puzzle.position, i + 1);
  }
}

TEST_F(DeepSearch, NamesWhatLacksTheIndexUntilItIsAdded) {
  const Grid grid = random_puzzle(random_);
  const Grid copy = disguise(with_changed_clues(grid, 2, 2, random_), random_);
  EXPECT_EQ(import({grid}, {.collection = "old", .indexes = kNearIndexes}).indexes, kNearIndexes);
  EXPECT_THAT(catalog_.search(copy, {Depth::kNear}, {}).near.value().unsearched, IsEmpty());
  EXPECT_THAT(catalog_.search(copy, deep_, {}).near.value().unsearched, ElementsAre("old"));
  EXPECT_EQ(catalog_.collection("old").indexes, kNearIndexes);

  EXPECT_EQ(catalog_.reindex(std::nullopt, kNearIndexes, progress_), 0U);
  EXPECT_EQ(catalog_.reindex(std::nullopt, kAllIndexes, progress_), 1U);
  const Matches found = catalog_.search(copy, deep_, {});
  EXPECT_EQ(found.total, 1U);
  EXPECT_THAT(found.near.value().unsearched, IsEmpty());
  EXPECT_THAT(catalog_.diagnose({}).faults, IsEmpty());
}

TEST_F(DeepSearch, KeepsApartClassesWhoseKeysStartAlike) {
  const Grid grid = random_puzzle(random_);
  const PuzzleId id = catalog_.add(grid, {}, std::nullopt).stored.puzzle.id;
  const Grid stranger = canonical_form(random_puzzle(random_));
  Digest alike = hash_of(canonical_form(grid));
  alike[7] ^= 1;
  const PuzzleId other =
      store()
          ->add({.grid = stranger, .canonical = stranger, .hash = alike, .request = sha256("")}, {},
                {})
          .puzzle.id;
  const Grid copy = with_changed_clues(grid, 2, 2, random_);
  const auto found_ids = [&] {
    std::vector<PuzzleId> ids;
    for (const Match& match : catalog_.search(copy, deep_, {}).matches)
      ids.push_back(match.puzzle.id);
    return ids;
  };
  EXPECT_THAT(found_ids(), ElementsAre(id));
  catalog_.remove(other);
  EXPECT_THAT(found_ids(), ElementsAre(id));
}

TEST_F(DeepSearch, SaysWhenACrowdStopsItAndStillSearchesOtherCollections) {
  const Grid root = random_puzzle(random_);
  std::vector<Grid> crowd(10'000);
  for (Grid& grid : crowd) grid = with_changed_clues(root, 2, 2, random_);
  import(crowd, {.collection = "crowd"});
  // It has fewer parts in common with the root than any of the crowd.
  Grid source = root;
  for (int digit = 1; digit <= 4; ++digit) *std::ranges::find(source.cells, digit) = 0;
  import({source}, {.collection = "source"});
  const Matches found = catalog_.search(root, deep_, {.limit = 1});
  EXPECT_EQ(found.near.value().search_cut_short, true);
  EXPECT_GT(found.total, 8000U);
  const auto report = check({root}, deep_);
  EXPECT_TRUE(report->overview().search_cut_short);
  EXPECT_EQ(report->overview().sources.size(), 2U);
  EXPECT_EQ(catalog_.search(random_puzzle(random_), deep_, {}).near.value().search_cut_short,
            false);
}

}  // namespace
}  // namespace kopi::test
