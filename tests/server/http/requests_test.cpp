#include <fmt/format.h>

#include "api_fixture.h"
#include "route_targets.h"

namespace kopi::test {
namespace {

using Requests = ApiTest;

TEST_F(Requests, EveryRouteRefusesUnknownEmptyAndRepeatedParameters) {
  std::map<std::string_view, std::string> values{
      {"input_format", "list"}, {"encoding", "utf-8"},
      {"date_order", "dmy"},    {"rules", "diagonal"},
      {"index", "near"},        {"mode", "update"},
      {"state", "open"},        {"hash", std::string(64, 'a')}};
  for (const http::Route& route : http::routes()) {
    if (route.is_page) continue;
    SCOPED_TRACE(route.path);
    values["format"] = route.path.ends_with("/export") ? "csv" : "json";
    const auto send = [&](const std::string& query) {
      return api().send({std::string(route.method), target_of(route) + '?' + query});
    };
    EXPECT_EQ(json_of(send("neer=true"), 400)["field"], "neer");
    for (const http::Parameter& parameter : route.parameters) {
      const std::string given =
          fmt::format("{}={}", parameter.name,
                      values.contains(parameter.name) ? values.at(parameter.name) : "1");
      EXPECT_THAT(send(std::string(parameter.name)), IsProblem(400, "no value"));
      if (!parameter.repeats)
        EXPECT_THAT(send(fmt::format("{0}&{0}", given)), IsProblem(400, "twice"));
    }
  }
}

TEST_F(Requests, AMalformedParameterIsNamed) {
  const auto field_of = [](const HttpResponse& response) {
    return json_of(response, 400)["field"];
  };
  for (const std::string query :
       {"limit=0", "limit=1001", "limit=-1", "limit=1.5", "limit=5x", "limit=18446744073709551617",
        "cursor=nonsense", "hash=abc", "author=%zz", "author=%FF", "author=a%00"}) {
    EXPECT_EQ(field_of(api().get("/v1/puzzles?" + query)), query.substr(0, query.find('=')));
  }
  const std::string file = as_list(new_grids(1));
  for (const std::string query : {"near=yes", "format=pdf", "input_format=doc", "skip_invalid=2"}) {
    EXPECT_EQ(field_of(api().post("/v1/check?" + query, file)), query.substr(0, query.find('=')));
  }
  EXPECT_EQ(field_of(api().post("/v1/collections/a/puzzles?published=1.2.2003", file)),
            "published");
  for (const std::string id : {"x", "-1", "1.0", "%201"}) {
    EXPECT_EQ(field_of(api().get("/v1/puzzles/" + id)), "id");
  }
  EXPECT_THAT(api().get("/v1/puzzles/99999999999999999999999"), IsProblem(404));
  EXPECT_THAT(api().send({"DELETE", "/v1/collections/a", "{}"}), IsProblem(400, "no body"));
}

TEST_F(Requests, AGridMayComeInAnyOfItsForms) {
  const Grid grid = new_grid();
  std::string zeros = grid.text();
  std::replace(zeros.begin(), zeros.end(), '.', '0');
  std::string lines;
  Json rows;
  Json numbers;
  Json mixed;
  for (int row = 0; row < kSide; ++row) {
    lines += grid.text().substr(row * kSide, kSide) + "\r\n";
    rows.push_back(grid.text().substr(row * kSide, kSide));
    for (int column = 0; column < kSide; ++column) {
      const int digit = grid.at(row, column);
      const Json blank = column % 2 == 0 ? Json() : Json(".");
      numbers[row][column] = digit;
      mixed[row][column] = digit == 0 ? blank : Json(std::to_string(digit));
    }
  }
  for (const Json& form : {Json(zeros), Json(lines), rows, numbers, mixed, Json(grid.cells)}) {
    EXPECT_EQ(json_of(api().post("/v1/search", Json{{"grid", form}}.dump()))["grid"], grid.text());
  }
}

TEST_F(Requests, ABadGridIsRefusedWithItsCause) {
  const auto array_with = [](const Json& cell) {
    Json rows(kSide, Json(kSide, 0));
    rows[1][2] = cell;
    return rows;
  };
  Json ragged = array_with(0);
  ragged[3].erase(0);
  ragged[4].push_back(0);
  const std::pair<Json, const char*> cases[] = {
      {std::string(80, '.'), "80"},
      {std::string(82, '.'), "82"},
      {"", ""},
      {nullptr, "expected"},
      {123, "expected"},
      {Json(8, Json(kSide, 0)), "8 rows"},
      {Json(kSide, 0), "row 1 has 0 cells"},
      {ragged, "row 4 has 8 cells"},
      {array_with(10), "row 2, column 3"},
      {array_with(257), "row 2, column 3"},
      {array_with(-1), "row 2, column 3"},
      {array_with(1.5), "row 2, column 3"},
      {array_with(true), "row 2, column 3"},
      {array_with("12"), "row 2, column 3"},
      {array_with(Json::array({1})), "row 2, column 3"},
  };
  for (const auto& [grid, cause] : cases) {
    const HttpResponse response = api().post("/v1/puzzles", Json{{"grid", grid}}.dump());
    EXPECT_THAT(response, IsProblem(400, cause)) << grid;
    EXPECT_EQ(json_of(response, 400)["field"], "grid");
  }
  EXPECT_EQ(stored_puzzles(), 0);
}

TEST_F(Requests, ABadFieldIsNamed) {
  const std::string opening = R"({"grid":")" + new_grid().text() + "\",";
  const std::pair<const char*, const char*> cases[] = {
      {R"("auther":"A")", "auther"},
      {R"("near":true)", "near"},
      {R"("title":"A","title":"B")", "title"},
      {R"("title":5)", "title"},
      {R"("source":{"a":1})", "source"},
      {R"("author":"a\u0000b")", "author"},
      {R"("published":"2023-02-29")", "published"},
      {R"("collection":"")", "collection"},
  };
  for (const auto& [fields, name] : cases) {
    EXPECT_EQ(json_of(api().post("/v1/puzzles", opening + fields + '}'), 400)["field"], name);
  }
  EXPECT_THAT(api().post("/v1/puzzles", "{}"), IsProblem(400, "grid: the field is missing"));
  EXPECT_EQ(stored_puzzles(), 0);
}

TEST_F(Requests, BrokenJsonIsRefusedAtItsLineAndColumn) {
  const Json problem = json_of(api().post("/v1/search", "{\n  \"grid\" 1}"), 400);
  EXPECT_EQ(problem["line"], 2);
  EXPECT_EQ(problem["column"], 10);
  const std::string good = grid_body(new_grid());
  for (const std::string& body : std::vector<std::string>{
           "", " ", "[]", "null", "{", good + "x", good + good, good + '\0' + 'x',
           R"({"grid":1e999})", R"({"grid":"\ud800"})", "{\"\xff\":1}", "grid=1"}) {
    EXPECT_THAT(api().post("/v1/search", body), IsProblem(400, "JSON")) << body;
  }
  EXPECT_EQ(api().post("/v1/search", "\xEF\xBB\xBF" + good).status, 200);
}

TEST_F(Requests, AnUnknownPathIs404AndAnotherMethod405WithAllow) {
  for (const char* path : {"/v2/stats", "/v1/stats/", "/v1/puzzles/1/2", "/v1/collections//export",
                           "/assets/", "/assets/../openapi.json", "/%FF"}) {
    EXPECT_EQ(api().get(path).status / 100, 4) << path;
  }
  EXPECT_THAT(api().post("/v1/serch", "{}"), IsProblem(404, "/v1/serch"));
  for (const char* method : {"PUT", "POST", "OPTIONS"}) {
    const HttpResponse response = api().send({method, "/v1/puzzles/1"});
    EXPECT_THAT(response, IsProblem(405));
    EXPECT_EQ(response.header("allow"), "GET, HEAD, PATCH, DELETE");
  }
  EXPECT_EQ(api().get("/v1/search").header("allow"), "POST");
}

}  // namespace
}  // namespace kopi::test
