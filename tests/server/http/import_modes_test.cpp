// Importing into a collection that exists, taking an import back, and restoring an export.
#include <fmt/format.h>

#include <filesystem>
#include <future>

#include "api_fixture.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Imports : public ApiTest {
 protected:
  void TearDown() override {
    const Finished doctor = run_kopi({"doctor", "--db", database_.location()});
    EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
    ApiTest::TearDown();
  }

  // A, B, C and D at the start of a line stand for four grids.
  std::string file(const std::vector<std::string>& lines) const {
    std::string text;
    for (const std::string& line : lines) {
      const bool is_row = line[0] >= 'A' && line[0] <= 'D';
      text += (is_row ? grids_.at(line[0] - 'A').text() + line.substr(1) : line) + '\n';
    }
    return text;
  }

  HttpResponse send(const std::string& text, const std::string& query) {
    return api().post("/v1/collections/a/puzzles?" + query, text);
  }

  // Stored, updated, unchanged, removed and already present.
  std::vector<int> counts(const std::string& text, const std::string& query, int status = 200) {
    const Json answer = json_of(send(text, query), status);
    return {answer["stored"], answer["updated"], answer["unchanged"], answer["removed"],
            answer["already_present"]};
  }

  Json records() { return json_of(api().get("/v1/puzzles?collection=a"))["puzzles"]; }

  Json values(const char* field) {
    Json all = Json::array();
    for (const Json& record : records()) all.push_back(record[field]);
    return all;
  }

  std::vector<Grid> grids_ = new_grids(4);
};

TEST_F(Imports, AYearOrMonthIsADateAndTellsRequestsApart) {
  EXPECT_THAT(counts(file({"A"}), "published=2019", 201), ElementsAre(1, 0, 0, 0, 0));
  EXPECT_EQ(json_of(send(file({"A"}), "published=2019"))["repeat"], true);
  EXPECT_EQ(json_of(send(file({"A"}), "published=2018&dry_run=true"))["repeat"], false);
  EXPECT_THAT(counts(file({"puzzle,date", "A,2018-03"}), "mode=update"),
              ElementsAre(0, 1, 0, 0, 1));
  EXPECT_EQ(records()[0]["published"], "2018-03");
  EXPECT_EQ(records()[0]["details"], nullptr);
  EXPECT_THAT(send(file({"A"}), "published=2018-13"), IsProblem(400, "YYYY-MM"));
}

TEST_F(Imports, ACorrectedLedgerUpdatesItsRecordsInsteadOfDoublingThem) {
  import("a", file({"puzzle,title,author", "A,One,Dsek", "B,Two,Desk", "C,Three,Desk"}));
  const Json before = records();
  const std::string corrected =
      file({"puzzle,title,author", "D,Four,Desk", "B,Two,Desk", "A,One,Desk"});
  EXPECT_THAT(counts(corrected, "dry_run=true"), ElementsAre(3, 0, 0, 0, 2));
  EXPECT_THAT(counts(corrected, "mode=replace&dry_run=true"), ElementsAre(1, 1, 1, 1, 2));
  EXPECT_EQ(records(), before);

  EXPECT_THAT(counts(corrected, "mode=update", 201), ElementsAre(1, 1, 1, 0, 2));
  EXPECT_THAT(counts(corrected, "mode=update"), ElementsAre(0, 0, 3, 0, 3));
  EXPECT_THAT(counts(corrected, "mode=replace"), ElementsAre(0, 0, 3, 1, 3));
  EXPECT_EQ(values("id"), Json({1, 2, 4}));
  EXPECT_EQ(values("author"), Json({"Desk", "Desk", "Desk"}));
  EXPECT_EQ(records()[0]["received_at"], before[0]["received_at"]);
  EXPECT_EQ(json_of(api().get("/v1/puzzles/1/history"))["changes"][0]["from"], "Dsek");
  EXPECT_EQ(json_of(api().get("/v1/stats")),
            (Json{{"puzzles", 3}, {"classes", 3}, {"collections", 1}}));
}

