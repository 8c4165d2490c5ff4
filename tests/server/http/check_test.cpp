#include "api_fixture.h"
#include "core/support/sha256.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using Check = ApiTest;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Check, ReportsFindingsGroupsAndRelativesAndStoresNothing) {
  const Grid stored = random_puzzle(random_);
  import("old", as_list({{ stored }}));
  const Grid twice = new_grid();
  Grid edited = twice;
  *std::find(edited.cells.begin(), edited.cells.end(), 0) = 5;
  const std::vector grids{twice, disguise(stored, random_), disguise(twice, random_), edited};
  const std::string file = "# a comment\r\n" + as_list(grids);

  const Json report = json_of(api().post("/v1/check?near=true", file));
  EXPECT_EQ(report["puzzles"], 4);
  EXPECT_EQ(report["classes"], 3);
  EXPECT_EQ(report["summary"]["equivalent"], 1);
  EXPECT_EQ(report["findings"].at(0)["line"], 3);
  EXPECT_EQ(replayed(grids[1], report["findings"].at(0)["matches"][0]), stored.text());
  EXPECT_EQ(replayed(twice, report["groups"].at(0)["members"][1]), grids[2].text());
  EXPECT_EQ(replayed(edited, report["related"].at(0)), twice.text());
  EXPECT_EQ(report["run"]["input_sha256"], to_hex(sha256(file)));
  EXPECT_EQ(json_of(api().post("/v1/check?exclude=old", file))["findings"], Json::array());
  EXPECT_THAT(api().post("/v1/check?collection=old&collection=typo", file), IsProblem(404, "typo"));
  EXPECT_EQ(stored_puzzles(), 1);
}

TEST_F(Check, HasOtherFormatsAndTheHtmlMayRunNothing) {
  const std::string file = as_list(new_grids(1));
  import("<script>", file);
  const HttpResponse csv = api().post("/v1/check?format=csv", file);
  EXPECT_THAT(csv.header("content-type"), StartsWith("text/csv"));
  EXPECT_THAT(csv.body, HasSubstr("identical"));
  EXPECT_THAT(api().post("/v1/check?format=text", file).body, HasSubstr("identical"));

  const HttpResponse html = api().post("/v1/check?format=html", file);
  EXPECT_THAT(html.header("content-type"), StartsWith("text/html"));
  EXPECT_THAT(html.header("content-security-policy"),
              StartsWith("default-src 'none'; style-src 'unsafe-inline'; base-uri"));
  EXPECT_THAT(html.body, HasSubstr("&lt;script&gt;"));
  EXPECT_THAT(html.body, testing::Not(HasSubstr("<script")));
}

TEST_F(Check, MarksItsCsvAsUtf8ForExcelOnly) {
  const std::string file = as_list(new_grids(1));
  import("Café", file);
  const std::string csv = api().post("/v1/check?format=csv", file).body;
  EXPECT_THAT(csv, StartsWith("type,"));
  EXPECT_EQ(api().post("/v1/check?format=excel", file).body, "\xEF\xBB\xBF" + csv);
}

TEST_F(Check, AdvisesParametersAndNoFlags) {
  const std::string file = as_list(new_grids(2));
  import("own", file);
  const std::string text = api().post("/v1/check?format=text", file).body;
  EXPECT_THAT(text, HasSubstr("include_own=true"));
  EXPECT_THAT(text.substr(0, text.find("kopi check")), testing::Not(HasSubstr("--")));
}

TEST_F(Check, ReadsAFileHoweverItIsSent) {
  const std::string file = as_list(new_grids(300));
  const std::vector<HttpRequest> ways{
      {.body = file},
      {.body = file, .headers = {"Content-Type:"}},
      {.body = file, .headers = {"Content-Type: application/json"}},
      {.body = file, .headers = {"Content-Type: multipart/form-data"}},
      {.body = file, .headers = {"Transfer-Encoding: chunked"}},
      {.body = file, .headers = {"Expect: 100-continue"}},
      {.body = gzipped(file)},
      {.body = gzipped(file), .headers = {"Content-Encoding: gzip"}},
      {.form = {{"any", gzipped(file), "list.gz"}}},
      {.headers = {"Transfer-Encoding: chunked"}, .form = {{"file", file}}},
  };
  for (HttpRequest request : ways) {
    request.method = "POST";
    request.target = "/v1/check";
    EXPECT_EQ(json_of(api().send(request))["puzzles"], 300);
  }
  EXPECT_THAT(api().send({"POST", "/v1/check", file, {"Content-Encoding: br"}}), IsProblem(415));
}

TEST_F(Check, TakesTheColumnAndTheFormatWhereTheyAreInDoubt) {
  const Grid stored = new_grid();
  import("old", as_list({{ stored }}));
  const std::string file = "left,right\n" + new_grid().text() + ',' + stored.text() + '\n';
  EXPECT_THAT(api().post("/v1/check", file), IsProblem(400, "right"));
  EXPECT_EQ(json_of(api().post("/v1/check?column=left", file))["findings"].size(), 0);
  EXPECT_EQ(json_of(api().post("/v1/check?column=right", file))["findings"].size(), 1);
  EXPECT_THAT(api().post("/v1/check?input_format=xml", as_list({{stored}})), IsProblem(400));
}

}  // namespace
}  // namespace kopi::test
