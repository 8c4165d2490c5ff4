#include "api_fixture.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using Wholes = ApiTest;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Wholes, TheVerdictIsInEveryFormatAndAnOlderBookReadsAsOlder) {
  std::vector<Grid> grids = new_grids(6);
  import("<b>archive", as_list(grids), "?published=2020-05-01&author=Archivist");
  const Transform mask = random_transform(random_);
  for (Grid& grid : grids) grid = mask.apply(grid);
  const std::string file = "nonsense\n" + as_list(grids);
  const std::string check =
      "/v1/check?name=book.txt&title=Teasers&author=%3Ci%3ESetter&published=2015&skip_invalid=true";

  const Json report = json_of(api().post(check, file));
  EXPECT_EQ(report["file"]["published"], "2015");
  EXPECT_EQ(report["findings"][0]["author"], "<i>Setter");
  EXPECT_EQ(report["findings"][0]["published"], "2015");
  const Json& source = report["sources"].at(0);
  EXPECT_EQ(source["first"], Json({{"file", 6}, {"collection", 0}, {"unknown", 0}}));
  EXPECT_EQ(source["in_order"], 6);
  EXPECT_NEAR(source["order_chance"], 2.0 / 720, 1e-9);
  EXPECT_EQ(replayed(grids[0], source["common_transform"]),
            report["findings"][0]["matches"][0]["puzzle"]["grid"]);

  const auto has_verdict =
      AllOf(HasSubstr("book.txt"), HasSubstr("Teasers"), HasSubstr("1 time in 360"),
            HasSubstr("“book.txt” came first for all 6"), HasSubstr("Published 2015 (stated)"),
            HasSubstr("Published 2020-05-01 (stated)"), HasSubstr("(recorded by kopi)"));
  EXPECT_THAT(api().post(check + "&format=text", file).body, has_verdict);
  EXPECT_THAT(api().post(check + "&format=html", file).body,
              AllOf(has_verdict, HasSubstr("Exhibit 6"), Not(HasSubstr("<i>Setter")),
                    Not(HasSubstr("<b>archive"))));
  EXPECT_THAT(api().post("/v1/check?published=2015-13", file), IsProblem(400, "published"));
}

TEST_F(Wholes, OneAnswerCanHoldEveryFormat) {
  const std::string file = as_list(new_grids(3));
  import("archive", file);
  import("rival", file);
  const auto has_all = AllOf(HasSubstr(R"("headline":"3 of the )"),
                             HasSubstr(R"(filename="report.csv")"), HasSubstr("Exhibit 3"));
  EXPECT_THAT(api().post("/v1/check?all_formats=true&include_own=true", file).body, has_all);
  EXPECT_THAT(api().get("/v1/collections/rival/check?all_formats=true").body, has_all);
  EXPECT_THAT(api().post("/v1/check?all_formats=true&format=csv", file),
              IsProblem(400, "all_formats"));
}

TEST_F(Wholes, NoticesFaultsAndAStoredFileAreInEveryFormat) {
  const Grid puzzle = random_puzzle(random_);
  const std::string file = "puzzle,date\n" + puzzle.text() + ",soon\n" + Grid().text() + ",\n";
  import("own", file);
  for (const std::string format : {"text", "csv", "html"}) {
    EXPECT_THAT(api().post("/v1/check?near=true&include_own=true&format=" + format, file).body,
                AllOf(HasSubstr("names no day, month or year"), HasSubstr("is itself stored"),
                      HasSubstr(format == "csv" ? "many_solutions" : "has several solutions")));
  }
  const Json alone = json_of(api().post("/v1/check?near=true&alone=true", file));
  EXPECT_EQ(alone["sources"], Json::array());
  EXPECT_EQ(alone["faults"].at(0)["line"], 3);
  EXPECT_THAT(api().post("/v1/check?alone=true&collection=own", file), IsProblem(400, "alone"));
}

