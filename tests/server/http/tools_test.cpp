#include <sstream>

#include "api_fixture.h"

namespace kopi::test {
namespace {

class Tools : public ApiTest {
 protected:
  // For each pair of the pairwise sample, "No" or the number of operations, which must verify.
  std::vector<std::string> verified_verdicts(const std::string& output) {
    std::istringstream input(read_file(source_path("tests/data/pairwise-sample.in")));
    std::size_t count = 0;
    input >> count;
    std::vector<std::string> grids(count);
    for (std::string& grid : grids) {
      for (std::string row; grid.size() < 90 && input >> row;) grid += row + '\n';
    }
    std::istringstream lines(output);
    const auto next_line = [&] {
      std::string line;
      std::getline(lines, line);
      return line;
    };
    std::vector<std::string> verdicts;
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i + 1; j < count; ++j) {
        if (verdicts.emplace_back(next_line()) != "Yes") continue;
        std::vector<std::string> transform(std::stoi(next_line()));
        for (std::string& operation : transform) operation = next_line();
        const Json claim{{"from", grids[i]}, {"transform", transform}, {"to", grids[j]}};
        EXPECT_EQ(json_of(api().post("/v1/verify", claim.dump()))["valid"], true);
        if (transform.empty()) verdicts.back() += " 0";
      }
    }
    EXPECT_EQ(lines.peek(), EOF);
    return verdicts;
  }
};

TEST_F(Tools, BatchGivesTheSamplesVerdictsAndAllTheirSequencesVerify) {
  const std::vector<std::string> expected{"Yes", "No", "Yes 0", "No", "Yes", "No"};
  const HttpResponse answer =
      api().post("/v1/batch", read_file(source_path("tests/data/pairwise-sample.in")));
  EXPECT_EQ(verified_verdicts(answer.body), expected);
  EXPECT_EQ(verified_verdicts(read_file(source_path("tests/data/pairwise-sample.out"))), expected);
  EXPECT_EQ(stored_puzzles(), 0);
}

TEST_F(Tools, BatchOfOneIsEmptyAndAFaultNamesItsLine) {
  std::string file = "1\n";
  for (int row = 0; row < kSide; ++row) file += ".........\n";
  const HttpResponse one = api().post("/v1/batch", file);
  EXPECT_TRUE(one.status == 200 && one.complete && one.body.empty());
  file[2 + 10 * 3] = '?';
  EXPECT_EQ(json_of(api().post("/v1/batch", file), 400)["line"], 5);
}

TEST_F(Tools, CompareAndVerifyTakeOtherSizesAndRules) {
  const auto compare = [&](const std::string& a, const std::string& b) {
    return api().post("/v1/compare", Json{{"a", a}, {"b", b}}.dump());
  };
  const auto verify = [&](const std::string& from, const Json& steps, const std::string& to) {
    return api().post("/v1/verify", Json{{"from", from}, {"transform", steps}, {"to", to}}.dump());
  };
  const std::string large = "G" + std::string(255, '.') + "/diagonal";
  const std::string moved = std::string(255, '.') + "A/diagonal";
  const Json copy = json_of(compare(large, moved));
  EXPECT_EQ(copy["kind"], "equivalent");
  EXPECT_EQ(json_of(verify(large, copy["transform"], moved))["valid"], true);

  const std::string killer = "1.............../cage=7:1.2.3";
  const Json split = json_of(compare(killer, "1.............../cage=3:1.2/cage=4:3"));
  EXPECT_EQ(split["kind"], "edited");
  EXPECT_EQ(split["removed_cages"], Json::parse(R"([{"sum":7,"cells":[1,2,3]}])"));
  EXPECT_EQ(json_of(verify(killer, Json::array({"I"}), killer))["steps"][0],
            "4.............../cage=8:1.2.3");
  const std::string classic = new_grid().text();
  EXPECT_EQ(json_of(compare(classic, classic + "/diagonal"))["other_rules"], true);
  EXPECT_EQ(json_of(compare(classic, new_grid().text() + "/diagonal"))["untried"],
            Json::array({"similar"}));
  EXPECT_THAT(compare(killer, classic + "/thermo"), IsProblem(400, "b: rule 1"));
  const Json told =
      json_of(api().post("/v1/compare?words=true", Json{{"a", large}, {"b", moved}}.dump()));
  EXPECT_EQ(told["steps"].back()["grid"], moved);

  std::string crowded(625, '.');
  for (int cell = 1; cell <= 625; ++cell) crowded += "/cage=1:" + std::to_string(cell);
  EXPECT_THAT(verify(crowded, std::vector<std::string>(3000, "F"), crowded),
              IsProblem(400, "16 MiB"));
}

TEST_F(Tools, CompareExplainsAnyTwoGrids) {
  const Grid a = new_grid();
  const std::pair<Grid, const char*> cases[] = {
      {a, "identical"}, {disguise(a, random_), "equivalent"}, {new_grid(), "different"}};
  for (const auto& [b, kind] : cases) {
    const Json pair{{"a", a.text()}, {"b", b.text()}};
    const Json answer = json_of(api().post("/v1/compare", pair.dump()));
    EXPECT_EQ(answer["kind"], kind);
    EXPECT_EQ(replayed(a, answer), b.text());
  }
}

