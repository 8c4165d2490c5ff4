#include <fmt/format.h>

#include "operations_fixture.h"
#include "route_targets.h"

namespace kopi::test {
namespace {

class Access : public OperationsTest {
 protected:
  int status_with(const std::vector<std::string>& headers) {
    return api().send({"GET", "/v1/stats", "", headers}).status;
  }
};

TEST_F(Access, EveryRouteRefusesAMissingOrWrongTokenAndEveryWritingOneTheReadToken) {
  start({.environment = {"KOPI_TOKEN=full-secret", "KOPI_READ_TOKEN=read-secret"}});
  std::vector<std::string> open;
  std::vector<std::string> writing;
  for (const http::Route& route : http::routes()) {
    const std::string name = fmt::format("{} {}", route.method, route.path);
    SCOPED_TRACE(name);
    const auto send = [&](const std::string& token) {
      return new_client(token).send({std::string(route.method), target_of(route)});
    };
    if (route.access == http::Access::kOpen) {
      EXPECT_EQ(send("").status, 200);
      open.push_back(name);
      continue;
    }
    for (const char* token : {"", "wrong", "full-secre", "full-secret1", "FULL-SECRET"}) {
      EXPECT_THAT(send(token), IsProblem(401)) << token;
    }
    EXPECT_THAT(send("").header("www-authenticate"), testing::StartsWith("Bearer"));
    EXPECT_THAT(send("full-secret").status, testing::AnyOf(200, 400, 404));
    if (route.access >= http::Access::kWrite) {
      EXPECT_THAT(send("read-secret"), IsProblem(403, "read token"));
      writing.push_back(name);
    } else {
      EXPECT_THAT(send("read-secret").status, testing::AnyOf(200, 400, 404));
    }
  }
  // Written out, so that a slip in the table cannot pass.
  EXPECT_THAT(open,
              testing::UnorderedElementsAre("GET /healthz", "GET /readyz", "GET /openapi.json",
                                            "GET /", "GET /assets/{name}"));
  EXPECT_THAT(writing, testing::IsSupersetOf(
                           {"POST /v1/puzzles", "DELETE /v1/puzzles/{id}",
                            "POST /v1/collections/{name}/puzzles", "DELETE /v1/collections/{name}",
                            "PATCH /v1/puzzles/{id}", "PATCH /v1/collections/{name}",
                            "DELETE /v1/collections/{name}/imports/{id}"}));
  EXPECT_THAT(api().get("/nowhere"), IsProblem(401));
  EXPECT_EQ(api().send({"HEAD", "/v1/stats"}).status, 401);
}

TEST_F(Access, TokensComeFromFilesAndOutrankNoAuth) {
  const TempDirectory files;
  start({.environment = {"KOPI_TOKEN_FILE=" + files.write("full", "a+b/c==\n"),
                         "KOPI_READ_TOKEN_FILE=" + files.write("read", "reader\r\n"),
                         "KOPI_NO_AUTH=1"}});
  EXPECT_EQ(new_client("a+b/c==").post("/v1/puzzles", grid_body(new_grid())).status, 201);
  EXPECT_EQ(status_with({"Authorization: bearer reader", "Host: any.example"}), 200);
  EXPECT_EQ(status_with({"Authorization: Basic reader"}), 401);
  EXPECT_EQ(status_with({"Authorization: Bearer"}), 401);
  EXPECT_EQ(status_with({}), 401);
}

TEST_F(Access, AClientCanAskWhetherItMayWrite) {
  const auto writes = [&](const std::string& token) {
    return json_of(new_client(token).get("/v1/access"))["writes"];
  };
  start({.environment = {"KOPI_TOKEN=full", "KOPI_READ_TOKEN=reader"}});
  EXPECT_EQ(writes("full"), true);
  EXPECT_EQ(writes("reader"), false);
  start({});
  EXPECT_EQ(writes(""), true);
}

TEST_F(Access, AReadTokenAloneLetsNobodyWrite) {
  start({.environment = {"KOPI_READ_TOKEN=reader", "KOPI_TOKEN="}});
  EXPECT_EQ(new_client("reader").get("/v1/stats").status, 200);
  EXPECT_THAT(new_client("reader").post("/v1/puzzles", grid_body(new_grid())), IsProblem(403));
  EXPECT_THAT(api().post("/v1/puzzles", grid_body(new_grid())), IsProblem(401));
}

TEST_F(Access, WithoutATokenForeignHostsAndOriginsAreRefused) {
  for (const ServerSetup& setup : {ServerSetup{}, ServerSetup{{"--no-auth"}}}) {
    start(setup);
    for (const std::string host : {"localhost", "LOCALHOST:9999", "127.0.0.1:1", "[::1]:8080"}) {
      EXPECT_EQ(status_with({"Host: " + host, "Origin: http://" + host}), 200) << host;
    }
    for (const std::string host : {"other.example", "localhost.other.example", "192.0.2.1:80",
                                   "127.0.0.1.other.example", "localhost:80@other.example"}) {
      EXPECT_EQ(status_with({"Host: " + host}), 403) << host;
    }
    for (const std::string origin : {"http://other.example", "null", "http://localhost:1"}) {
      EXPECT_THAT(api().send({"POST", "/v1/puzzles", grid_body(new_grid()), {"Origin: " + origin}}),
                  IsProblem(403, "--allow-host"));
    }
    EXPECT_EQ(stored_puzzles(), 0);
  }
}

TEST_F(Access, MoreNamesCanBeAllowed) {
  for (const ServerSetup& setup :
       {ServerSetup{{"--allow-host", "a.example", "--allow-host", "B.example:8443"}},
        ServerSetup{.environment = {"KOPI_ALLOW_HOST=a.example, b.example"}}}) {
    start(setup);
    EXPECT_EQ(status_with({"Host: a.example:81", "Origin: https://b.example"}), 200);
    EXPECT_EQ(status_with({"Host: c.example"}), 403);
  }
}

}  // namespace
}  // namespace kopi::test
