#include "catalog/catalog.h"
#include "catalog_fixture.h"
#include "core/support/error.h"
#include "core/symmetry/canonical.h"

namespace kopi::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST_F(CatalogTest, ANearSearchFindsWhatComparingEveryPairFinds) {
  const std::vector<Grid> grids = tangle(130);
  const std::vector<Grid> stored(grids.begin(), grids.begin() + 100);
  import(stored, {.collection = "all"});
  KindCounts seen;
  for (const Grid& grid : std::span(grids).last(45)) {
    std::vector<Standing> expected = plain_search(grid, stored);
    EXPECT_EQ(all_matches(grid, {Depth::kNear}, 7), expected);
    for (const Standing& standing : expected) ++seen[std::get<0>(standing)];
    std::erase_if(expected,
                  [](const Standing& one) { return std::get<0>(one) >= MatchKind::kEdited; });
    EXPECT_EQ(all_matches(grid, {}, 2), expected);
  }
  for (const MatchKind kind : std::span(kReportedKinds).first(4))
    EXPECT_GT(seen[kind], 10U) << name_of(kind);
}

TEST_F(CatalogTest, TheFirstRecordedComesFirst) {
  const Grid grid = random_puzzle(random_);
  const auto add = [&](const Grid& copy, const std::optional<std::string>& published) {
    return catalog_.add(copy, {.published = parse_published(published)}, std::nullopt)
        .stored.puzzle.id;
  };
  const PuzzleId undated = add(disguise(grid, random_), std::nullopt);
  const PuzzleId future = add(disguise(grid, random_), "2999-01-01");
  const PuzzleId old = add(disguise(grid, random_), "1895-07-06");
  const PuzzleId identical = add(grid, "2999-12-31");
  std::vector<PuzzleId> ids;
  for (const Match& match : catalog_.search(grid, {}, {}).matches) ids.push_back(match.puzzle.id);
  EXPECT_THAT(ids, ElementsAre(identical, old, undated, future));
  EXPECT_EQ(catalog_.duplicates(identical, {}, {}).total, 3U);
}

TEST_F(CatalogTest, AnExactSearchRanksSmallAndLargeClassesAlike) {
  const Grid grid = random_puzzle(random_);
  std::vector<Grid> copies(StoreReader::kSmallClass - 2);
  for (Grid& copy : copies) copy = random_below(random_, 4) == 0 ? grid : disguise(grid, random_);
  import(copies, {.collection = "book"});
  const std::vector<Standing> in_book = plain_search(grid, copies);
  for (std::size_t loose = 1; loose <= 4; ++loose) {
    const AddedPuzzle added = catalog_.add(disguise(grid, random_), {}, std::nullopt);
    EXPECT_EQ(added.copies.total, copies.size() + loose - 1);
    EXPECT_EQ(all_matches(grid, {.scope = {.only = {"book"}}}, 7), in_book);
    EXPECT_EQ(all_matches(grid, {.scope = {.exclude = {"book"}}}, 1).size(), loose);
    EXPECT_EQ(all_matches(grid, {}, 7), all_matches(grid, {Depth::kNear}, 100));
  }
}

TEST_F(CatalogTest, ALongRankingFollowsLaterWrites) {
  const Grid grid = random_puzzle(random_);
  std::vector<Grid> copies(2500);
  for (Grid& copy : copies) copy = disguise(grid, random_);
  import(copies, {.collection = "copies", .indexes = kNoIndexes});
  EXPECT_EQ(all_matches(grid, {}, 1000).size(), 2500U);

  Catalog other({.database = database_.location()});
  const PuzzleId added = other.add(grid, {}, std::nullopt).stored.puzzle.id;
  EXPECT_EQ(catalog_.search(grid, {}, {.limit = 1}).matches.at(0).puzzle.id, added);
  other.remove(added);
  EXPECT_EQ(catalog_.search(grid, {}, {.limit = 1}).total, 2500U);
  other.remove_collection("copies", progress_);
  EXPECT_EQ(catalog_.search(grid, {}, {.limit = 1}).total, 0U);
}

TEST_F(CatalogTest, TheFirstPageOfALargeClassFollowsEveryKindOfWrite) {
  const Grid solution = random_solution(random_);
  const Grid grid = random_puzzle_on(solution, random_);
  const std::array kinds{grid, with_solution_digits(grid, solution, 1),
                         with_solution_digits(grid, solution, 5)};
  const auto copy = [&](int kind) {
    return random_below(random_, 100) == 0 ? kinds.at(kind) : disguise(kinds.at(kind), random_);
  };
  std::vector<Grid> copies(800);
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = copy(static_cast<int>(i % 3));
  import(copies, {.collection = "a", .indexes = kNearIndexes});
  const auto page_of = [](const Matches& found) {
    std::vector<PuzzleId> ids;
    ids.reserve(found.matches.size());
    for (const Match& match : found.matches) ids.push_back(match.puzzle.id);
    return std::tuple(ids, found.total, found.next_cursor);
  };
  for (int round = 0; round < 10; ++round) {
    // A new catalog remembers nothing.
    Catalog other({.database = database_.location()});
    const Description dated{.published = parse_published(std::to_string(1990 - round) + "-01-01")};
    if (round % 2 == 0) other.add(round % 4 == 0 ? grid : copy(0), dated, "b");
    if (round % 3 == 0) other.remove(round + 1);
    if (round % 4 == 1) other.edit(700 + 3 * round, {.published = dated.published});
    if (round == 7) other.remove_collection("b", progress_);
    const Page page{.limit = static_cast<std::size_t>(1 + round)};
    const SearchOptions options{round % 3 != 0 ? Depth::kNear : Depth::kExact,
                                {.exclude = std::vector<std::string>(round == 5, "b")}};
    const auto expected = page_of(other.duplicates(400, options, page));
    EXPECT_EQ(page_of(catalog_.duplicates(400, options, page)), expected) << round;
    EXPECT_EQ(page_of(catalog_.search(grid, {}, page)),
              page_of(Catalog({.database = database_.location()}).search(grid, {}, page)))
        << round;
  }
}

