// Finding and correcting single records, and renaming collections.
#include "api_fixture.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Archive : public ApiTest {
 protected:
  HttpResponse patch(const std::string& target, const Json& body, const std::string& tag = "") {
    HttpRequest request{"PATCH", target, body.dump()};
    if (!tag.empty()) request.headers = {"If-Match: " + tag};
    return api().send(request);
  }

  std::vector<int> found(const std::string& words, const std::string& more = "") {
    const Json page = json_of(api().get("/v1/puzzles?q=" + url_escape(words) + more));
    std::vector<int> ids;
    for (const Json& puzzle : page["puzzles"]) ids.push_back(puzzle["id"]);
    EXPECT_EQ(page["total"], ids.size());
    return ids;
  }
};

TEST_F(Archive, OneTitleAmongManyIsFoundAndItsAuthorCorrected) {
  std::string ledger = "puzzle,title,author\n";
  for (int i = 1; i <= 300; ++i) {
    ledger += new_grid().text() + (i == 250 ? ",Le Café du matin,Puzle Desk\n"
                                            : ",Daily " + std::to_string(i) + ",Desk\n");
  }
  import("ledger", ledger, "?index=exact");
  ASSERT_THAT(found("CAFE mat"), ElementsAre(250));
  const Json before = json_of(api().get("/v1/puzzles/250"));

  Json after = json_of(patch("/v1/puzzles/250", {{"author", "Puzzle Desk"}}));
  EXPECT_EQ(after, json_of(api().get("/v1/puzzles/250")));
  EXPECT_EQ(after["changed_after_receipt"][0]["from"], "Puzle Desk");
  after.update({{"author", "Puzle Desk"}, {"changed_after_receipt", Json::array()}});
  EXPECT_EQ(after, before);
  EXPECT_THAT(found("puzle"), IsEmpty());
  EXPECT_THAT(found("puzzle"), ElementsAre(250));
  EXPECT_EQ(json_of(api().get("/v1/puzzles?author=Puzzle%20Desk"))["total"], 1);

  const Json first = json_of(api().get("/v1/puzzles?q=daily&limit=200"));
  EXPECT_EQ(first["total"], 299);
  const std::string cursor = first["next_cursor"];
  EXPECT_EQ(json_of(api().get("/v1/puzzles?q=daily&limit=200&cursor=" + cursor))["puzzles"].size(),
            99);
  for (const std::string filter : {"", "&collection=ledger", "&import=1"})
    EXPECT_EQ(json_of(api().get("/v1/puzzles?limit=1" + filter))["total"], 300) << filter;
}

TEST_F(Archive, WordsStayWords) {
  add({{"grid", new_grid().text()}, {"title", "Hard or easy"}, {"collection", "a"}});
  add({{"grid", new_grid().text()},
       {"title", "Hard"},
       {"author", "O'Brien"},
       {"source", "Судоку 数独"}});
  add({{"grid", new_grid().text()}, {"title", "Easy, not near"}});
  EXPECT_THAT(found("hard OR easy"), ElementsAre(1));
  EXPECT_THAT(found("easy NOT"), ElementsAre(3));
  EXPECT_THAT(found("NEAR(easy"), ElementsAre(3));
  for (const char* words :
       {"\"hard", "hard*", "*hard", "-hard", "!hard", "hard:*", "'hard\\", "^hard &"})
    EXPECT_THAT(found(words), ElementsAre(1, 2)) << words;
  for (const char* words : {"o'brien", "СУД", "数独"})
    EXPECT_THAT(found(words), ElementsAre(2)) << words;
  for (const char* words : {"*", "\"", " ", "ard", "words:hard"})
    EXPECT_THAT(found(words), IsEmpty()) << words;
  EXPECT_THAT(found("hard", "&collection=a"), ElementsAre(1));
  EXPECT_THAT(api().get("/v1/puzzles?q=hard&collection=b"), IsProblem(404, "\"b\""));
  EXPECT_THAT(api().get("/v1/puzzles?collection=b"), IsProblem(404));
}

TEST_F(Archive, EveryChangeIsInTheHistory) {
  const Json posted{{"grid", new_grid().text()}, {"title", "Old"}, {"source", "S"}};
  add(posted);
  patch("/v1/puzzles/1", {{"title", "New"}, {"source", nullptr}, {"author", nullptr}});
  patch("/v1/puzzles/1", {{"title", "New"}, {"details", {{"level", 3}, {"gone", nullptr}}}});
  patch("/v1/puzzles/1", {{"details", nullptr}});
  Json changes = json_of(api().get("/v1/puzzles/1/history"))["changes"];
  for (Json& change : changes) change.erase("at");
  EXPECT_EQ(changes, Json::parse(R"([
    {"field": "title", "from": "Old", "to": "New"}, {"field": "source", "from": "S", "to": null},
    {"field": "details", "from": null, "to": {"level": "3"}},
    {"field": "details", "from": {"level": "3"}, "to": null}])"));
  const std::string cursor = json_of(api().get("/v1/puzzles/1/history?limit=3"))["next_cursor"];
  EXPECT_EQ(json_of(api().get("/v1/puzzles/1/history?cursor=" + cursor))["changes"].size(), 1);

  // A late retry of the request that made the record neither undoes the edits nor stores a copy.
  EXPECT_EQ(json_of(api().post("/v1/puzzles", posted.dump()), 200)["title"], "New");

  for (const Json& bad : {Json{{"grid", "1"}}, Json{{"received_at", "2000-01-01T00:00:00Z"}},
                          Json{{"published", "2023-02-29"}}, Json{{"title", 1}},
                          Json{{"details", "a"}}, Json{{"details", {{"a", Json::array()}}}}}) {
    EXPECT_EQ(json_of(patch("/v1/puzzles/1", bad), 400)["field"], bad.begin().key());
  }
  EXPECT_THAT(patch("/v1/puzzles/1", {{"title", std::string(1001, 'a')}}), IsProblem(413));
  EXPECT_THAT(patch("/v1/puzzles/2", {{"title", "A"}}), IsProblem(404));
  EXPECT_THAT(api().get("/v1/puzzles/2/history"), IsProblem(404));
}

