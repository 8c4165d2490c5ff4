// Which matches count as evidence, and what rests on them.
#include "catalog_fixture.h"
#include "support/generators.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Evidence : public CatalogTest {
 protected:
  std::vector<Grid> on_solution(const Grid& solution, int count) {
    std::vector<Grid> grids(count);
    for (Grid& grid : grids) grid = disguise(random_puzzle_on(solution, random_), random_);
    return grids;
  }

  Overview verdict(const std::vector<Grid>& book, const char* published = "2021") {
    return check_with(
               book, {.search = {Depth::kDeep}, .about = {.published = parse_published(published)}})
        ->overview();
  }

  void publish(const std::vector<Grid>& grids, const char* date, const char* name = "archive") {
    import(grids, {name, {.published = parse_published(date) }});
  }

  static std::array<std::uint64_t, 3> first_of(const Overview& overview) {
    const Source::First& first = overview.sources.at(0).first;
    return {first.file, first.collection, first.unknown};
  }
};

TEST_F(Evidence, NoGeneratorsBookIsAccusedButItsPlantedCopiesAre) {
  for (const auto& [name, make] : honest_generators(random_)) {
    std::vector<Grid> archive(120);
    std::vector<Grid> book(20);
    for (auto* grids : {&archive, &book})
      std::ranges::generate(*grids, [&, &of = make] { return of(random_); });
    import(archive, {std::string(name)});
    for (int way = 0; way < kWaysToCopy; ++way) book.push_back(copy_of(archive[way], way, random_));
    const auto report = check(book, {Depth::kDeep, {{std::string(name)}}});
    std::vector<std::uint64_t> strong;
    for (const Finding& finding : findings_of(*report)) {
      if (!finding.weak()) strong.push_back(finding.puzzle.position);
    }
    EXPECT_THAT(strong, ElementsAre(21, 22, 23, 24)) << name;
    EXPECT_EQ(report->overview().strong_within, 0U) << name;
    EXPECT_EQ(report->overview().sources.at(0).strong.total(), 4U) << name;
    EXPECT_EQ(report->overview().sources.at(0).first.unknown, 4U) << name;
  }
}

TEST_F(Evidence, ASharedSolutionCountsOnlyWhileItIsRare) {
  const Grid solution = random_solution(random_);
  const std::vector<Grid> grids = on_solution(solution, 4);
  const Grid original = random_puzzle_on(solution, random_);
  import({original, with_solution_digits(original, solution, 6)}, {"editions"});
  EXPECT_EQ(verdict({grids[0]}).strong[MatchKind::kSameSolution], 1U);
  EXPECT_FALSE(catalog_.search(grids[0], {Depth::kNear}, {}).matches.at(0).strength.weak());

  const Overview own_side = verdict({grids[0], grids[1]});
  EXPECT_EQ(own_side.strong.total(), 0U);
  EXPECT_EQ(own_side.sources.at(0).reused_solutions, 2U);

  import({grids[2]}, {"editions"});
  EXPECT_EQ(verdict({grids[0]}).strong.total(), 0U);

  const std::vector<Grid> symmetric = on_solution(shifted_rows_solution(), 2);
  import({symmetric[0]}, {"symmetric"});
  EXPECT_EQ(verdict({symmetric[1]}).sources.at(0).reused_solutions, 1U);
}

TEST_F(Evidence, NeitherAnAnswerKeyNorASecondEditionMakesASolutionReused) {
  const Grid solution = random_solution(random_);
  const Grid original = random_puzzle_on(solution, random_);
  import({original}, {"archive"});
  const Grid easy = with_digits_of(solution, 12, original, random_);
  const Grid easier = with_digits_of(solution, 24, original, random_);
  for (const Grid& beside : {solution, easier}) {
    const Overview both = verdict({easy, beside});
    EXPECT_EQ(both.strong.total(), 2U);
    EXPECT_EQ(both.sources.at(0).reused_solutions, 0U);
  }
}

TEST_F(Evidence, ASlipDoesNotMakeAGeneratorsPuzzleACopy) {
  import(on_solution(shifted_rows_solution(), 60), {"archive"});
  std::vector<Grid> started = on_solution(shifted_rows_solution(), 15);
  for (Grid& grid : started) grid = part_solved(grid, 28, 1, random_);
  const Overview found = verdict(started);
  EXPECT_GT(found.summary[MatchKind::kSimilar], 0U);
  EXPECT_EQ(found.strong.total(), 0U);
}

TEST_F(Evidence, AnExactCopyOfAFewCluesIsWeak) {
  const Grid puzzle = random_puzzle(random_);
  const std::vector<Grid> grids{random_subset(puzzle, 5, random_),
                                random_subset(puzzle, 17, random_)};
  import(grids, {"archive"});
  const Overview overview = verdict({grids[1], grids[0], grids[0]});
  EXPECT_EQ(overview.summary.total(), 3U);
  EXPECT_EQ(overview.strong.total(), 1U);
  EXPECT_EQ(overview.strong_within, 0U);
  EXPECT_LT(overview.sources.at(0).expected, 1e-15);
}