TEST_F(Imports, OnlyTheSameCellsPairAndRepeatedGridsPairInOrder) {
  import("other", file({"puzzle,title", "B,Elsewhere"}));
  import("a", file({"puzzle,title", "A,1", "A,2", "A,3"}));
  EXPECT_THAT(counts(file({"puzzle,title", "A,1", "A,two"}), "mode=replace"),
              ElementsAre(0, 1, 1, 1, 2));
  const std::string more = file({"puzzle,title", "A,1", "A,two", "A,third", "B,Here"}) +
                           disguise(grids_[0], random_).text() + ",Disguised\n";
  EXPECT_THAT(counts(more, "mode=update", 201), ElementsAre(3, 0, 2, 0, 3));
  EXPECT_EQ(values("title"), Json({"1", "two", "third", "Here", "Disguised"}));

  // Across the pieces in which a file is read, for a class that is small and one that is large.
  const std::string crowd = as_list(std::vector(2500, grids_[2]));
  const std::string spread = file({"D"}) + crowd + file({"D"});
  import("a", spread, "?index=exact&mode=append");
  EXPECT_THAT(counts(spread + file({"C", "D"}), "mode=update&index=exact", 201),
              ElementsAre(2, 0, 2502, 0, 2504));
}

TEST_F(Imports, AMissingColumnLeavesItsFieldAloneAndAnEmptyCellClearsIt) {
  import("a", file({"puzzle,title,author,date,level,plays", "A,One,Desk,01/02/2024,hard,7"}));
  EXPECT_THAT(counts(file({"A"}), "mode=update"), ElementsAre(0, 0, 1, 0, 1));
  send(file({"puzzle,title,date,plays,theme", "A,,01/02/2024,,sea"}), "mode=update&date_order=dmy");
  Json record = records()[0];
  EXPECT_EQ(record["title"], nullptr);
  EXPECT_EQ(record["author"], "Desk");
  EXPECT_EQ(record["published"], "2024-02-01");
  EXPECT_EQ(record["details"], (Json{{"level", "hard"}, {"theme", "sea"}}));

  send(Json{{"grid", grids_[0].text()}, {"author", nullptr}, {"theme", nullptr}}.dump(),
       "mode=update");
  record = records()[0];
  EXPECT_EQ(record["author"], nullptr);
  EXPECT_EQ(record["published"], "2024-02-01");
  EXPECT_EQ(record["details"], (Json{{"level", "hard"}}));
}

TEST_F(Imports, AFaultChangesNothingAndReplaceRemovesNothingForARowThatItSkipped) {
  import("a", file({"puzzle,title", "A,One", "B,Two"}));
  const Json before = records();
  const std::string faulty = file({"puzzle,title", "A,New", "C,Three", "B1,Two"});
  EXPECT_THAT(send(faulty, "mode=replace"), IsProblem(400, "line 4"));
  EXPECT_THAT(send(faulty, "mode=replace&skip_invalid=true"), IsProblem(400, "might remove"));
  EXPECT_THAT(send(faulty, "mode=merge"), IsProblem(400, "append, update or replace"));
  EXPECT_EQ(records(), before);
  EXPECT_THAT(counts(faulty, "mode=update&skip_invalid=true", 201), ElementsAre(1, 1, 0, 0, 1));
}

TEST_F(Imports, OtherOptionsAreAnotherRequestAndARepeatTellsOfDeletions) {
  const std::string list = file({"A", "B"});
  import("a", list, "?author=Dsek");
  EXPECT_EQ(json_of(send(list, "author=Dsek&index=near"))["repeat"], true);
  EXPECT_THAT(counts(list, "author=Desk&mode=update"), ElementsAre(0, 0, 2, 0, 2));

  api().remove("/v1/puzzles/2");
  const Json repeat = json_of(send(list, "author=Dsek"));
  EXPECT_EQ(repeat["stored"], 0);
  EXPECT_EQ(repeat["deleted_since"], 1);
  EXPECT_THAT(repeat["notices"].dump(), HasSubstr("1 of its records has been deleted since"));
  EXPECT_THAT(counts(list, "author=Desk&mode=update", 201), ElementsAre(1, 0, 1, 0, 1));
  EXPECT_THAT(counts(list, "author=Desk&mode=append", 201), ElementsAre(2, 0, 0, 0, 2));

  const std::string two = fmt::format("x,y\n{},{}\n", grids_[2].text(), grids_[3].text());
  import("a", two, "?column=x");
  EXPECT_THAT(counts(two, "column=y", 201), ElementsAre(1, 0, 0, 0, 0));
}

