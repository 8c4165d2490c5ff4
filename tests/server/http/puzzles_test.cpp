#include <fmt/format.h>

#include <set>

#include "api_fixture.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using Puzzles = ApiTest;

std::string puzzle_url(const Json& puzzle) {
  return fmt::format("/v1/puzzles/{}", puzzle.at("id").get<int>());
}

TEST_F(Puzzles, AreStoredWithTheirDetailsAndSurviveARestart) {
  const Json sent{{"grid", random_puzzle(random_).text()},
                  {"title", "Nº 1 <b>\"'; --"},
                  {"author", "作者"},
                  {"source", nullptr},
                  {"published", "2020-02-29"},
                  {"collection", "weekly"}};
  const HttpResponse created = api().post("/v1/puzzles", sent.dump());
  EXPECT_EQ(json_of(created, 201)["total"], 0);
  start();
  const Json stored = json_of(api().get(created.header("location")));
  for (const auto& field : sent.items()) EXPECT_EQ(stored.at(field.key()), field.value());
  EXPECT_EQ(stored["solutions"], "one");
}

TEST_F(Puzzles, TheSameRequestGivesTheSameRecordButAnotherSightingIsNew) {
  const Grid grid = new_grid();
  const Json first = add({{"grid", grid.text()}});
  EXPECT_EQ(json_of(api().post("/v1/puzzles", grid_body(grid)), 200), first);
  const Json second = add({{"grid", grid.text()}, {"author", "B"}});
  EXPECT_EQ(second["total"], 1);
  EXPECT_EQ(second["matches"][0]["kind"], "identical");
  EXPECT_EQ(second["matches"][0]["puzzle"]["id"], first["id"]);
}

TEST_F(Puzzles, SearchTakesABareGridAndAnswersInText) {
  const Grid grid = new_grid();
  add({{"grid", grid.text()}, {"title", "Nº 1"}});
  const Grid copy = disguise(grid, random_);
  std::string lines;
  for (int row = 0; row < kSide; ++row) lines += copy.text().substr(row * kSide, kSide) + "\r\n";
  const Json expected = json_of(api().post("/v1/search", grid_body(copy)));
  for (const std::string& body : {copy.text(), copy.text() + '\n', lines, Json(copy.cells).dump()})
    EXPECT_EQ(json_of(api().post("/v1/search", body)), expected) << body;
  EXPECT_THAT(api().post("/v1/search", copy.text().substr(1)), IsProblem(400, "80 cells"));
  EXPECT_THAT(api().post("/v1/search", "\xff"), IsProblem(400, "nor a grid"));

  EXPECT_THAT(api().post("/v1/search?format=text", copy.text()).body,
              testing::StartsWith("1 match:\n    equivalent: record 1 \"Nº 1\""));
  EXPECT_THAT(
      api().post("/v1/search?format=text", new_grid().text()).body,
      testing::AllOf(testing::StartsWith("No match."), testing::HasSubstr("search was deep")));
  EXPECT_THAT(api().post("/v1/search?format=csv", copy.text()), IsProblem(400, "json or text"));
}

TEST_F(Puzzles, SearchExplainsADisguiseAndStoresNothing) {
  const Grid grid = new_grid();
  const Json stored = add({{"grid", grid.text()}});
  const Grid copy = disguise(grid, random_);
  const Json found = json_of(api().post("/v1/search", grid_body(copy)));
  EXPECT_EQ(found["hash"], stored["hash"]);
  ASSERT_EQ(found["total"], 1);
  EXPECT_EQ(found["matches"][0]["kind"], "equivalent");
  EXPECT_EQ(replayed(copy, found["matches"][0]), grid.text());
  EXPECT_EQ(stored_puzzles(), 1);
}

TEST_F(Puzzles, NearFindsRelativesOnEveryRouteThatTakesIt) {
  const Grid solution = random_solution(random_);
  const Grid grid = random_puzzle_on(solution, random_);
  add({{"grid", grid.text()}});
  Grid richer = grid;
  for (const char* kind : {"edited", "same_solution"}) {
    const auto blank = std::find(richer.cells.begin(), richer.cells.end(), 0);
    *blank = solution.cells[blank - richer.cells.begin()];
    const Grid copy = disguise(richer, random_);
    EXPECT_EQ(json_of(api().post("/v1/search?near=false", grid_body(copy)))["total"], 0);
    const Json searched = json_of(api().post("/v1/search?near=true", grid_body(copy)));
    const Json added = json_of(api().post("/v1/puzzles?near=true", grid_body(copy)), 201);
    const Json listed = json_of(api().get(puzzle_url(added) + "/duplicates?near=true"));
    for (const Json& answer : {searched, added, listed}) {
      ASSERT_EQ(answer["total"], 1);
      EXPECT_EQ(answer["matches"][0]["kind"], kind);
      EXPECT_EQ(replayed(copy, answer["matches"][0]), grid.text());
    }
    EXPECT_EQ(api().remove(puzzle_url(added)).status, 204);
  }
}

