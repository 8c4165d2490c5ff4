#include "catalog_fixture.h"
#include "core/symmetry/symmetries.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;

class Verdict : public CatalogTest {
 protected:
  std::vector<Grid> new_puzzles(int count) {
    std::vector<Grid> grids(count);
    for (Grid& grid : grids) grid = random_puzzle(random_);
    return grids;
  }

  Source only_source(const std::vector<Grid>& book, const SearchOptions& options = {}) {
    const std::vector<Source> sources = check(book, options)->overview().sources;
    EXPECT_EQ(sources.size(), 1U);
    return sources.at(0);
  }

  // File, collection, unknown.
  std::array<std::uint64_t, 3> first(const Grid& grid, const std::optional<std::string>& published,
                                     const std::string& collection) {
    const Source::First counts =
        check_with({grid}, {.search = {.scope = {{collection}}},
                            .about = {.published = parse_published(published)},
                            .include_own = true})
            ->overview()
            .sources.at(0)
            .first;
    return {counts.file, counts.collection, counts.unknown};
  }
};

TEST_F(Verdict, APlantedBookGetsItsNumbersAndOneSpelling) {
  const std::vector<Grid> archive = new_puzzles(200);
  import(archive, {"archive"});
  import({archive[50], archive[51], archive[3]}, {"third"});
  const Transform mask = random_transform(random_);
  std::vector<Grid> book = new_puzzles(10);
  for (int i = 50; i < 90; ++i) {
    const Grid grid = i % 8 == 0 ? with_changed_clues(archive[i], 1, 1, random_) : archive[i];
    book.push_back(mask.apply(grid));
  }
  for (int i = 9; i >= 0; --i) book.push_back(disguise(archive[i], random_));

  const std::unique_ptr<Report> report = check(book, {Depth::kNear});
  ASSERT_EQ(report->overview().sources.size(), 2U);
  const Source& source = report->overview().sources[0];
  EXPECT_EQ(source.collection, "archive");
  EXPECT_EQ(source.puzzles, 200U);
  EXPECT_THAT(source.summary.counts, ElementsAre(0, 45, 5, 0, 0));
  EXPECT_EQ(source.order.in_order, 40U);
  EXPECT_LT(source.order.chance, 1e-30);
  EXPECT_EQ(source.common.value().count, 40U);
  EXPECT_EQ(source.common.value().transform, mask.inverse());
  EXPECT_EQ(source.elsewhere, 3U);
  EXPECT_EQ(report->overview().sources[1].elsewhere, 3U);
  EXPECT_EQ(source.first.unknown, 50U);
  EXPECT_EQ(source.weak(), 0U);
  EXPECT_EQ(source.points.at(0).in_file, 11U);
  EXPECT_EQ(source.points.at(0).in_source, 51U);
  for (const Finding& finding : findings_of(*report)) {
    standings_of(*finding.puzzle.grid.classic(), finding.matches);
    if (finding.puzzle.position > 50) continue;
    EXPECT_EQ(finding.matches[0].explanation.transform, to_operations(mask.inverse()));
  }
}

TEST_F(Verdict, OfThousandsOfPlainCopiesCountsEachOnceWithTheFewThatHaveAnAuthor) {
  std::vector<Grid> book(3000);
  for (Grid& grid : book) grid = random_subset(random_solution(random_), 30, random_);
  import({book.begin(), book.end() - 7}, {"archive"});
  import({book.end() - 7, book.end()}, {.collection = "archive", .defaults = {
                                          .author = "Setter"
                                        }});
  const Source source = only_source(book, {Depth::kExact});
  EXPECT_EQ(source.strong[MatchKind::kIdentical], 3000U);
  EXPECT_EQ(source.in_source.received.count, 3000U);
  EXPECT_THAT(source.in_source.authors, ElementsAre("Setter"));
  EXPECT_EQ(source.order.in_order, 3000U);
  EXPECT_EQ(source.points.size(), Source::kMostPlotted);
}

