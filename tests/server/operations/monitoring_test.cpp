#include <sys/stat.h>

#include "core/text/text.h"
#include "operations_fixture.h"

namespace kopi::test {
namespace {

using Monitoring = OperationsTest;
using testing::HasSubstr;
using testing::Not;

TEST_F(Monitoring, EachRequestHasOneLogLineWithItsIdAndNoGridOrToken) {
  const std::string grid = new_grid().text();
  for (const std::string format : {"text", "json"}) {
    start({{"--log-format", format}, {"KOPI_TOKEN=very-secret"}});
    Client client = new_client("very-secret");
    const std::vector<HttpResponse> responses{
        client.post("/v1/puzzles", Json{{"grid", grid}, {"title", format}}.dump()),
        client.post("/v1/check", grid),
        client.post("/v1/search", Json{{grid, grid}}.dump()),
        client.get("/v1/puzzles/" + grid + "?token=very-secret"),
        client.get("/" + grid),
        client.send({grid, "/"}),
        new_client("almost-very-secret").get("/v1/stats"),
    };
    const std::string log = server().stop().err;
    EXPECT_THAT(log, Not(HasSubstr(grid.substr(0, 20))));
    EXPECT_THAT(log, Not(HasSubstr("secret")));
    const std::vector<std::string_view> lines = split_words(log, "\n");
    EXPECT_EQ(lines.size(), responses.size()) << log;
    for (const HttpResponse& response : responses) {
      const std::string id = response.header("x-request-id");
      const auto has_id = [&](std::string_view line) { return contains(line, id); };
      ASSERT_EQ(std::count_if(lines.begin(), lines.end(), has_id), 1);
      const std::string line(*std::find_if(lines.begin(), lines.end(), has_id));
      if (format == "json") {
        EXPECT_EQ(Json::parse(line)["status"], response.status);
      } else {
        EXPECT_THAT(line, HasSubstr(' ' + std::to_string(response.status) + ' '));
      }
    }
  }
}

TEST_F(Monitoring, ALogThatNobodyReadsHoldsUpNeitherRequestsNorTheExit) {
  const TempDirectory directory;
  const std::string pipe = directory.file("log");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  start({.launcher = {"sh", "-c", R"(exec "$@" 2<>"$0")", pipe}});
  Client client = server().client();
  for (int i = 0; i < 2000; ++i) ASSERT_EQ(client.get("/healthz").status, 200);

  std::string requests;
  for (int i = 0; i < 100; ++i) requests += raw_get("/healthz");
  RawClient pipelining(server().port());
  EXPECT_TRUE(eventually([&] {
    pipelining.send(requests);
    for (int i = 0; i < 100; ++i) pipelining.read_through("}\n");
    return metric("kopi_log_lines_dropped_total") > 0;
  }));
}

TEST_F(Monitoring, LogLinesKeepTheirFormats) {
  const std::string time = "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\\.[0-9]{3}Z";
  const std::pair<std::string, std::string> formats[] = {
      {"text", time + " [0-9a-f]{16} 127.0.0.1 GET /healthz 200 16B [0-9]+\\.[0-9]{3}ms\n"},
      {"json", R"(\{"time":")" + time +
                   R"(","id":"[0-9a-f]{16}","client":"127.0.0.1","method":"GET",)"
                   R"("route":"/healthz","status":200,"bytes":16,"ms":[0-9]+\.[0-9]{3}\})"
                   "\n"},
      {"off", "^$"}};
  for (const auto& [format, pattern] : formats) {
    start({{"--log-format", format}});
    api().get("/healthz");
    EXPECT_THAT(server().stop().err, testing::MatchesRegex(pattern));
  }
}

TEST_F(Monitoring, MetricsCountByRouteAndStatus) {
  import("a", as_list(new_grids(3)));
  for (const char* target : {"/v1/puzzles/1", "/v1/puzzles/2", "/v1/puzzles/99", "/x", "/y"}) {
    api().get(target);
  }
  const std::string route = R"({method="GET",route="/v1/puzzles/{id}")";
  EXPECT_EQ(metric("kopi_http_requests_total" + route + R"(,status="200"})"), 2);
  EXPECT_EQ(metric("kopi_http_requests_total" + route + R"(,status="404"})"), 1);
  EXPECT_EQ(metric("kopi_http_request_duration_seconds_count" + route + '}'), 3);
  EXPECT_EQ(metric(R"(kopi_http_requests_total{method="-",route="-",status="404"})"), 2);
  EXPECT_EQ(metric("kopi_puzzles"), 3);
  EXPECT_EQ(metric("kopi_database_up"), 1);
  EXPECT_EQ(metric("kopi_http_connections"), 1);
}

TEST_F(Monitoring, ReadinessFollowsTheDatabaseAndLivenessDoesNot) {
  if (!database_.is_file()) GTEST_SKIP() << "the database is not a file";
  EXPECT_EQ(api().get("/readyz").status, 200);
  const auto alter = [&](const std::string& sql) {
    const std::string script =
        "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute(sys.argv[2])";
    const Finished altered = run({{"python3", "-c", script, database_.location(), sql}});
    EXPECT_EQ(altered.status, 0) << altered.err;
  };
  alter("ALTER TABLE totals RENAME TO hidden");
  EXPECT_THAT(api().get("/readyz"), IsProblem(503, "database"));
  EXPECT_THAT(api().get("/v1/stats"), IsProblem(500));
  EXPECT_THAT(api().get("/metrics").body, HasSubstr("\nkopi_database_up 0"));
  EXPECT_EQ(run_kopi({"health", "--port", std::to_string(server().port())}).status, 2);
  EXPECT_EQ(api().get("/healthz").status, 200);
  alter("ALTER TABLE hidden RENAME TO totals");
  EXPECT_EQ(api().get("/readyz").status, 200);
}

}  // namespace
}  // namespace kopi::test