TEST_F(Imports, TheSameUpdateTwiceAtOnceAddsItsRowsOnce) {
  import("a", file({"A"}));
  const std::string list = file({"A"}) + as_list(new_grids(200));
  const auto update = [&] {
    return new_client().post("/v1/collections/a/puzzles?mode=update", list).status;
  };
  auto other = std::async(std::launch::async, update);
  const int own = update();
  EXPECT_EQ(own + other.get(), 201 + 200);
  EXPECT_EQ(stored_puzzles(), 201);
}

TEST_F(Imports, OneIsTakenBackAndTheOthersStay) {
  const Json first = import("a", file({"A", "B"}), "?source=S");
  const Json second = import("a", file({"puzzle,title", "B,Again", "C,New"}));
  add({{"grid", grids_[3].text()}, {"collection", "a"}});
  const Json elsewhere = import("b", file({"A"}));
  const Json listed = json_of(api().get("/v1/collections/a/imports"))["imports"];
  ASSERT_EQ(listed.size(), 2);
  EXPECT_EQ(listed[0]["options"], (Json{{"mode", "append"}, {"source", "S"}}));
  EXPECT_EQ(listed[1]["id"], second["id"]);
  EXPECT_EQ(json_of(api().get("/v1/collections/a/imports?limit=1"))["next_cursor"],
            first["id"].dump());

  const std::string path = "/v1/collections/a/imports/";
  // The id after that of the second import is that of the puzzles which came alone.
  for (const Json& id : {elsewhere["id"], Json(second["id"].get<int>() + 1)})
    EXPECT_THAT(api().remove(path + id.dump()), IsProblem(404, "no import"));
  EXPECT_EQ(api().remove(path + second["id"].dump()).status, 204);
  EXPECT_THAT(api().remove(path + second["id"].dump()), IsProblem(404));
  EXPECT_EQ(values("id"), Json({1, 2, 5}));
  EXPECT_EQ(json_of(api().get("/v1/puzzles?q=again"))["total"], 0);
  EXPECT_EQ(json_of(api().get("/v1/stats")),
            (Json{{"puzzles", 4}, {"classes", 3}, {"collections", 2}}));
  EXPECT_THAT(api().get("/v1/collections/none/imports"), IsProblem(404, "none"));
}

TEST_F(Imports, TakingBackAWrongFileRestoresEveryRecordWithItsIdAndHistory) {
  import("a", file({"puzzle,title,author,date", "A,One,Desk,1999", "B,Two,Desk,1999"}));
  add({{"grid", grids_[2].text()}, {"collection", "a"}, {"title", "Alone"}});
  api().send({"PATCH", "/v1/puzzles/2", R"({"title": "Second"})"});
  const Json before = records();
  const Json wrong =
      json_of(send(file({"puzzle,title,author,date", "A,Theirs,Rival,2024", "D,New,Rival,2024"}),
                   "mode=replace&name=wrong.csv"),
              201);
  const Json only_changes = json_of(send(file({"puzzle,title", "A,Again"}), "mode=update"));
  const Json listed = json_of(api().get("/v1/collections/a/imports"))["imports"];
  ASSERT_EQ(listed.size(), 3U);
  EXPECT_EQ(
      (Json{listed[1]["file"], listed[1]["stored"], listed[1]["updated"], listed[1]["removed"]}),
      (Json{"wrong.csv", 1, 1, 2}));

  const auto take_back = [&](const Json& import) {
    return api().remove("/v1/collections/a/imports/" + import["id"].dump());
  };
  EXPECT_THAT(take_back(listed[0]),
              IsProblem(409, "import " + wrong["id"].dump() + " has since removed record 2"));
  EXPECT_THAT(take_back(wrong), IsProblem(409, "import " + only_changes["id"].dump() +
                                                   " has since changed record 1"));
  EXPECT_EQ(take_back(only_changes).status, 204);

  // It can still be taken back in a copy, under a new name.
  const TestDatabase other;
  ASSERT_EQ(run_kopi({"copy", "--from", database_.location(), "--to", other.location()}).status, 0);
  run_kopi({"rename", "a", "b", "--db", other.location()});
  EXPECT_EQ(run_kopi({"take-back", "b", wrong["id"].dump(), "--db", other.location()}).err, "");
  EXPECT_THAT(run_kopi({"find", "second", "--db", other.location()}).out,
              testing::StartsWith("2 "));

  EXPECT_EQ(take_back(wrong).status, 204);
  EXPECT_EQ(records(), before);
  EXPECT_EQ(json_of(api().get("/v1/puzzles/1/history"))["changes"], Json::array());
  EXPECT_EQ(json_of(api().get("/v1/puzzles/2/history"))["changes"].size(), 1U);
  EXPECT_EQ(json_of(api().get("/v1/puzzles?import=" + listed[0]["id"].dump()))["total"], 2);
  EXPECT_EQ(json_of(api().get("/v1/events"))["events"].back()["kind"], "take_back");
}