TEST_F(Puzzles, SearchAndDuplicatesKeepToTheChosenCollections) {
  const Grid grid = new_grid();
  for (const char* name : {"a", "b", "c"}) add({{"grid", grid.text()}, {"collection", name}});
  const std::string duplicates = puzzle_url(add({{"grid", grid.text()}})) + "/duplicates";
  const auto search = [&](const std::string& query) {
    return api().post("/v1/search" + query, grid_body(grid));
  };
  EXPECT_EQ(json_of(search("?collection=a&collection=b"))["total"], 2);
  EXPECT_EQ(json_of(search("?exclude=a&exclude=b&exclude=c"))["total"], 1);
  EXPECT_EQ(json_of(api().get(duplicates + "?exclude=a&exclude=b"))["total"], 1);
  EXPECT_THAT(search("?collection=typo"), IsProblem(404, "typo"));
}

TEST_F(Puzzles, ADeletedOneIsGoneAndItsIdIsNotReused) {
  const Json first = add({{"grid", new_grid().text()}});
  EXPECT_EQ(api().remove(puzzle_url(first)).status, 204);
  EXPECT_THAT(api().get(puzzle_url(first)), IsProblem(404));
  EXPECT_THAT(api().get(puzzle_url(first) + "/duplicates"), IsProblem(404));
  EXPECT_THAT(api().remove(puzzle_url(first)), IsProblem(404));
  EXPECT_GT(add({{"grid", first["grid"]}})["id"], first["id"]);
}

TEST_F(Puzzles, AreListedByFilterAndPage) {
  import("big", as_list(new_grids(120)), "?author=A+B");
  const Json single = add({{"grid", new_grid().text()}, {"author", "C"}});
  const Json first = json_of(api().get("/v1/puzzles?collection=big"));
  EXPECT_EQ(first["puzzles"].size(), 100);
  const Json rest = json_of(api().get("/v1/puzzles?collection=big&cursor=" +
                                      url_escape(first["next_cursor"].get<std::string>())));
  EXPECT_EQ(rest["puzzles"].size(), 20);
  EXPECT_EQ(rest["puzzles"][0]["position"], 101);
  EXPECT_EQ(rest["next_cursor"], nullptr);
  EXPECT_EQ(json_of(api().get("/v1/puzzles?author=A%20B&limit=7"))["puzzles"].size(), 7);
  for (const std::string& query : {std::string("author=C"), "hash=" + single.value("hash", "")}) {
    const Json page = json_of(api().get("/v1/puzzles?" + query));
    ASSERT_EQ(page["puzzles"].size(), 1);
    EXPECT_EQ(page["puzzles"][0]["id"], single["id"]);
  }
}

TEST_F(Puzzles, AHundredThousandDisguisesCheckImportAndPageThroughCompletely) {
  const int count = size_from_environment("KOPI_TEST_DISGUISES", 100'000);
  const Grid grid = random_puzzle(random_);
  std::vector<Grid> copies(count);
  for (Grid& copy : copies) copy = disguise(grid, random_);
  const std::string file = as_list(copies);

  // Parsing all of these answers in an unoptimised test would take longer than making them.
  const auto numbers_after = [](const std::string& text, const std::string& key) {
    std::vector<long> numbers;
    for (auto at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
      numbers.push_back(std::stol(text.substr(at + key.size(), 20)));
    }
    return numbers;
  };
  const HttpResponse report = api().post("/v1/check", file);
  EXPECT_TRUE(report.complete);
  EXPECT_THAT(numbers_after(report.body, R"("classes":)"), testing::ElementsAre(1));
  EXPECT_EQ(numbers_after(report.body, R"("position":)").size(), count);
  EXPECT_EQ(import("copies", file)["classes"], 1);

  const Json stored = add({{"grid", grid.text()}});
  EXPECT_EQ(stored["total"], count);
  std::vector<long> ids;
  Json cursor;
  do {
    const std::string after =
        cursor.is_null() ? "" : "&cursor=" + url_escape(cursor.get<std::string>());
    const std::string page = api().get(puzzle_url(stored) + "/duplicates?limit=1000" + after).body;
    for (const long id : numbers_after(page, R"("id":)")) ids.push_back(id);
    cursor = Json::parse('{' + page.substr(page.rfind(R"("next_cursor")")))["next_cursor"];
  } while (!cursor.is_null());
  EXPECT_EQ(ids.size(), count);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), count);
}

}  // namespace
}  // namespace kopi::test