TEST_F(Verdict, AShuffledBookIsUnremarkable) {
  std::vector<Grid> book = new_puzzles(60);
  import(book, {"archive"});
  for (Grid& grid : book) grid = disguise(grid, random_);
  std::shuffle(book.begin(), book.end(), random_);
  const Source source = only_source(book);
  EXPECT_GT(source.order.chance, 0.02);
  EXPECT_FALSE(source.common);
}

TEST_F(Verdict, TheDisguiseIsFoundThoughNoPuzzleShowsItAlone) {
  std::vector<Grid> archive;
  for (int i = 0; i < 12; ++i) {
    // Symmetric about the diagonal, or lacking three digits.
    Grid grid = random_cells(random_, 24, i % 2 == 0 ? kSide : 6);
    for (int cell = 0; cell < kCells && i % 2 == 0; ++cell)
      grid.at(cell % kSide, cell / kSide) = grid.cells[cell];
    archive.push_back(disguise(grid, random_));
    ASSERT_GT(symmetries_of(archive.back(), 2).size(), 1U);
  }
  import(archive, {"archive"});
  const Transform mask = random_transform(random_);
  for (Grid& grid : archive) grid = mask.apply(grid);
  const std::unique_ptr<Report> report = check(archive, {});
  EXPECT_EQ(report->overview().sources.at(0).common.value().count, 12U);
  for (const Finding& finding : findings_of(*report)) {
    EXPECT_EQ(to_transform(finding.matches[0].explanation.transform).rows, mask.inverse().rows);
    standings_of(*finding.puzzle.grid.classic(), finding.matches);
  }
}

TEST_F(Verdict, ItCountsBeyondTheTenMatchesShown) {
  const std::vector<Grid> book = new_puzzles(4);
  std::vector<Grid> crowd;
  for (int round = 0; round < 12; ++round) crowd.insert(crowd.end(), book.rbegin(), book.rend());
  import(crowd, {"crowd"});
  import({disguise(book[0], random_)}, {"late"});
  const std::vector<Source> sources = check(book, {})->overview().sources;
  ASSERT_EQ(sources.size(), 2U);
  EXPECT_EQ(sources[1].summary[MatchKind::kEquivalent], 1U);
  // Any order of the four is somewhere in the crowd, so it shows nothing.
  EXPECT_EQ(sources[0].order.in_order, 4U);
  EXPECT_EQ(sources[0].order.chance, 1);
}

TEST_F(Verdict, AGeneratorsOneSolutionIsAWeakMatch) {
  const Grid solution = random_solution(random_);
  std::vector<Grid> grids(30);
  for (Grid& grid : grids) grid = disguise(random_puzzle_on(solution, random_), random_);
  import({grids.begin(), grids.begin() + 20}, {"generator"});
  const Source source = only_source({grids.begin() + 20, grids.end()}, {Depth::kNear});
  EXPECT_EQ(source.summary[MatchKind::kSameSolution], 10U);
  EXPECT_GE(source.weak(), 9U);
}

TEST_F(Verdict, WhoWasFirstGoesByStatedDaysMonthsAndYears) {
  const Grid grid = random_puzzle(random_);
  import({grid}, {"dated", {.published = parse_published("2019-06-15") }});
  import({grid}, {"undated"});
  InputFile by_year;
  by_year.append("puzzle,date\n" + grid.text() + ",2019\n");
  catalog_.import(by_year, {"by year"}, progress_);
  EXPECT_THAT(first(grid, "2018", "dated"), ElementsAre(1, 0, 0));
  EXPECT_THAT(first(grid, "May 2019", "dated"), ElementsAre(1, 0, 0));
  EXPECT_THAT(first(grid, "2019-06-16", "dated"), ElementsAre(0, 1, 0));
  EXPECT_THAT(first(grid, "2020-01", "by year"), ElementsAre(0, 1, 0));
  for (const char* overlapping : {"2019", "2019-06", "2019-06-15"})
    EXPECT_THAT(first(grid, overlapping, "dated"), ElementsAre(0, 0, 1));
  EXPECT_THAT(first(grid, "2019-12-31", "by year"), ElementsAre(0, 0, 1));
  EXPECT_THAT(first(grid, std::nullopt, "dated"), ElementsAre(0, 0, 1));
  EXPECT_THAT(first(grid, "1999", "undated"), ElementsAre(0, 0, 1));
  for (const char* wrong : {"2019-13", "2019-02-30", "19", "soon"})
    EXPECT_THROW(first(grid, wrong, "dated"), InputError) << wrong;
}