TEST_F(Imports, ALaterEditStandsInTheWayUntilItsFieldIsSetBack) {
  import("a", file({"puzzle,author", "A,Desk"}));
  const std::string update =
      "/v1/collections/a/imports/" +
      json_of(send(file({"puzzle,author", "A,Rival"}), "mode=update"))["id"].dump();
  api().send({"PATCH", "/v1/puzzles/1", R"({"author": "Third"})"});
  EXPECT_THAT(api().remove(update), IsProblem(409, "the author of record 1 was edited"));
  api().send({"PATCH", "/v1/puzzles/1", R"({"author": "Desk"})"});
  EXPECT_EQ(api().remove(update).status, 204);
  EXPECT_EQ(values("author"), Json({"Desk"}));
}

TEST_F(Imports, DefaultsBlanksAndUnreadDatesEraseNothing) {
  import("a", file({"puzzle,author,date", "A,,2001", "B,Ann,2002"}), "?author=Form");
  send(file({"puzzle,author,date", "A,,soon", "B,Ann,2002", "C,,"}),
       "mode=update&author=Other&published=2020");
  EXPECT_EQ(values("author"), Json({"Form", "Ann", "Other"}));
  EXPECT_EQ(values("published"), Json({"2001", "2002", "2020"}));
}

TEST_F(Imports, APreviewListsItsChangesAndCallsOutDatesCorrectionsAndMendedGrids) {
  import("a", file({"puzzle,title,author,date", "A,One,Dsek,2001", "B,Two,Desk,2002"}));
  api().send({"PATCH", "/v1/puzzles/1", R"({"author": "Desk"})"});
  const Grid mended = random_subset(grids_[1], grids_[1].clues() - 1, random_);
  const Json preview = json_of(send(
      file({"puzzle,title,author,date", "A,One,Dsek,2003"}) + mended.text() + ",Two,Desk,2002\n",
      "mode=update&dry_run=true"));
  EXPECT_EQ(preview["changes"], Json::parse(R"([
      {"id": 1, "field": "author", "from": "Desk", "to": "Dsek", "undoes_correction": true},
      {"id": 1, "field": "published", "from": "2001", "to": "2003"}])"));
  Json codes;
  for (const Json& notice : preview["notices"]) codes.push_back(notice["code"]);
  EXPECT_EQ(codes, (Json{"dates_changed", "corrections_undone", "mended_grid"}));
}