TEST_F(Evidence, ACrowdOnOneSolutionHidesNoOtherCollectionNorAStrongerMatch) {
  const Grid solution = most_symmetric_solution();
  const Grid original = random_puzzle_on(solution, random_);
  publish(on_solution(solution, 700), "2000", "crowd");
  publish({original}, "2010", "source");
  std::vector<Grid> book{with_solution_digits(original, solution, 8)};
  // So large a file may compare each puzzle with only a part of the crowd.
  while (book.size() < 700) book.push_back(random_cells(random_, 30, 2));
  const auto report = check(book, {Depth::kNear});
  EXPECT_TRUE(report->overview().ranking_cut_short);
  EXPECT_FALSE(report->overview().incomplete.empty());
  EXPECT_EQ(report->overview().sources.at(0).collection, "source");
  EXPECT_EQ(findings_of(*report).at(0).matches.at(0).puzzle.collection, "source");

  const Grid similar = with_changed_clues(book[0], 2, 2, random_);
  import({similar}, {"late"});
  const Matches page = catalog_.search(book[0], {Depth::kDeep}, {3});
  EXPECT_EQ(page.matches.at(1).puzzle.grid, similar);
  EXPECT_TRUE(page.matches.at(2).strength.weak());
}

TEST_F(Evidence, TheOldestStrongMatchSaysWhoWasFirstHoweverManyReprintsThereAre) {
  const Grid grid = random_puzzle(random_);
  publish(std::vector(2100, grid), "2024");
  EXPECT_THAT(first_of(verdict({grid})), ElementsAre(1, 0, 0));
  publish({with_changed_clues(grid, 1, 1, random_)}, "2010");
  const auto report =
      check_with({grid}, {.search = {Depth::kDeep}, .about = {.published = Date{2021}}});
  EXPECT_THAT(first_of(report->overview()), ElementsAre(0, 1, 0));
  EXPECT_EQ(report->overview().sources[0].in_source.stated.earliest, Date{2010});
  EXPECT_EQ(findings_of(*report).at(0).matches.back().puzzle.about.published, Date{2010});
}

TEST_F(Evidence, WhoWasFirstIsUnknownWhereAnOlderMatchCouldBeHidden) {
  const Grid grid = random_puzzle(random_);
  publish({disguise(grid, random_)}, "2024");
  import({with_changed_clues(grid, 1, 1, random_)}, {"archive",
                                                     {.published =
                                                          Date {
                                                            2010
                                                          }},
                                                     kNoIndexes});
  const Overview overview = verdict({grid});
  EXPECT_THAT(first_of(overview), ElementsAre(0, 0, 1));
  EXPECT_EQ(overview.incomplete.at(0).code, "index_missing");
}

TEST_F(Evidence, TheOrderIsFoundBackwardsAndByDate) {
  std::vector<Grid> book(12);
  for (Grid& grid : book) grid = random_puzzle(random_);
  import({book.rbegin(), book.rend()}, {"backwards"});
  const OrderEvidence backwards = verdict(book).sources.at(0).order;
  EXPECT_EQ(std::tuple(backwards.in_order, backwards.by_date, backwards.reversed),
            std::tuple(12, false, true));
  EXPECT_NEAR(backwards.chance * 479'001'600, 2, 1e-6);

  catalog_.remove_collection("backwards", progress_);
  for (int i = 0; i < 12; ++i) {
    const auto month = static_cast<std::uint8_t>(i * 5 % 12);
    catalog_.add(book[month], {.published = Date{2020, static_cast<std::uint8_t>(month + 1)}},
                 "ledger");
  }
  const OrderEvidence dated = verdict(book).sources.at(0).order;
  EXPECT_EQ(std::tuple(dated.in_order, dated.by_date, dated.reversed), std::tuple(12, true, false));
  EXPECT_NEAR(dated.chance * 479'001'600, 4, 1e-6);
}

TEST_F(Evidence, AFilesOwnImportIsLeftOutButNotTheRestOfItsCollection) {
  const std::vector<Grid> book{random_puzzle(random_), random_puzzle(random_)};
  import({disguise(book[0], random_)}, {"archive"});
  import(book, {"archive"});
  const Overview overview = verdict(book);
  EXPECT_THAT(overview.strong.counts, ElementsAre(0, 1, 0, 0, 0));
  EXPECT_EQ(overview.searched_puzzles, 1U);
  EXPECT_EQ(overview.sources.at(0).puzzles, 1U);
  EXPECT_EQ(overview.left_out.size(), 1U);
  EXPECT_THAT(overview.incomplete, IsEmpty());
  EXPECT_EQ(check_with(book, {.include_own = true})->overview().strong[MatchKind::kIdentical], 2U);
}

}  // namespace
}  // namespace kopi::test
