// What each release stored opens whole, and gives the answers that it gave then, but for the steps
// in the changelog. record.py wrote the data.
#include <algorithm>
#include <filesystem>
#include <regex>
#include <set>
#include <sstream>

#include "api_fixture.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

// The changelog's steps, on one object of a recorded answer.
void bring_up_to_date(Json& old) {
  for (const char* gone : {"stated_date", "exact_only", "not_deep", "located_notices"})
    old.erase(gone);
  if (!old.contains("details") || !old["published"].is_null() || !old["details"].is_object())
    return;
  for (const char* name : {"published", "year", "Date"}) {
    const std::string typed = old["details"].value(name, "spring");
    if (typed == "spring") continue;
    old["published"] = typed == "March 1999" ? "1999-03" : typed;
    old["details"] = nullptr;
    if (old["title"] == "Moved") old.erase("changed_after_receipt");
    return;
  }
}

Json by_id(Json matches) {
  std::sort(matches.begin(), matches.end(),
            [](const Json& a, const Json& b) { return a["puzzle"]["id"] < b["puzzle"]["id"]; });
  return matches;
}

// Later releases may add fields and notices, but not change or drop one. Matches are reordered
// where a year or a month has become a date.
void expect_kept(Json old, const Json& present, const std::string& path, bool is_reordered) {
  // These differ from run to run, are opaque or prose, or were wrong: the model of `chance`, an
  // order that was tried only one way, and `changed`, which missed the change of a year.
  static const std::set<std::string> varying{"request_id", "checked_at",  "version", "headline",
                                             "statements", "chance",      "changed", "next_cursor",
                                             "in_order",   "order_chance"};
  if (old.is_string() && path.find("/notices/") != path.npos && present.is_object()) {
    EXPECT_THAT(old.get<std::string>(), testing::StartsWith(present["message"].get<std::string>()))
        << path;
  } else if (old.is_object()) {
    bring_up_to_date(old);
    for (const auto& [name, value] : old.items()) {
      const std::string inner = std::string(path).append("/").append(name);
      ASSERT_TRUE(present.contains(name)) << inner;
      if (!varying.contains(name)) expect_kept(value, present[name], inner, is_reordered);
    }
  } else if (path.ends_with("/matches") && is_reordered) {
    expect_kept(by_id(old), by_id(present), path + " by id", is_reordered);
  } else if (old.is_array() && present.is_array() &&
             (old.size() == present.size() ||
              (path.ends_with("/notices") && old.size() < present.size()))) {
    for (std::size_t i = 0; i < old.size(); ++i) {
      expect_kept(old[i], present[i], path + '/' + std::to_string(i), is_reordered);
    }
  } else {
    EXPECT_EQ(old, present) << path;
  }
}

class Release : public ApiTest {
 protected:
  explicit Release(std::string version) : version_(std::move(version)) {}

  std::filesystem::path released(const std::string& name) const {
    return source_path("tests/data/release-" + version_ + '/' + name);
  }

  void SetUp() override {
    if (database_.is_file()) {
      write_file(database_.location(), read_file(released("kopi.db")));
    } else {
      psql(database_.location(), read_file(released("postgres.sql")));
    }
  }

  void expect_recorded_answers(int count) {
    std::istringstream lines(read_file(
        released(database_.is_file() ? "sqlite-answers.jsonl" : "postgres-answers.jsonl")));
    int asked = 0;
    for (std::string line; std::getline(lines, line); ++asked) {
      Json old = Json::parse(line);
      std::string target = old["target"];
      std::string body = old["body"];
      if (body.starts_with('@')) body = read_file(source_path(body.substr(1)));
      if (const std::size_t at = target.find("exact_only=true"); at != target.npos)
        target = target.substr(0, at) + "index=exact";
      if (std::regex_search(target,
                            std::regex("search|check|duplicates|overlap|profile|compare")) ||
          (target == "/v1/puzzles" && old["method"] == "POST"))
        target += target.find('?') == target.npos ? "?exact=true" : "&exact=true";
      if (target.starts_with("/v1/check")) target += "&include_own=true";
      const HttpResponse answer = api().send({old["method"], target, body});
      expect_kept(old["answer"], json_of(answer, old["status"]), old["target"], version_ == "1.1");
    }
    EXPECT_EQ(asked, count);
  }

  void expect_healthy() {
    const Finished doctor = run_kopi({"doctor", "--db", database_.location()});
    EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
  }

 private:
  std::string version_;
};

struct ReleaseOne : Release {
  ReleaseOne() : Release("1.0") {}
};

struct ReleaseOneOne : Release {
  ReleaseOneOne() : Release("1.1") {}
};

TEST_F(ReleaseOneOne, GivesTheSameAnswersAndKnowsRepeatedRequests) {
  expect_recorded_answers(28);
  expect_healthy();
  start();
  expect_recorded_answers(28);
}