TEST_F(Imports, ReplaceListsWhatItRemovesAndTakesNoFailureForAnAbsence) {
  const std::string ledger = file({"puzzle,title", "A,One", "B,Two"});
  import("a", ledger);
  const std::string shorter = file({"puzzle,title", "A,One"});
  EXPECT_EQ(json_of(send(shorter, "mode=replace&dry_run=true"))["removals"].at(0)["title"], "Two");
  for (const std::string failure : {"#REF!", "#N/A", "#NAME?"})
    EXPECT_THAT(send(shorter + failure + ",Two\n", "mode=replace"), IsProblem(400, "line 3"))
        << failure;

  const TempDirectory folder;
  write_file(folder.file("a.csv"), shorter);
  const auto replace = [&] {
    return run_kopi({"import", folder.path(), "--collection=a", "--mode=replace", "--db",
                     database_.location()})
        .err;
  };
  std::filesystem::create_symlink("unmounted.csv", folder.file("b.csv"));
  EXPECT_THAT(replace(), HasSubstr("b.csv: it is a link to a file that is not there"));
  std::filesystem::remove(folder.file("b.csv"));
  write_file(folder.file("b.csv"), "");
  EXPECT_THAT(replace(), HasSubstr("might remove"));
  EXPECT_EQ(stored_puzzles(), 2U);
}

TEST_F(Imports, RepeatedGridsPairByTheirTitlesFirst) {
  import("a", file({"puzzle,title,author", "A,First,Ann", "A,Reprint,Bob", "A,Third,Cy"}));
  EXPECT_THAT(counts(file({"puzzle,title,author", "A,3rd,Cy", "A,Reprint,Bob", "A,First,Ann"}),
                     "mode=replace"),
              ElementsAre(0, 1, 2, 0, 3));
  EXPECT_EQ(values("title"), Json({"First", "Reprint", "3rd"}));
}

TEST_F(Imports, WithNoModeACorrectedLedgerIsRefusedAndAnotherNameIsQueried) {
  const std::string ledger = file({"puzzle,title", "A,One", "B,Two"});
  import("a", ledger);
  const Json refusal = json_of(send(file({"puzzle,title", "A,1", "B,2", "C,3"}), ""), 409);
  EXPECT_EQ((Json{refusal["already_present"], refusal["puzzles"], refusal["advice"]["option"]}),
            (Json{2, 3, "mode"}));
  EXPECT_EQ(json_of(send(ledger, ""))["repeat"], true);
  EXPECT_EQ(stored_puzzles(), 2U);
  const Json notices =
      json_of(api().post("/v1/collections/A/puzzles?dry_run=true", ledger))["notices"];
  EXPECT_EQ((Json{notices.at(0)["code"], notices.at(1)["code"]}),
            (Json{"similar_name", "repeats_collection"}));
}

TEST_F(Imports, HonourIfMatchAndBuildTheIndexThatAnUpdateNames) {
  import("a", file({"A"}), "?index=exact");
  const auto guarded = [&](const std::string& tag) {
    return api().send({"POST",
                       "/v1/collections/a/puzzles?mode=update&index=deep",
                       file({"A"}),
                       {"If-Match: " + tag}});
  };
  const std::string stale = api().get("/v1/collections/a").header("etag");
  api().send({"PATCH", "/v1/puzzles/1", R"({"title": "By a colleague"})"});
  EXPECT_THAT(guarded(stale), IsProblem(412));
  EXPECT_EQ(guarded(api().get("/v1/collections/a").header("etag")).status, 200);
  EXPECT_EQ(json_of(api().get("/v1/collections/a"))["index"], "deep");
}

