#include "desk_fixture.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Reviews : public DeskTest {
 protected:
  std::vector<Pair> open(const std::string& query = "") {
    const Json page = reviews(api(), query);
    if (query.empty()) {
      EXPECT_EQ(page["open"], page["reviews"].size());
    }
    return pairs_of(page);
  }
  std::vector<Pair> decided() { return open("&state=decided"); }
  Json check(const std::string& name) {
    return json_of(api().get("/v1/collections/" + name + "/check"));
  }

  const std::vector<Grid> p_ = new_puzzles(6);
};

TEST_F(Reviews, OneIsOpenedForEachNewPuzzleAndEarlierCollection) {
  const Grid near = edited(p_[0]);
  EXPECT_EQ(import("a", file_of({near, p_[0], p_[0], p_[1]}))["reviews"], 0);
  EXPECT_EQ(import("b", file_of({copy(p_[0]), p_[2]}), "?screen=false")["reviews"], 0);
  const std::string file = file_of({copy(p_[0]), edited(p_[2]), p_[3], p_[3]});
  EXPECT_EQ(json_of(api().post("/v1/collections/c/puzzles?dry_run=true", file))["reviews"], 0);
  const Json imported = import("c", file);
  EXPECT_EQ(imported["reviews"], 3);
  EXPECT_EQ(json_of(api().post("/v1/collections/c/puzzles", file))["reviews"], 3);
  add({{"grid", p_[1].text()}});
  json_of(api().post("/v1/puzzles?exact=true", grid_body(edited(p_[3]))), 201);
  EXPECT_THAT(open(), ElementsAre(Pair(7, 2), Pair(7, 5), Pair(8, 6), Pair(11, 4), Pair(12, 9)));

  std::vector<std::string> kinds;
  const Json page = reviews(api(), "&words=true");
  for (const Json& one : page["reviews"]) {
    kinds.push_back(one["match"]["kind"]);
    EXPECT_EQ(replayed(Grid::parse(one["puzzle"]["grid"].get<std::string>()), one["match"]),
              one["match"]["puzzle"]["grid"]);
    EXPECT_EQ(one["match"]["weak"], false);
  }
  EXPECT_THAT(kinds, ElementsAre("equivalent", "equivalent", "edited", "identical", "edited"));
  EXPECT_EQ(open("&collection=c").size(), 3);
  EXPECT_EQ(open("&import=" + imported["id"].dump()).size(), 3);
  EXPECT_THAT(open("&import=0"), IsEmpty());
  EXPECT_THAT(open("&match_collection=b"), ElementsAre(Pair(7, 5), Pair(8, 6)));
  EXPECT_THAT(api().get("/v1/reviews?collection=d"), IsProblem(404, "no collection"));
  EXPECT_THAT(api().get("/v1/reviews?state=all"), IsProblem(400, "open or decided"));

  const std::string cursor = json_of(api().get("/v1/reviews?limit=4"))["next_cursor"];
  EXPECT_THAT(open("&cursor=" + cursor), ElementsAre(Pair(12, 9)));
  // Another process goes through the journal, and finds nothing to add.
  EXPECT_THAT(kopi({"reviews"}).err, HasSubstr("5 reviews are open"));
}

TEST_F(Reviews, PuzzlesOfOtherRulesAreScreenedAndDecidedToo) {
  const std::string file = p_[0].text() + "/diagonal\n";
  import("classic", file_of({p_[0]}));
  import("a", file);
  import("b", file);
  EXPECT_THAT(open("&collection=b&match_collection=a"), ElementsAre(Pair(3, 2)));
  json_of(decide(api(), reviews(api(), "&match_collection=a")["reviews"].at(0)["id"], "own"));
  EXPECT_EQ(json_of(api().get("/v1/collections/b/check?collection=a"))["strong"], 0);
}

TEST_F(Reviews, ScreeningGoesAsDeepAsAnyIndex) {
  import("a", file_of({p_[0]}), "?index=exact");
  EXPECT_EQ(import("b", file_of({copy(p_[0])}), "?index=exact")["reviews"], 1);
  import("c", file_of({p_[1]}), "?index=near");
  EXPECT_EQ(import("d", file_of({edited(p_[1])}), "?index=exact")["reviews"], 1);
  import("e", file_of({p_[2]}));
  const Grid similar = with_changed_clues(p_[2], 2, 2, random_);
  EXPECT_EQ(import("f", file_of({similar}), "?index=exact")["reviews"], 1);
}

