#include "api_fixture.h"

namespace kopi::test {
namespace {

using Collections = ApiTest;

TEST_F(Collections, AFileIsImportedOnceCountedAndDeletedWhole) {
  std::vector<Grid> grids = new_grids(3);
  grids.push_back(disguise(grids[0], random_));
  const Json imported = import("set", as_list(grids), "?source=S&published=2001-02-03");
  EXPECT_EQ(imported["stored"], 4);
  EXPECT_EQ(imported["classes"], 3);
  EXPECT_EQ(json_of(api().post("/v1/collections/set/puzzles", as_list(grids)), 200)["stored"], 0);
  EXPECT_EQ(json_of(api().get("/v1/stats")),
            (Json{{"puzzles", 4}, {"classes", 3}, {"collections", 1}}));
  const Json puzzle = json_of(api().get("/v1/puzzles"))["puzzles"][3];
  EXPECT_EQ(puzzle["source"], "S");
  EXPECT_EQ(puzzle["published"], "2001-02-03");

  EXPECT_EQ(api().remove("/v1/collections/set").status, 204);
  EXPECT_EQ(stored_puzzles(), 0);
  EXPECT_THAT(api().remove("/v1/collections/set"), IsProblem(404, "set"));
  EXPECT_THAT(api().get("/v1/collections/set"), IsProblem(404, "set"));
  EXPECT_THAT(api().get("/v1/collections/set/export"), IsProblem(404, "set"));
}

TEST_F(Collections, AFaultyFileIsRefusedAtItsLineAndStoresNothingUnlessFaultsAreSkipped) {
  const std::string file =
      as_list(new_grids(2)) + new_grid().text().substr(1) + '\n' + as_list(new_grids(2));
  const HttpResponse refused = api().post("/v1/collections/set/puzzles", file);
  EXPECT_THAT(refused, IsProblem(400, "80"));
  EXPECT_EQ(json_of(refused, 400)["line"], 3);
  EXPECT_THAT(api().post("/v1/collections/set/puzzles", ""), IsProblem(400));
  EXPECT_EQ(json_of(api().get("/v1/collections"))["collections"], Json::array());

  const Json imported = import("set", file, "?skip_invalid=true");
  EXPECT_EQ(imported["stored"], 4);
  EXPECT_EQ(imported["skipped"][0]["line"], 3);
}

TEST_F(Collections, AnyNameWorksInPathsQueriesAndHeaders) {
  const std::string file = as_list(new_grids(1));
  for (const std::string name : {"two words", "a/b/puzzles", "100%", "%2F", "a+b", "what?&#=",
                                 "<img src=x onerror=\"a()\">", "数独 é", "../up", "a'; --\\"}) {
    SCOPED_TRACE(name);
    const std::string path = "/v1/collections/" + url_escape(name);
    const HttpResponse created = api().post(path + "/puzzles", file);
    EXPECT_EQ(json_of(created, 201)["collection"], name);
    EXPECT_EQ(json_of(api().get(created.header("location")))["name"], name);
    EXPECT_EQ(json_of(api().get("/v1/puzzles?collection=" + url_escape(name)))["puzzles"].size(),
              1);
    const HttpResponse exported = api().get(path + "/export?format=list");
    EXPECT_EQ(exported.body, file);
    EXPECT_THAT(exported.header("content-disposition"),
                testing::MatchesRegex(R"(attachment; filename="[-%._A-Za-z0-9]+\.txt"; .*)"));
    EXPECT_EQ(api().remove(path).status, 204);
  }
  EXPECT_EQ(json_of(api().post("/v1/collections/a+b/puzzles", file), 201)["collection"], "a+b");
  for (const std::string bad : {"%", "%4", "%zz", "%FF", "a%00b"}) {
    EXPECT_THAT(api().post("/v1/collections/" + bad + "/puzzles", file), IsProblem(400, "name"));
  }
}

TEST_F(Collections, AreListedByNameInPages) {
  for (const char* name : {"c", "a", "b"}) import(name, as_list(new_grids(2)), "?index=exact");
  const Json first = json_of(api().get("/v1/collections?limit=2"));
  EXPECT_EQ(first["collections"][1]["name"], "b");
  EXPECT_EQ(first["collections"][1]["index"], "exact");
  const Json rest = json_of(
      api().get("/v1/collections?cursor=" + url_escape(first["next_cursor"].get<std::string>())));
  EXPECT_EQ(rest["collections"].size(), 1);
  EXPECT_EQ(rest["next_cursor"], nullptr);
  EXPECT_EQ(json_of(api().post("/v1/search?near=true", grid_body(new_grid())))["unsearched"],
            Json({"a", "b", "c"}));
}

TEST_F(Collections, AnExportImportsAgainWithItsDetails) {
  import("first", "puzzle,title,author,rating\n" + new_grid().text() +
                      ",\"=A \"\"B\"\", C\",Zoë,9.1\n" + new_grid().text() + ",,,2\n");
  const auto content = [&](const std::string& name) {
    Json puzzles = json_of(api().get("/v1/puzzles?collection=" + name))["puzzles"];
    for (Json& puzzle : puzzles) {
      for (const char* own : {"id", "received_at", "first_received_at", "collection", "line"})
        puzzle.erase(own);
    }
    return puzzles;
  };
  EXPECT_EQ(content("first")[0]["details"], (Json{{"rating", "9.1"}}));
  import("plain", api().get("/v1/collections/first/export").body);
  import("sheet", api().get("/v1/collections/first/export?format=csv").body);
  EXPECT_EQ(content("plain"), content("first"));
  EXPECT_EQ(content("sheet"), content("first"));
}

TEST_F(Collections, AFormHoldsOneFileAndOtherwiseOnlyParameters) {
  const FormField file{"file", as_list(new_grids(2)), "list.txt"};
  const auto send = [&](const std::vector<FormField>& form) {
    return api().send({.method = "POST", .target = "/v1/collections/a/puzzles", .form = form});
  };
  EXPECT_THAT(send({file, file}), IsProblem(400, "one file"));
  EXPECT_THAT(send({file, {"auther", "A"}}), IsProblem(400, "auther"));
  EXPECT_THAT(send({file, {"dry_run", "perhaps"}}), IsProblem(400, "dry_run"));
  EXPECT_THAT(send({{"author", "A"}}), IsProblem(400));
  EXPECT_EQ(json_of(send({{"source", "S"}, file, {"author", "A"}}), 201)["stored"], 2);
  const Json puzzle = json_of(api().get("/v1/puzzles"))["puzzles"][0];
  EXPECT_EQ(puzzle["author"], "A");
  EXPECT_EQ(puzzle["source"], "S");
}

}  // namespace
}  // namespace kopi::test