TEST_F(ReleaseOneOne, ItsYearsAndMonthsBecomeDatesInTheirHistoryToo) {
  Json dates;
  const Json dated = json_of(api().get("/v1/puzzles?collection=dated"))["puzzles"];
  for (const Json& puzzle : dated) dates.push_back(puzzle["published"]);
  EXPECT_EQ(dates, (Json{"2020", "1999", "1999-03", nullptr}));
  EXPECT_EQ(dated[3]["details"]["Date"], "spring");
  const Json history = json_of(api().get("/v1/puzzles/26/history"))["changes"];
  ASSERT_EQ(history.size(), 1U);
  EXPECT_EQ((Json{history[0]["field"], history[0]["from"], history[0]["to"]}),
            (Json{"published", "2024", "1999"}));
  EXPECT_EQ(dated[1]["changed_after_receipt"], history);
  const Json copies = json_of(api().get("/v1/puzzles/6/duplicates"))["matches"];
  EXPECT_EQ(copies[0]["puzzle"]["title"], "Original");
  EXPECT_EQ(copies[1]["puzzle"]["title"], "Reprint");
}

TEST_F(ReleaseOneOne, ItsExportsImportWhole) {
  const Json stored = json_of(api().get("/v1/puzzles"))["puzzles"];
  for (const std::string format : {"jsonl", "csv"}) {
    import(format, read_file(released("export." + format)));
    const Json again = json_of(api().get("/v1/puzzles?collection=" + format))["puzzles"];
    ASSERT_EQ(again.size(), 27U);
    for (std::size_t i = 0; i < again.size(); ++i) {
      for (const char* field : {"grid", "title", "author", "source", "published", "details"})
        EXPECT_EQ(again[i].at(field), stored[i].at(field)) << format << ' ' << field;
    }
  }
}

TEST_F(ReleaseOne, GivesTheSameAnswersAndKnowsRepeatedRequests) {
  expect_recorded_answers(20);
  expect_healthy();
  start();
  expect_recorded_answers(20);
}

TEST_F(ReleaseOne, TakesChangesAndGivesNoIdTwice) {
  // The ids up to 16 were used, some by puzzles that were deleted.
  EXPECT_EQ(add({{"grid", new_grid().text()}})["id"], 17);
  EXPECT_EQ(api().remove("/v1/puzzles/6").status, 204);
  EXPECT_EQ(api().remove("/v1/collections/archive").status, 204);
  EXPECT_EQ(stored_puzzles(), 5U);
  expect_healthy();
}

TEST_F(ReleaseOne, ItsTitlesCanBeSearchedAndCorrected) {
  EXPECT_EQ(
      json_of(api().get("/v1/puzzles?q=cafe+equipe+" + url_escape("СУД")))["puzzles"][0]["id"], 6);
  EXPECT_EQ(json_of(api().get("/v1/puzzles?q=weekly"))["total"], 5);
  EXPECT_EQ(api().send({"PATCH", "/v1/puzzles/1", R"({"title": "Monthly"})"}).status, 200);
  EXPECT_EQ(json_of(api().get("/v1/puzzles?q=weekly"))["total"], 4);
  expect_healthy();
}

TEST_F(ReleaseOne, ItsImportsAreToldFromThoseWithOtherOptionsAndCanBeTakenBack) {
  const Json listed = json_of(api().get("/v1/collections/a%2Fb%20%C3%A9/imports"))["imports"].at(0);
  EXPECT_EQ(listed["stored"], 3);
  EXPECT_EQ(listed["puzzles"], 2);

  const std::string file = read_file(source_path("examples/archive.csv"));
  const std::string target = "/v1/collections/archive/puzzles?source=";
  api().send({"PATCH", "/v1/puzzles/1", R"({"source": "Edited"})"});
  const Json repeat = json_of(api().post(target + "Example", file), 200);
  EXPECT_EQ(json_of(api().post(target + "Another&mode=append", file), 201)["already_present"], 5);
  EXPECT_EQ(api().remove("/v1/collections/archive/imports/" + repeat["id"].dump()).status, 204);
  EXPECT_EQ(json_of(api().get("/v1/puzzles?q=example"))["total"], 0);
  expect_healthy();
}

TEST_F(ReleaseOne, GainsTheDeepIndexByItselfUnlessItAskedForLess) {
  const Grid stored = Grid::parse(json_of(api().get("/v1/puzzles/1"))["grid"].get<std::string>());
  const std::string copy = grid_body(disguise(with_changed_clues(stored, 2, 2, random_), random_));
  const std::string search = "/v1/search?collection=archive";
  ASSERT_TRUE(
      eventually([&] { return !json_of(api().get("/v1/stats")).contains("awaiting_index"); }));
  EXPECT_EQ(json_of(api().get("/v1/collections/quick"))["index"], "exact");
  const Json found = json_of(api().post(search, copy));
  EXPECT_EQ(found["unsearched"], Json::array());
  EXPECT_EQ(found["matches"].at(0)["kind"], "similar");
  EXPECT_EQ(found["matches"].at(0)["puzzle"]["id"], 1);
  expect_healthy();
}

TEST_F(ReleaseOne, ItsExportsImportWhole) {
  const Json stored = json_of(api().get("/v1/puzzles?collection=a%2Fb%20%C3%A9"))["puzzles"];
  ASSERT_EQ(stored.size(), 2U);
  for (const std::string format : {"jsonl", "csv"}) {
    import(format, read_file(released("export." + format)));
    const Json again = json_of(api().get("/v1/puzzles?collection=" + format))["puzzles"];
    ASSERT_EQ(again.size(), stored.size());
    for (std::size_t i = 0; i < stored.size(); ++i) {
      for (const char* field : {"grid", "title", "author", "source", "published", "details"}) {
        EXPECT_EQ(again[i].at(field), stored[i].at(field)) << format << ' ' << field;
      }
    }
  }
}

}  // namespace
}  // namespace kopi::test