TEST_F(Reviews, AWeakMatchOpensNone) {
  const Grid solution = shifted_rows_solution();
  import("a", file_of({random_puzzle_on(solution, random_)}));
  EXPECT_EQ(import("b", file_of({random_puzzle_on(solution, random_)}))["reviews"], 0);
  EXPECT_EQ(check("b")["findings"][0]["matches"][0]["weak"], true);
}

TEST_F(Reviews, ADecisionBelongsToItsTwoRecords) {
  import("archive", file_of({p_[0], p_[1]}));
  const std::string file = file_of({copy(p_[0]), edited(p_[1])});
  import("paper", file);
  json_of(decide(api(), 1, "licensed", "<b>Contract</b>"));
  json_of(decide(api(), 2, "copy"));
  EXPECT_THAT(decide(api(), 2, "maybe"), IsProblem(400, "licensed"));
  EXPECT_THAT(decide(api(), 3, "own"), IsProblem(404, "no review 3"));
  for (const Json& report :
       {check("paper"), check("archive"), json_of(api().post("/v1/check", file))}) {
    EXPECT_EQ(report["strong"], 1);
    EXPECT_EQ(report["sources"][0]["strong"], 1);
    ASSERT_EQ(report["decided"].size(), 2);
    for (const Json& pair : report["decided"]) {
      EXPECT_EQ(replayed(Grid::parse(pair["grid"].get<std::string>()), pair["match"]),
                pair["match"]["puzzle"]["grid"]);
    }
  }
  for (const std::string format : {"text", "csv", "html"}) {
    EXPECT_THAT(api().get("/v1/collections/paper/check?format=" + format).body,
                HasSubstr(format == "html" ? "&lt;b&gt;Contract" : "decided as licensed"));
  }
  json_of(decide(api(), 2, "coincidence"));
  EXPECT_EQ(kopi({"check", "--stored", "paper"}).status, 0);

  import("rival", file_of({copy(p_[0])}));
  EXPECT_EQ(check("rival")["strong"], 1);
  const Json report = check("archive");
  ASSERT_EQ(report["sources"].size(), 1);
  EXPECT_EQ(report["sources"][0]["collection"], "rival");

  EXPECT_EQ(api().remove("/v1/reviews/2/decision").status, 204);
  EXPECT_EQ(api().remove("/v1/reviews/2/decision").status, 204);
  EXPECT_EQ(check("archive")["strong"], 2);
  EXPECT_THAT(open(), ElementsAre(Pair(4, 2), Pair(5, 1), Pair(5, 3)));
}

TEST_F(Reviews, ADecisionCoversTheRerunsOfItsMatchInThatCollection) {
  import("archive", file_of({p_[0], copy(p_[0])}));
  import("paper", file_of({copy(p_[0])}));
  json_of(decide(api(), 1, "licensed"));
  EXPECT_EQ(check("paper")["strong"], 0);
  EXPECT_EQ(check("archive")["strong"], 0);
  import("archive", file_of({copy(p_[0])}));
  EXPECT_EQ(check("paper")["strong"], 1);
}

TEST_F(Reviews, ADecisionStaysWithTheFileThatItWasMadeFor) {
  import("archive", file_of({p_[0]}));
  const TempDirectory files;
  const Grid taken = copy(p_[0]);
  for (const auto& [name, other] : {std::pair("a", p_[1]), std::pair("b", p_[2])}) {
    files.write(std::string(name) + ".txt", file_of({taken, other}));
    import(name, file_of({taken, other}));
  }
  json_of(decide(api(), 1, "licensed"));
  const Json report = Json::parse(kopi({"check", files.path(), "--format", "json"}).out);
  ASSERT_EQ(report["findings"].size(), 1);
  EXPECT_THAT(report["findings"][0]["file"], testing::EndsWith("b.txt"));
}

TEST_F(Reviews, ALicenceDoesNotClearTheSameFileFromAnotherPaper) {
  import("archive", file_of({p_[0]}));
  const std::string file = file_of({copy(p_[0])});
  import("a", file);
  import("b", file, "?author=Rival");
  json_of(decide(api(), 1, "licensed"));
  json_of(
      decide(api(), reviews(api(), "&match_collection=archive")["reviews"].at(0)["id"], "copy"));
  const Json report = json_of(api().post("/v1/check?author=Rival", file));
  EXPECT_EQ(report["strong"], 1);
  EXPECT_EQ(report["decided"].size(), 1);
}