TEST_F(Imports, AnExportCarriesHistoryDoubtsAndCorrections) {
  const std::string row =
      R"({"grid":")" + grids_[0].text() +
      R"(","title":null,"author":null,"source":null,"published":"2024","details":{},"first_received_at":null,)";
  import("a", row + R"("reading":{"doubtful":[[1,2]],"corrected":[[3,4,0,5]]},"history":null})");
  api().send({"PATCH", "/v1/puzzles/1", R"({"published": "1999"})"});
  const Json original = records()[0];
  ASSERT_EQ(original["doubtful"].size() + original["corrected"].size() +
                original["changed_after_receipt"].size(),
            3U);
  for (const std::string format : {"jsonl", "csv"}) {
    import(format, api().get("/v1/collections/a/export?format=" + format).body);
    const Json again = json_of(api().get("/v1/puzzles?collection=" + format))["puzzles"].at(0);
    for (const char* field : {"doubtful", "corrected", "changed_after_receipt", "details"})
      EXPECT_EQ(again[field], original[field]) << format << ' ' << field;
  }
  std::string widened = api().get("/v1/collections/a/export?format=csv").body;
  widened.insert(widened.find("\r\n"), ",notes");
  import("widened", widened);
  EXPECT_EQ(json_of(api().get("/v1/puzzles?collection=widened"))["puzzles"].at(
                0)["changed_after_receipt"],
            original["changed_after_receipt"]);
  for (const char* forged : {R"("reading":{"doubtful":[[0,12]]}})",
                             R"("reading":null,"history":[[1,"published","soon","2024"]]})"})
    EXPECT_THAT(send(row + forged, "mode=append"), IsProblem(400, "not as an export wrote it"));
}

TEST_F(Imports, ExportDeleteAndImportKeepsWhoWasFirst) {
  import("a", file({"A"}));
  const Json original = records()[0];
  import("rival", disguise(grids_[0], random_).text());
  for (const std::string format : {"jsonl", "csv"}) {
    const std::string exported = api().get("/v1/collections/a/export?format=" + format).body;
    EXPECT_THAT(counts(exported, "mode=replace"), ElementsAre(0, 0, 1, 0, 1));
    api().remove("/v1/collections/a");
    import("a", exported);
    for (const std::string query : {"", "?near=true"}) {
      const Json first = json_of(api().post(
          "/v1/search" + query, grid_body(disguise(grids_[0], random_))))["matches"][0]["puzzle"];
      EXPECT_EQ(first["collection"], "a");
      EXPECT_EQ(first["first_received_at"], original["received_at"]);
      EXPECT_NE(first["received_at"], original["received_at"]);
    }
  }
  for (const std::string format : {"text", "csv", "html"})
    EXPECT_THAT(api().post("/v1/check?format=" + format, file({"A"})).body,
                HasSubstr("as stated by its file"));
}

TEST_F(Imports, AreRefusedUntilTheEncodingOfWhatTheyWouldStoreIsNamed) {
  const std::string ledger = file({"puzzle,author", "A,Ann", "B,\xD1\xF3\xE4\xEE\xEA\xF3"});
  const Json refusal = json_of(send(ledger, "skip_invalid=true"), 400);
  EXPECT_EQ(refusal["code"], "undecodable_text");
  EXPECT_EQ(refusal["line"], 3);
  EXPECT_EQ(refusal["message"], "some text is not valid UTF-8");
  EXPECT_EQ(refusal["advice"]["option"], "encoding");
  EXPECT_EQ(refusal["advice"]["value"], "windows-1252");
  EXPECT_THAT(refusal["detail"], HasSubstr("UTF-8; encoding=windows-1252 reads"));
  EXPECT_THAT(
      run_kopi({"import", "-", "--collection", "a", "--db", database_.location()}, ledger).err,
      HasSubstr("line 3: some text is not valid UTF-8; --encoding windows-1252 reads"));
  EXPECT_EQ(json_of(api().get("/v1/collections/a"), 404)["code"], "not_found");

  EXPECT_EQ(json_of(api().post("/v1/check", ledger))["notices"][0]["advice"], refusal["advice"]);
  const Json preview = json_of(api().post("/v1/convert?encoding=windows-1251", ledger));
  EXPECT_EQ(preview["puzzles"][1]["author"], "Судоку");
  json_of(send(ledger, "encoding=windows-1251"), 201);
  EXPECT_EQ(values("author"), Json({"Ann", "Судоку"}));
}

TEST_F(Imports, WithoutLineEndsAreRefusedWithTheCureForCurl) {
  const Json refusal = json_of(send("3" + grids_[0].text() + grids_[1].text(), ""), 400);
  EXPECT_EQ(refusal["code"], "no_line_ends");
  EXPECT_THAT(refusal["detail"], HasSubstr("--data-binary"));
}

}  // namespace
}  // namespace kopi::test