TEST_F(Wholes, OverlapLeadsToTheCheckOfACollection) {
  const Grid puzzle = random_puzzle(random_);
  const Grid edited = with_changed_clues(puzzle, 1, 1, random_);
  import("a", as_list(std::vector{new_grid(), puzzle, disguise(puzzle, random_)}));
  import("b", as_list(std::vector{puzzle}));
  import("c", as_list(std::vector{edited}), "?index=exact");
  const Json pairs = json_of(api().get("/v1/overlap?exact=true"))["pairs"];
  ASSERT_EQ(pairs.size(), 2U);
  EXPECT_EQ(pairs[0]["from"], "a");
  EXPECT_EQ(pairs[0]["matched"], 2);
  EXPECT_EQ(pairs[1]["matched"], 1);
  const Json near = json_of(api().get("/v1/overlap?near=true&exclude=b"));
  EXPECT_EQ(near["pairs"].at(0)["summary"]["edited"], 2);
  EXPECT_EQ(near["unindexed"], Json({"c"}));
  EXPECT_THAT(api().get("/v1/overlap?format=html").body,
              AllOf(HasSubstr("href=\"#pair-1-2\""), HasSubstr("id=\"pair-1-2\""),
                    HasSubstr("Puzzles 3 and 1")));

  const Json report = json_of(api().get("/v1/collections/a/check?collection=b&near=false"));
  EXPECT_EQ(report["summary"], pairs[0]["summary"]);
  EXPECT_EQ(report["findings"].at(0)["id"], 2);
  EXPECT_EQ(json_of(api().get("/v1/collections/a/check?near=true"))["unsearched"], Json({"c"}));
  EXPECT_EQ(json_of(api().get("/v1/collections/a/profile"))["classes"], 2);
  for (const char* target :
       {"/v1/collections/typo/check", "/v1/collections/typo/profile", "/v1/overlap?exclude=typo"})
    EXPECT_THAT(api().get(target), IsProblem(404, "typo"));
}

TEST_F(Wholes, AProfileNamesFamiliesAndEachFault) {
  const Grid solution = random_solution(random_);
  const Grid puzzle = random_puzzle_on(solution, random_);
  Grid unsolvable;
  for (std::uint8_t digit = 1; digit < kSide; ++digit) unsolvable.at(0, digit) = digit;
  unsolvable.at(4, 0) = kSide;
  std::string file = "puzzle,solution\n";
  const auto row = [&](const Grid& grid, const std::string& stated) {
    file += grid.text() + ',' + stated + '\n';
  };
  row(puzzle, solution.text());
  row(random_puzzle_on(solution, random_), solution.text());
  row(puzzle, random_solution(random_).text());
  row(random_subset(puzzle, 10, random_), solution.text());
  row(unsolvable, "");
  row(random_cells(random_, 30, 1), "");

  const Json profile = json_of(api().post("/v1/profile?near=true", file));
  EXPECT_EQ(profile["classes"], 5);
  EXPECT_EQ(profile["solution_classes"], 1);
  EXPECT_EQ(profile["clusters"], 4);
  EXPECT_EQ(profile["clues"]["10"], 1);
  EXPECT_EQ(profile["families"], Json::parse(R"([{"classes":2,"puzzles":3,"positions":[1,2,3]}])"));
  Json faults;
  for (const Json& fault : profile["faults"]) faults.push_back({fault["line"], fault["fault"]});
  EXPECT_EQ(faults, Json::parse(R"([[4,"wrong_solution"],[5,"many_solutions"],[6,"no_solution"],)"
                                R"([7,"breaks_rules"]])"));
  for (const std::string format : {"text", "html"}) {
    EXPECT_THAT(api().post("/v1/profile?format=" + format, file).body,
                AllOf(HasSubstr("2 classes on one solution"), HasSubstr("not its own")));
  }
  EXPECT_EQ(json_of(api().post("/v1/clusters?exact=true", file))["clusters"],
            Json({1, 2, 1, 4, 5, 6}));
  EXPECT_EQ(json_of(api().post("/v1/clusters", file))["clusters"], Json({1, 1, 1, 4, 5, 6}));
}

}  // namespace
}  // namespace kopi::test