TEST_F(Archive, AChangedDateReordersMatchesAndEveryReportSaysSo) {
  const Grid grid = new_grid();
  add({{"grid", grid.text()}, {"title", "First"}});
  add({{"grid", grid.text()}, {"title", "Second"}, {"author", "<b>"}});
  const auto report = [&](const std::string& format) {
    return api().post("/v1/check?format=" + format, grid.text()).body;
  };
  patch("/v1/puzzles/1", {{"title", "Renamed"}});
  EXPECT_THAT(report("text"), Not(HasSubstr("after receipt")));
  patch("/v1/puzzles/2", {{"published", "1999-01-01"}, {"author", "B"}});
  const Json first = json_of(api().post("/v1/search", grid_body(grid)))["matches"][0]["puzzle"];
  EXPECT_EQ(first["id"], 2);
  EXPECT_EQ(first["changed_after_receipt"].size(), 2);
  for (const char* format : {"text", "csv", "html"}) {
    EXPECT_THAT(report(format), HasSubstr("date of publication changed after receipt"));
    EXPECT_THAT(report(format), HasSubstr("author changed after receipt"));
  }
  EXPECT_THAT(report("html"), HasSubstr("&lt;b&gt;"));
}

TEST_F(Archive, IfMatchGuardsChangesAndDeletions) {
  add({{"grid", new_grid().text()}, {"collection", "a"}});
  const auto remove = [&](const std::string& target, const std::string& tag) {
    return api().send({"DELETE", target, "", {"If-Match: " + tag}});
  };
  const std::string old = api().get("/v1/puzzles/1").header("etag");
  const std::string present = patch("/v1/puzzles/1", {{"title", "A"}}, old).header("etag");
  EXPECT_EQ(api().get("/v1/puzzles/1").header("etag"), present);
  EXPECT_THAT(patch("/v1/puzzles/1", {{"title", "B"}}, old), IsProblem(412));
  EXPECT_THAT(remove("/v1/puzzles/1", old), IsProblem(412));
  EXPECT_EQ(json_of(patch("/v1/puzzles/1", Json::object(), "*"))["title"], "A");

  const std::string collection = api().get("/v1/collections/a").header("etag");
  add({{"grid", new_grid().text()}, {"collection", "a"}});
  EXPECT_THAT(patch("/v1/collections/a", {{"name", "b"}}, collection), IsProblem(412));
  EXPECT_THAT(remove("/v1/collections/a", collection), IsProblem(412));
  EXPECT_EQ(remove("/v1/puzzles/1", old + ", " + present).status, 204);
  EXPECT_THAT(remove("/v1/puzzles/1", present), IsProblem(404));
  EXPECT_EQ(stored_puzzles(), 1);
}

TEST_F(Archive, ARenamedCollectionKeepsEverything) {
  const std::vector<Grid> grids = new_grids(2);
  import("old", as_list(grids));
  add({{"grid", grids[0].text()}, {"collection", "old"}});
  import("other", as_list(new_grids(1)));
  EXPECT_THAT(patch("/v1/collections/old", {{"name", "other"}}), IsProblem(409, "other"));
  EXPECT_THAT(patch("/v1/collections/none", {{"name", "x"}}), IsProblem(404, "none"));
  EXPECT_THAT(patch("/v1/collections/old", {{"name", ".."}}), IsProblem(400, "name"));
  EXPECT_EQ(json_of(patch("/v1/collections/old", {{"name", "old"}}))["puzzles"], 3);

  EXPECT_EQ(json_of(patch("/v1/collections/old", {{"name", "a/b é"}}))["puzzles"], 3);
  const std::string name = url_escape("a/b é");
  EXPECT_THAT(api().get("/v1/collections/old"), IsProblem(404));
  EXPECT_EQ(json_of(api().post("/v1/search?collection=" + name, grid_body(grids[0])))["total"], 2);
  EXPECT_EQ(json_of(api().post("/v1/collections/" + name + "/puzzles", as_list(grids)))["repeat"],
            true);
  EXPECT_EQ(json_of(api().get("/v1/stats")),
            (Json{{"puzzles", 4}, {"classes", 3}, {"collections", 2}}));
}

}  // namespace
}  // namespace kopi::test