TEST_F(Reviews, ACorrectedLedgerKeepsItsDecisionsAndIsNoCopyOfItself) {
  import("archive", file_of({p_[0], p_[1]}));
  const Grid licensed = copy(p_[0]);
  import("paper", file_of({licensed, p_[2], p_[3]}));
  json_of(decide(api(), 1, "licensed"));
  for (const std::string& ledger :
       {"title,grid\nA," + p_[2].text() + "\nB," + licensed.text() + '\n',
        file_of({p_[4], p_[2], licensed})}) {
    EXPECT_LE(api().post("/v1/collections/paper/puzzles?mode=update", ledger).status, 201);
    const Json report = json_of(api().post("/v1/check", ledger));
    EXPECT_EQ(report["strong"], 0);
    EXPECT_EQ(report["decided"].size(), 1);
  }
  // The records that an update did not pair with a row are still searched.
  const std::string ledger = file_of({p_[2], copy(p_[3])});
  import("paper", ledger, "?mode=update");
  EXPECT_EQ(json_of(api().post("/v1/check", ledger))["strong"], 1);
}

TEST_F(Reviews, OneThatReturnsIsNotDoubled) {
  const Grid rerun = copy(p_[0]);
  import("archive", file_of({p_[0], rerun}));
  import("paper", file_of({copy(p_[0])}));
  const Json replaced =
      json_of(api().post("/v1/collections/archive/puzzles?mode=replace", file_of({rerun})));
  EXPECT_TRUE(eventually([&] { return open() == std::vector{Pair(3, 2)}; }));
  api().remove("/v1/collections/archive/imports/" + replaced["id"].dump());
  EXPECT_THAT(open(), ElementsAre(Pair(3, 1)));
}

TEST_F(Reviews, AnImportSaysIfAnIndexWasMissing) {
  EXPECT_THAT(import("archive", file_of({p_[0]}), "?index=exact")["notices"], IsEmpty());
  EXPECT_EQ(import("paper", file_of({edited(p_[0])}))["notices"].at(0)["code"], "screened_in_part");
}

TEST_F(Reviews, ADecisionAlsoCountsWithinACollection) {
  import("inbox", file_of({p_[0], p_[1]}));
  import("inbox", file_of({copy(p_[0]), edited(p_[1])}));
  EXPECT_EQ(check("inbox")["strong_within"], 2);
  json_of(decide(api(), 1, "own"));
  json_of(decide(api(), 2, "own"));
  const Json report = check("inbox");
  EXPECT_EQ(report["strong_within"], 0);
  EXPECT_EQ(report["groups"].size() + report["related"].size(), 0);
  EXPECT_EQ(report["decided"].size(), 2);
}

TEST_F(Reviews, GoWithTheirRecordsAndPassToAnotherMatch) {
  import("archive", file_of({p_[0], p_[0], p_[1], p_[2], p_[3]}));
  import("a", file_of({p_[0], p_[1]}));
  const Json taken_back = import("b", file_of({p_[2]}));
  import("c", file_of({p_[3]}));
  ASSERT_EQ(open().size(), 4);
  api().remove("/v1/puzzles/7");
  EXPECT_THAT(decide(api(), 2, "own"), IsProblem(404));
  EXPECT_THAT(open(), ElementsAre(Pair(6, 1), Pair(8, 4), Pair(9, 5)));
  api().remove("/v1/collections/b/imports/" + taken_back["id"].dump());
  api().remove("/v1/collections/c");
  EXPECT_THAT(open(), ElementsAre(Pair(6, 1)));
  api().remove("/v1/puzzles/1");
  EXPECT_TRUE(eventually([&] { return open() == std::vector{Pair(6, 2)}; }));
  api().remove("/v1/collections/archive");
  EXPECT_THAT(open(), IsEmpty());
  expect_sound();
}