TEST_F(Verdict, ACollectionIsCheckedAsItsFileWouldBe) {
  const std::vector<Grid> grids = tangle(60);
  const std::vector<Grid> own(grids.begin(), grids.begin() + 30);
  import(own, {"own"});
  import({grids.begin() + 30, grids.end()}, {"other"});
  const Overview of_file = check(own, {Depth::kNear})->overview();
  EXPECT_TRUE(of_file.sources.at(0).is_the_file);
  EXPECT_FALSE(of_file.sources.at(1).is_the_file);
  const Overview stored = check_with({}, {.search = {Depth::kNear}, .stored = "own"})->overview();
  ASSERT_EQ(stored.sources.size(), 1U);
  EXPECT_EQ(stored.summary.counts, of_file.sources[1].summary.counts);
  EXPECT_EQ(stored.input_sha256, of_file.input_sha256);
  EXPECT_EQ(check_with(own, {.search = {Depth::kNear}, .alone = true})->overview().related.counts,
            stored.related.counts);
}

TEST_F(Verdict, AReportCanBeCutToItsStrongestFindings) {
  const std::vector<Grid> archive = new_puzzles(4);
  import(archive, {"archive"});
  const std::unique_ptr<Report> report = check(
      {disguise(archive[0], random_), disguise(archive[1], random_), archive[2], archive[3]}, {});
  report->keep_strongest(3);
  std::vector<std::uint64_t> positions;
  for (const Finding& finding : findings_of(*report)) positions.push_back(finding.puzzle.position);
  EXPECT_THAT(positions, ElementsAre(1, 3, 4));
}

// Tries every choice of places.
std::uint64_t plain_longest(std::span<const std::vector<std::int64_t>> items, std::int64_t after) {
  if (items.empty()) return 0;
  std::uint64_t best = plain_longest(items.subspan(1), after);
  for (const std::int64_t place : items[0]) {
    if (place > after) best = std::max(best, 1 + plain_longest(items.subspan(1), place));
  }
  return best;
}

TEST(OrderChance, IsThatOfAllShufflesEvenWithTies) {
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    std::vector<std::vector<std::int64_t>> items(6);
    for (std::int64_t i = 0; i < 6; ++i) {
      items[i] = {round % 3 == 0 ? i : random_below(random, 6)};
      if (random_below(random, 4) == 0 && round > 0)
        items[i].push_back(6 + random_below(random, 3));
    }
    const OrderEvidence found = weigh_order({items.begin(), items.end()});
    EXPECT_EQ(found.in_order, plain_longest(items, -1));
    std::array<int, 6> order{0, 1, 2, 3, 4, 5};
    double share = 0;
    do {
      std::vector<std::vector<std::int64_t>> shuffled(order.size());
      std::ranges::transform(order, shuffled.begin(), [&](int i) { return items[i]; });
      if (plain_longest(shuffled, -1) >= found.in_order) share += 1.0 / 720;
    } while (std::ranges::next_permutation(order).found);
    EXPECT_NEAR(found.chance, share, round == 0 ? 1e-9 : 0.25 * share);
  }
}

}  // namespace
}  // namespace kopi::test
