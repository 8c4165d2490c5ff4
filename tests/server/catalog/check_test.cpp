#include <map>

#include "catalog_fixture.h"
#include "core/symmetry/canonical.h"

namespace kopi::test {
namespace {

TEST_F(CatalogTest, ACheckFindsWhatComparingEveryPairFinds) {
  const std::vector<Grid> grids = tangle(140);
  const std::vector<Grid> stored(grids.begin(), grids.begin() + 90);
  std::vector<Grid> file(grids.begin() + 80, grids.end());
  file.insert(file.begin() + 3, random_puzzle(random_));
  import(stored, {.collection = "all"});
  const auto report = check(file, {Depth::kNear});
  const std::vector<Finding> findings = findings_of(*report);

  KindCounts summary;
  auto finding = findings.begin();
  for (std::size_t i = 0; i < file.size(); ++i) {
    std::vector<Standing> expected = plain_search(file[i], stored);
    if (expected.empty()) continue;
    ++summary[std::get<0>(expected.front())];
    ASSERT_NE(finding, findings.end());
    EXPECT_EQ(finding->puzzle.position, i + 1);
    EXPECT_EQ(finding->total, expected.size());
    expected.resize(std::min(expected.size(), Finding::kMaxMatches));
    EXPECT_EQ(standings_of(file[i], finding->matches), expected);
    ++finding;
  }
  EXPECT_EQ(finding, findings.end());
  EXPECT_EQ(report->overview().summary.counts, summary.counts);
}

TEST_F(CatalogTest, RelatedIsTheBestNearMatchAmongEarlierPuzzles) {
  const std::vector<Grid> file = tangle(110);
  std::map<std::uint64_t, Standing> expected;
  for (std::size_t i = 0; i < file.size(); ++i) {
    for (const Standing& standing : plain_search(file[i], std::span(file).first(i))) {
      if (std::get<0>(standing) >= MatchKind::kEdited) expected.try_emplace(i + 1, standing);
    }
  }
  std::map<std::uint64_t, Standing> found;
  const auto report = check(file, {Depth::kNear});
  report->visit_related([&](const Related& pair) {
    EXPECT_EQ(
        fault_in(pair.explanation, file[pair.puzzle.position - 1], file[pair.to.position - 1]), "");
    found[pair.puzzle.position] = {pair.explanation.kind, -pair.explanation.shared,
                                   pair.to.position};
  });
  EXPECT_EQ(found, expected);
  EXPECT_EQ(report->overview().related.total(), expected.size());
  EXPECT_GT(report->overview().related[MatchKind::kSameSolution], 5U);
}

TEST_F(CatalogTest, GroupsLeadFromTheirFirstMember) {
  const std::vector<Grid> file = tangle(80);
  std::map<Grid, std::vector<std::uint64_t>> classes;
  for (std::size_t i = 0; i < file.size(); ++i) classes[canonical_form(file[i])].push_back(i + 1);
  std::vector<std::vector<std::uint64_t>> expected;
  for (const auto& one : classes) {
    if (one.second.size() > 1) expected.push_back(one.second);
  }
  std::sort(expected.begin(), expected.end());

  std::vector<std::vector<std::uint64_t>> found;
  const auto report = check(file, {});
  report->visit_repeats([&](const Repeat& repeat) {
    if (repeat.index == 0) found.emplace_back();
    found.back().push_back(repeat.puzzle.position);
    EXPECT_EQ(replay(file[found.back()[0] - 1], repeat.transform),
              file[repeat.puzzle.position - 1]);
  });
  EXPECT_EQ(found, expected);
  EXPECT_EQ(report->overview().classes, classes.size());
  EXPECT_EQ(import(file, {.collection = "all", .indexes = kNoIndexes}).classes, classes.size());
}

TEST_F(CatalogTest, PlantedCopiesAreFoundAmongUnrelatedPuzzles) {
  std::vector<Grid> stored;
  std::vector<Grid> planted;
  std::vector<MatchKind> kinds;
  for (int i = 0; i < 230; ++i) {
    const Grid solution = random_solution(random_);
    const Grid grid = stored.emplace_back(random_puzzle_on(solution, random_));
    const int change = i % 23;
    Grid copy = with_solution_digits(grid, solution, change <= 20 ? std::max(change, 1) : 0);
    auto* clue =
        &copy.cells[std::max_element(grid.cells.begin(), grid.cells.end()) - grid.cells.begin()];
    if (change == 0 || change == 21) *clue = 0;  // Moved; dropped.
    if (change == 22) *clue -= 1;
    planted.push_back(disguise(copy, random_));
    kinds.push_back(change >= 2 && change <= 20 ? MatchKind::kSameSolution : MatchKind::kEdited);
  }
  import(stored, {.collection = "stored"});
  const std::vector<Finding> findings = findings_of(*check(planted, {Depth::kNear}));
  ASSERT_EQ(findings.size(), planted.size());
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const std::vector<Standing> standings = standings_of(planted[i], findings[i].matches);
    ASSERT_EQ(standings.size(), 1U);
    EXPECT_EQ(std::get<0>(standings[0]), kinds[i]) << i;
    EXPECT_EQ(findings[i].matches[0].puzzle.grid, stored[i]);
  }
}

TEST_F(CatalogTest, TenThousandUnrelatedPuzzlesAreNoEdits) {
  std::vector<Grid> grids(10'000);
  for (Grid& grid : grids) grid = random_puzzle(random_);
  import({grids.begin(), grids.begin() + 2000}, {.collection = "stored"});
  const Overview overview = check(grids, {Depth::kNear})->overview();
  EXPECT_EQ(overview.summary[MatchKind::kIdentical], 2000U);
  EXPECT_EQ(overview.summary[MatchKind::kEdited] + overview.related[MatchKind::kEdited], 0U);
}

TEST_F(CatalogTest, ALargeFamilyIsCountedWholeAndSaidToBeRankedInPart) {
  // Its 648 symmetries make each comparison that much dearer, so a small family is enough.
  const Grid solution = most_symmetric_solution();
  std::vector<Grid> family(1500);
  for (Grid& grid : family) grid = random_puzzle_on(solution, random_);
  import({family.begin(), family.begin() + 600}, {.collection = "family"});
  const auto report = check({family.begin() + 600, family.end()}, {Depth::kNear});
  EXPECT_TRUE(report->overview().ranking_cut_short);
  EXPECT_EQ(report->overview().summary[MatchKind::kSameSolution], 900U);
  struct Enough {};
  EXPECT_THROW(report->visit_findings([](const Finding& finding) {
    EXPECT_EQ(finding.total, 600U);
    EXPECT_TRUE(finding.near.value().ranking_cut_short);
    throw Enough();
  }),
               Enough);
  EXPECT_FALSE(catalog_.search(family.back(), {Depth::kNear}, {1}).near.value().ranking_cut_short);
}

}  // namespace
}  // namespace kopi::test