TEST_F(Reviews, AMendedGridIsANewRecordAndTakingItBackRestoresTheDecision) {
  import("archive", file_of({p_[0]}));
  const Grid reprint = copy(p_[0]);
  import("paper", file_of({reprint, p_[1]}));
  json_of(decide(api(), 1, "licensed", "Contract"));
  const Json mending = import("paper", file_of({with_changed_clues(reprint, 1, 0, random_), p_[1]}),
                              "?mode=replace");
  EXPECT_THAT(open(), ElementsAre(Pair(4, 1)));
  EXPECT_THAT(decided(), IsEmpty());
  EXPECT_EQ(kopi({"reviews"}).status, 0);
  api().remove("/v1/collections/paper/imports/" + mending["id"].dump());
  EXPECT_THAT(open(), IsEmpty());
  EXPECT_THAT(decided(), ElementsAre(Pair(2, 1)));
  EXPECT_EQ(check("paper")["strong"], 0);
  expect_sound();
}

TEST_F(Reviews, AndTokensSurviveAnUpdateARenameABackupAndACopy) {
  import("archive", file_of({p_[0], p_[1]}));
  import("paper", file_of({p_[0], p_[1]}));
  json_of(decide(api(), 1, "own", "Mine"));
  const std::string ledger = "title,grid\nNew title," + p_[0].text() + '\n';
  EXPECT_EQ(json_of(api().post("/v1/collections/paper/puzzles?mode=update", ledger))["updated"], 1);
  json_of(api().send({"PATCH", "/v1/collections/paper", R"({"name":"daily"})"}));
  const Json before = reviews(api(), "&state=decided&collection=daily");
  ASSERT_EQ(before["reviews"].at(0)["decision"]["note"], "Mine");
  const std::string token = new_token("ann", "editor");

  const TempDirectory files;
  const TestDatabase last;
  // The destination's journal is not empty, so the numbers of the events move.
  ASSERT_EQ(run_kopi({"token", "add", "bob", "--role", "admin", "--db", last.location()}).status,
            0);
  ASSERT_EQ(run_kopi({"copy", "--from", database_.location(), "--to", files.file("a")}).status, 0);
  ASSERT_EQ(run_kopi({"backup", files.file("b"), "--db", files.file("a")}).status, 0);
  ASSERT_EQ(run_kopi({"copy", "--from", files.file("b"), "--to", last.location()}).status, 0);
  Server restored(last.location());
  Client ann = restored.client(token);
  EXPECT_EQ(reviews(ann, "&state=decided&collection=daily"), before);
  EXPECT_EQ(ann.post("/v1/puzzles", grid_body(p_[1])).status, 201);
  EXPECT_THAT(pairs_of(reviews(ann)), ElementsAre(Pair(4, 2), Pair(5, 2), Pair(5, 4)));
  EXPECT_EQ(run_kopi({"doctor", "--db", last.location()}).status, 0);
}

TEST_F(Reviews, AnUpgradeOpensNone) {
  const TempDirectory files;
  const std::string old =
      files.write("kopi.db", read_file(source_path("tests/data/release-1.1/kopi.db")));
  const Json stats = json_of(Server(old).client().get("/v1/stats"));
  ASSERT_LT(stats["classes"], stats["puzzles"]);
  EXPECT_THAT(run_kopi({"reviews", "--db", old}).err, HasSubstr("0 reviews are open"));
}

TEST_F(Reviews, TheCommandLineScreensListsAndDecides) {
  const std::string file = file_of({p_[0]});
  EXPECT_THAT(kopi({"import", "--collection", "a"}, file).out, HasSubstr("no strong match"));
  EXPECT_THAT(kopi({"import", "--collection", "b"}, file).out, HasSubstr("1 review opened"));
  EXPECT_THAT(kopi({"import", "--collection", "c", "--no-screen"}, file).out,
              testing::Not(HasSubstr("Screened")));
  EXPECT_THAT(kopi({"reviews"}).out, HasSubstr("Review 1: identical"));
  EXPECT_EQ(kopi({"decide", "1", "fine"}).status, 2);
  EXPECT_EQ(kopi({"decide", "1", "own", "--note", "Mine"}).status, 0);
  EXPECT_EQ(kopi({"reviews"}).out, "");
  EXPECT_EQ(Json::parse(kopi({"reviews", "--state", "decided", "--format", "json"}).out),
            reviews(api(), "&state=decided"));
  EXPECT_EQ(kopi({"reopen", "1"}).status, 0);
  EXPECT_THAT(open(), ElementsAre(Pair(2, 1)));
  EXPECT_THAT(kopi({"events"}).out, HasSubstr("review 1: own, by "));
}

}  // namespace
}  // namespace kopi::test