TEST_F(CatalogTest, ALongListIsCountedOnlyOnRequest) {
  const Grid grid = random_puzzle(random_);
  import({grid, grid}, {.collection = "b", .defaults = {.author = "A"}, .indexes = kNoIndexes});
  import(std::vector(1000, grid),
         {.collection = "a", .defaults = {.author = "A"}, .indexes = kNoIndexes});
  EXPECT_EQ(catalog_.list({.author = "A"}, {}).total, std::nullopt);
  EXPECT_EQ(catalog_.list({.author = "A"}, {}, {}, true).total, 1002U);
  EXPECT_EQ(catalog_.list({.collection = "a", .author = "A"}, {}).total, 1000U);
  const PuzzlePage first = catalog_.list({.collection = "b", .author = "A"}, {1});
  const PuzzlePage rest = catalog_.list({.collection = "b", .author = "A"}, {9, first.next_cursor});
  EXPECT_EQ(first.total, 2U);
  ASSERT_EQ(rest.puzzles.size(), 1U);
  EXPECT_EQ(rest.puzzles[0].id, 2);
}

TEST_F(CatalogTest, ANearSearchNamesWhatItCouldNotSearch) {
  const Grid grid = random_puzzle(random_);
  const Grid edited = random_subset(grid, grid.clues() - 1, random_);
  import({grid}, {.collection = "plain", .indexes = kNoIndexes});
  const Matches before = catalog_.search(edited, {Depth::kNear}, {});
  EXPECT_EQ(before.total, 0U);
  EXPECT_THAT(before.near.value().unsearched, ElementsAre("plain"));
  EXPECT_THAT(check({edited}, {Depth::kNear})->overview().unsearched, ElementsAre("plain"));

  catalog_.reindex("plain", kNearIndexes, progress_);
  const Matches after = catalog_.search(edited, {Depth::kNear}, {});
  EXPECT_EQ(after.total, 1U);
  EXPECT_THAT(after.near.value().unsearched, IsEmpty());
}

TEST_F(CatalogTest, AScopeChoosesCollectionsAndRefusesATypo) {
  const Grid solution = random_solution(random_);
  const Grid grid = random_puzzle_on(solution, random_);
  const std::vector<Grid> relatives{grid, with_solution_digits(grid, solution, 1),
                                    with_solution_digits(grid, solution, 5)};
  import(relatives, {.collection = "a"});
  import(relatives, {.collection = "b"});
  catalog_.add(grid, {}, std::nullopt);
  const auto total = [&](const Scope& scope) {
    return catalog_.search(grid, {Depth::kNear, scope}, {}).total;
  };
  EXPECT_EQ(total({}), 7U);
  EXPECT_EQ(total({.only = {"a"}}), 3U);
  EXPECT_EQ(total({.exclude = {"a"}}), 4U);
  EXPECT_THROW(total({.only = {"c"}}), NotFound);
  EXPECT_THROW(check({grid}, {.scope = {.exclude = {"c"}}}), NotFound);
}

TEST_F(CatalogTest, AKeyAloneIsNoMatch) {
  const Grid asked = random_puzzle(random_);
  const Grid other = canonical_form(random_puzzle(random_));
  IndexEntries borrowed;
  add_class(borrowed, canonical_form(asked));
  store()->add({.grid = other,
                .canonical = other,
                .hash = hash_of(canonical_form(asked)),
                .request = sha256("")},
               borrowed, {});
  EXPECT_EQ(catalog_.search(asked, {}, {}).total, 0U);
  EXPECT_EQ(catalog_.search(asked, {Depth::kNear}, {}).total, 0U);
  EXPECT_EQ(check({asked}, {Depth::kNear})->overview().summary.total(), 0U);
}

TEST_F(CatalogTest, OnlyTheVerySameRequestIsARepeat) {
  const Grid grid = random_puzzle(random_);
  EXPECT_TRUE(catalog_.add(grid, {.title = "a"}, std::nullopt).created);
  EXPECT_FALSE(catalog_.add(grid, {.title = "a"}, std::nullopt).created);
  EXPECT_TRUE(catalog_.add(grid, {.author = "a"}, std::nullopt).created);
  EXPECT_TRUE(catalog_.add(grid, {.title = "a"}, "book").created);
  EXPECT_THROW(catalog_.add(grid, {.published = parse_published("2023-02-29")}, std::nullopt),
               InputError);
  EXPECT_THROW(catalog_.add(grid, {}, ".."), InputError);
  EXPECT_EQ(catalog_.stats().puzzles, 3U);
}

}  // namespace
}  // namespace kopi::test