TEST_F(Tools, CompareWordsTheStepsOfAPreferredTransformAndGivesTheirCells) {
  const Grid a = new_grid();
  const int dropped = static_cast<int>(a.text().find_first_not_of('.'));
  Grid less = a;
  less.cells[dropped] = 0;
  const Grid b = disguise(less, random_);
  const Json pair{{"a", a.text()}, {"b", b.text()}};
  EXPECT_FALSE(json_of(api().post("/v1/compare", pair.dump())).contains("steps"));
  const Json answer = json_of(api().post("/v1/compare?words=true", pair.dump()));
  EXPECT_EQ(answer["only_at_start"], Json::array({dropped + 1}));
  const Json& last = answer["steps"].back();
  EXPECT_EQ(last["grid"], b.text());
  EXPECT_EQ(last["from_cells"][last["touched"][0].get<int>() - 1], dropped + 1);
  EXPECT_THAT(last.value("text", ""), testing::StartsWith("Remove the "));

  Json dated = pair;
  dated.update({{"a_published", "2020"}, {"b_published", "1999-05"}});
  const Json back = json_of(api().post("/v1/compare?words=true", dated.dump()));
  EXPECT_EQ(back["transform"], answer["transform"]);
  EXPECT_EQ(back["start"], "b");
  EXPECT_EQ(back["steps"].back()["grid"], a.text());
  EXPECT_EQ(back["steps"].back()["touched"], Json::array({dropped + 1}));

  // A swap of two digits or of two columns leads from the one to the other.
  const auto explained = [](const char* operation) {
    return Json{{"a", "12" + std::string(79, '.')},
                {"b", "21" + std::string(79, '.')},
                {"transform", Json::array({operation})}}
        .dump();
  };
  for (const char* operation : {"D 1 2", "c 1 2"})
    EXPECT_EQ(json_of(api().post("/v1/compare", explained(operation)))["transform"],
              Json::array({operation}));
  EXPECT_NE(json_of(api().post("/v1/compare", explained("F")))["transform"], Json::array({"F"}));
}

TEST_F(Tools, SearchesAndRecordsHaveSentencesOnlyOnRequest) {
  const Grid grid = new_grid();
  const Json body{{"grid", grid.text()}, {"author", "A"}};
  json_of(api().post("/v1/puzzles", body.dump()), 201);
  json_of(api().send({"PATCH", "/v1/puzzles/1", R"({"author": "B"})"}));
  EXPECT_FALSE(json_of(api().post("/v1/search", grid.text()))["matches"][0].contains("summary"));
  const Json match = json_of(api().post("/v1/search?words=true", grid.text()))["matches"][0];
  EXPECT_THAT(match.value("summary", ""), testing::HasSubstr("cell for cell"));
  EXPECT_THAT(match["caveats"].dump(), testing::HasSubstr("author changed after receipt"));
  EXPECT_EQ(json_of(api().get("/v1/puzzles/1?words=true"))["caveats"], match["caveats"]);
}

TEST_F(Tools, AStoredPuzzleKeepsItsDoubtfulCells) {
  const Json cell{{"row", 2}, {"column", 9}};
  const auto store = [&](const Json& doubtful) {
    return api().post("/v1/puzzles",
                      Json{{"grid", new_grid().text()}, {"doubtful", doubtful}}.dump());
  };
  json_of(store(Json::array({cell, cell})), 201);
  EXPECT_EQ(json_of(api().get("/v1/puzzles/1"))["doubtful"], Json::array({cell}));
  for (const char* bad : {"3", "[3]", R"([{"row": 1}])", R"([{"row": 0, "column": 1}])",
                          R"([{"row": 1, "column": 10}])"})
    EXPECT_THAT(store(Json::parse(bad)), IsProblem(400, "doubtful"));
}

TEST_F(Tools, VerifyShowsEachStepAndNamesABadOperation) {
  const std::string from = "12" + std::string(79, '.');
  const auto verify = [&](const Json& transform) {
    return api().post("/v1/verify",
                      Json{{"from", from}, {"transform", transform}, {"to", from}}.dump());
  };
  const Json steps{"21" + from.substr(2), "31" + from.substr(2)};
  EXPECT_EQ(json_of(verify(Json::array({"c 1 2", "D 2 3"}))),
            (Json{{"valid", false}, {"steps", steps}}));
  EXPECT_EQ(json_of(verify(Json::array()))["valid"], true);
  EXPECT_THAT(verify(Json::array({"F", "r 3 4"})), IsProblem(400, "transform: operation 2"));
  EXPECT_THAT(verify("F"), IsProblem(400, "list"));
  EXPECT_THAT(verify(Json::array({1})), IsProblem(400, "list"));
}

TEST_F(Tools, DiagonalAnswersEveryCaseOrNone) {
  const std::string cases = "2\n0 1\n1 0\n2\n1 0\n1 0\n";
  EXPECT_EQ(api().post("/v1/matrix/diagonal", cases).body, "1\nR 1 2\n-1\n");
  EXPECT_THAT(api().post("/v1/matrix/diagonal", cases + "2\n1 2\n0 1\n"), IsProblem(400, "line 8"));
  EXPECT_THAT(api().post("/v1/matrix/diagonal", cases + "101\n"), IsProblem(400, "101"));
}

TEST_F(Tools, LatinSquaresAreCounted) {
  EXPECT_EQ(json_of(api().get("/v1/latin-squares/5")),
            (Json{{"n", 5}, {"reduced", 56}, {"first_row_fixed", 1344}, {"total", 161'280}}));
  EXPECT_EQ(json_of(api().get("/v1/latin-squares/7"))["first_row_fixed"], 12'198'297'600);
  for (const std::string n : {"1", "8", "-3", "x", "4294967301"}) {
    EXPECT_THAT(api().get("/v1/latin-squares/" + n), IsProblem(400, "from 2 to 7"));
  }
}

}  // namespace
}  // namespace kopi::test
