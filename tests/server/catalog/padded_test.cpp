#include <array>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/search/similar_search.h"
#include "catalog/survey/clusters.h"
#include "catalog_fixture.h"
#include "core/grid/solver.h"
#include "core/symmetry/canonical.h"
#include "support/files.h"

namespace kopi::test {
namespace {

class PaddedCopy : public CatalogTest {
 protected:
  // A thorough search misses a few copies in a hundred, but none of these.
  static constexpr std::size_t kSample = 12;

  static std::vector<Grid> sample(const std::string& name) {
    std::vector<Grid> grids = read_list(source_path("tests/data/copies/" + name + ".txt"));
    grids.resize(kSample);
    return grids;
  }

  static std::vector<Grid> joined(std::vector<Grid> first, const std::vector<Grid>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  // How many are similar to the puzzle at their own position.
  static std::size_t paired(Report& report) {
    EXPECT_FALSE(report.overview().search_cut_short);
    return std::ranges::count_if(findings_of(report), [](const Finding& finding) {
      const Match& best = finding.matches.front();
      return best.explanation.kind == MatchKind::kSimilar &&
             best.puzzle.position == finding.puzzle.position;
    });
  }

  const std::vector<Grid> originals_ = sample("originals");
  const std::vector<Grid> resolved_ = sample("new-solution-10-added");
  const SearchOptions deep_{Depth::kDeep};
  const SearchOptions thorough_{Depth::kThorough};
};

TEST_F(PaddedCopy, OnANearSolutionIsFoundDeepWhicheverIsStored) {
  const std::vector<Grid> copies = sample("two-swaps-14-added");
  import(originals_, {.collection = "originals"});
  import(copies, {.collection = "copies"});
  EXPECT_EQ(paired(*check(copies, {Depth::kDeep, {.only = {"originals"}}})), kSample);
  EXPECT_EQ(paired(*check(originals_, {Depth::kDeep, {.only = {"copies"}}})), kSample);
}

TEST_F(PaddedCopy, IsFoundAsCompareFindsItHoweverManyCluesWereAdded) {
  const Grid& puzzle = originals_.front();
  std::vector<Grid> copies;
  for (int added = 4; added <= kCells - puzzle.clues(); added += 4) {
    if (const auto copy = easy_edition(puzzle, 2, added, random_))
      copies.push_back(disguise(*copy, random_));
  }
  import(copies, {.collection = "copies"});
  const std::vector<Standing> expected = plain_search(puzzle, copies, true);
  EXPECT_GE(expected.size(), 10U);
  EXPECT_EQ(all_matches(puzzle, deep_, 100), expected);
}

TEST_F(PaddedCopy, OnAnotherSolutionTakesAThoroughSearch) {
  import(originals_, {.collection = "originals"});
  EXPECT_LT(paired(*check(resolved_, deep_)), 9U);
  EXPECT_EQ(paired(*check(resolved_, thorough_)), kSample);
  for (const Grid& copy : resolved_)
    EXPECT_EQ(all_matches(copy, thorough_, 10), plain_search(copy, originals_, true));
}

TEST_F(PaddedCopy, IsFoundOnEitherSideOfTwoFiles) {
  for (const auto& [own, other] : {std::pair{resolved_, originals_}, {originals_, resolved_}}) {
    const std::array against{NamedInput{"other", file_of(other)}};
    EXPECT_EQ(paired(*check_with(own, {.search = thorough_, .against = against})), kSample);
  }
}

TEST_F(PaddedCopy, IsFoundWithinAFileWhicheverComesFirst) {
  for (const auto& grids : {joined(originals_, resolved_), joined(resolved_, originals_)}) {
    const auto report = check_with(grids, {.search = thorough_, .alone = true});
    EXPECT_EQ(report->overview().related[MatchKind::kSimilar], kSample);
    report->visit_related(
        [](const Related& pair) { EXPECT_EQ(pair.puzzle.position - pair.to.position, kSample); });
    const ScannedFile file(file_of(grids), {}, progress_);
    EXPECT_EQ(find_clusters(file, thorough_, progress_).count, kSample);
  }
}

TEST_F(PaddedCopy, CountsBothWaysInAnOverlap) {
  import(originals_, {.collection = "originals"});
  import(resolved_, {.collection = "copies"});
  const Overlap overlap = catalog_.overlap(thorough_, progress_);
  ASSERT_EQ(overlap.pairs.size(), 2U);
  for (const Overlap::Pair& pair : overlap.pairs)
    EXPECT_EQ(pair.summary[MatchKind::kSimilar], kSample);
}

TEST_F(PaddedCopy, MayBePartSolvedWithASlip) {
  import(originals_, {.collection = "originals"});
  std::vector<Grid> started = originals_;
  for (Grid& grid : started) grid = part_solved(grid, 20, 1, random_);
  EXPECT_EQ(paired(*check(started, deep_)), kSample);
}

// So many askers leave each 16,384 entries, and the family has more under the parts of its
// solution.
TEST_F(PaddedCopy, IsNotHiddenByTheFamilyOfItsSolution) {
  const Grid solution = solve(originals_.front()).solution;
  const Grid copy = easy_edition(originals_.front(), 2, 20, random_).value();
  std::vector<Grid> family(600);
  for (Grid& grid : family) grid = random_puzzle_on(solution, random_);
  import(joined(family, {copy}), {.collection = "all"});
  Probe probe{canonical_form(originals_.front())};
  probe.solved = add_lookups(probe.entries, probe.form, kAllIndexes);
  const auto opened = store();
  const auto reader = opened->read(Store::View::kLatest);
  const Scope everything;
  const auto found =
      SimilarSearch(*reader, everything, 1 << 20).find(probe, [](Key) { return false; });
  EXPECT_FALSE(found.cut_short);
  ASSERT_EQ(found.hits.size(), 1U);
  EXPECT_EQ(found.hits[0].form, GridBytes(canonical_form(copy)));
  EXPECT_EQ(found.hits[0].chance, compare(originals_.front(), copy, true).chance);
}

}  // namespace
}  // namespace kopi::test
