#include <map>

#include "desk_fixture.h"
#include "route_targets.h"

namespace kopi::test {
namespace {

using Roles = DeskTest;

TEST_F(Roles, EveryRouteIsTriedWithEveryRole) {
  // Who is let in: admin, editor, reader, submitter, and - for a client with no token.
  const std::map<std::string, std::string> allowed{
      {"POST /v1/search", "aers"},
      {"POST /v1/puzzles", "aes"},
      {"GET /v1/puzzles", "aer"},
      {"GET /v1/puzzles/{id}", "aer"},
      {"PATCH /v1/puzzles/{id}", "ae"},
      {"GET /v1/puzzles/{id}/history", "aer"},
      {"DELETE /v1/puzzles/{id}", "ae"},
      {"GET /v1/puzzles/{id}/duplicates", "aer"},
      {"GET /v1/puzzles/{id}/receipt", "aer"},
      {"POST /v1/compare", "aer"},
      {"POST /v1/verify", "aer"},
      {"POST /v1/batch", "aer"},
      {"POST /v1/check", "aers"},
      {"POST /v1/convert", "aer"},
      {"GET /v1/collections", "aer"},
      {"GET /v1/collections/{name}", "aer"},
      {"PATCH /v1/collections/{name}", "ae"},
      {"DELETE /v1/collections/{name}", "a"},
      {"GET /v1/collections/{name}/imports", "aer"},
      {"DELETE /v1/collections/{name}/imports/{id}", "ae"},
      {"POST /v1/collections/{name}/puzzles", "aes"},
      {"GET /v1/collections/{name}/export", "aer"},
      {"GET /v1/collections/{name}/check", "aer"},
      {"GET /v1/collections/{name}/profile", "aer"},
      {"POST /v1/collections/{name}/seals", "ae"},
      {"GET /v1/collections/{name}/seals", "aer"},
      {"POST /v1/profile", "aer"},
      {"POST /v1/clusters", "aer"},
      {"GET /v1/overlap", "aer"},
      {"GET /v1/events", "aer"},
      {"GET /v1/stats", "aer"},
      {"GET /v1/reviews", "aer"},
      {"GET /v1/reviews/{id}", "aer"},
      {"PUT /v1/reviews/{id}/decision", "ae"},
      {"DELETE /v1/reviews/{id}/decision", "ae"},
      {"GET /v1/tokens", "a"},
      {"POST /v1/tokens", "a"},
      {"DELETE /v1/tokens/{name}", "a"},
      {"GET /v1/me", "aers"},
      {"GET /v1/access", "aers"},
      {"GET /v1/progress/{id}", "aer"},
      {"POST /v1/matrix/diagonal", "aer"},
      {"GET /v1/latin-squares/{n}", "aer"},
      {"GET /metrics", "aer"},
      {"GET /healthz", "aers-"},
      {"GET /readyz", "aers-"},
      {"GET /openapi.json", "aers-"},
      {"GET /", "aers-"},
      {"GET /assets/{name}", "aers-"},
  };
  std::map<char, std::string> tokens{{'-', ""}};
  for (const std::string role : {"admin", "editor", "reader", "submitter"})
    tokens[role[0]] = new_token("the " + role, role);
  EXPECT_EQ(allowed.size(), http::routes().size());
  for (const http::Route& route : http::routes()) {
    const std::string name = fmt::format("{} {}", route.method, route.path);
    ASSERT_TRUE(allowed.contains(name)) << name << " is not listed";
    for (const auto& [role, token] : tokens) {
      const int status =
          new_client(token).send({std::string(route.method), target_of(route)}).status;
      if (allowed.at(name).find(role) != std::string::npos) {
        EXPECT_THAT(status, testing::AnyOf(200, 400, 404)) << name << " as " << role;
      } else {
        EXPECT_EQ(status, role == '-' ? 401 : 403) << name << " as " << role;
      }
    }
  }
}

// Two archives that differ in all but the kinds of the matches must give the same answers.
TEST_F(Roles, ASubmitterLearnsOnlyTheKindOfAStrongMatch) {
  const std::vector<Grid> own = new_puzzles(3);
  const std::string file = as_list(own);
  const Grid near = edited(own[1]);
  import("secret", file_of({own[0], near}), "?author=Ann");
  const std::string token = new_token("sam", "submitter");

  const TestDatabase other;
  const auto store = [&](const std::string& collection, const std::vector<Grid>& grids) {
    ASSERT_EQ(
        run_kopi({"import", "--collection", collection, "--db", other.location()}, as_list(grids))
            .status,
        0);
  };
  store("inbox", new_puzzles(5));
  store("Secrets", {copy(near), copy(near), own[0], copy(own[0])});
  std::string other_token =
      run_kopi({"token", "add", "sam", "--role", "submitter", "--db", other.location()}).out;
  other_token.pop_back();
  const Server other_server(other.location());

  const auto answer = [&](const HttpRequest& request) {
    std::vector<Json> seen;
    for (HttpResponse response :
         {new_client(token).send(request), other_server.client(other_token).send(request)}) {
      Json body = Json::parse(response.body);
      body.erase("request_id");
      for (const char* varying : {"x-request-id", "date"}) response.headers.erase(varying);
      seen.push_back({{"status", response.status}, {"headers", response.headers}, {"body", body}});
    }
    EXPECT_EQ(seen[0], seen[1]) << request.target;
    return seen[0];
  };
  const Json checked = answer({"POST", "/v1/check", file})["body"];
  EXPECT_EQ(checked["strong"], 2);
  EXPECT_EQ(checked["findings"].at(0)["kind"], "identical");
  EXPECT_EQ(checked["findings"].at(1)["kind"], "edited");
  EXPECT_EQ(checked["findings"].at(1)["grid"], own[1].text());
  EXPECT_EQ(answer({"POST", "/v1/search", grid_body(own[1])})["body"]["findings"][0]["kind"],
            "edited");
  EXPECT_EQ(answer({"POST", "/v1/search", grid_body(own[2])})["body"]["strong"], 0);
  for (const std::string query :
       {"collection=secret", "exclude=secret", "format=html", "all_formats=true", "mode=replace",
        "dry_run=true", "screen=false"}) {
    for (const std::string path : {"/v1/check?", "/v1/search?", "/v1/collections/secret/puzzles?"})
      EXPECT_EQ(answer({"POST", path + query, file})["status"], 400);
  }
  // To one that exists on one side, or nearly so, and has most of the grids; and again.
  for (const char* name : {"secret", "inbox", "inbox"}) {
    const Json stored = answer({"POST",
                                fmt::format("/v1/collections/{}/puzzles", name),
                                file_of({own[0]}),
                                {"If-Match: \"none\""}});
    EXPECT_EQ(stored["status"], 201);
    EXPECT_EQ(stored["body"]["stored"], 1);
  }
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(answer({"POST", "/v1/puzzles", grid_body(own[1])})["status"], 201);
  EXPECT_THAT(kopi({"find", "--collection", "submissions"}).out, testing::HasSubstr("by sam"));
}

TEST_F(Roles, ASubmissionIsStoredWhateverWasSentBefore) {
  const std::vector<Grid> own = new_puzzles(3);
  const std::string body =
      Json{{"grid", own[0].text()}, {"author", "Ann"}, {"collection", "a"}}.dump();
  json_of(api().post("/v1/puzzles", body), 201);
  Client sam = new_client(new_token("sam", "submitter"));
  Client editor = new_client(new_token("ed", "editor"));
  EXPECT_EQ(json_of(sam.post("/v1/puzzles", body), 201)["strong"], 1);
  EXPECT_EQ(reviews(editor)["reviews"].at(0)["sent_by"], "sam");

  const auto stored_after_sending = [&] {
    json_of(sam.post("/v1/collections/b/puzzles", file_of({own[1], own[2]})), 201);
    return json_of(editor.get("/v1/collections/b"))["puzzles"];
  };
  EXPECT_EQ(stored_after_sending(), 2);
  EXPECT_EQ(editor.remove("/v1/puzzles/3").status, 204);
  EXPECT_EQ(stored_after_sending(), 3);
  EXPECT_EQ(stored_after_sending(), 3);
}

TEST_F(Roles, TokensAreMadeAndRevokedWhileTheServiceRuns) {
  EXPECT_EQ(json_of(api().get("/v1/me")), Json({{"name", nullptr}, {"role", "admin"}}));
  const std::string secret = new_token("ann", "admin");
  EXPECT_THAT(api().get("/v1/stats"), IsProblem(401));
  Client ann = new_client(secret);
  const Server second(database_.location());

  const auto make = [&](const std::string& name, const std::string& role) {
    return ann.post("/v1/tokens", Json{{"name", name}, {"role", role}}.dump());
  };
  EXPECT_THAT(make("ann", "reader"), IsProblem(409, "already"));
  EXPECT_THAT(make("bob", "owner"), IsProblem(400, "submitter"));
  EXPECT_THAT(make("", "reader"), IsProblem(400, "needs a name"));
  EXPECT_THAT(make("a\nb", "reader"), IsProblem(400, "control"));
  Client bob = second.client(json_of(make("bob", "editor"), 201)["token"]);
  EXPECT_EQ(json_of(bob.get("/v1/me")), Json({{"name", "bob"}, {"role", "editor"}}));
  json_of(bob.post("/v1/puzzles", grid_body(new_grid())), 201);
  json_of(bob.send({"PATCH", "/v1/puzzles/1", R"({"author":"Cy"})"}));
  EXPECT_EQ(json_of(ann.get("/v1/puzzles/1/history"))["changes"][0]["by"], "bob");
  const Json first = json_of(ann.get("/v1/tokens?limit=1"));
  EXPECT_EQ(json_of(ann.get("/v1/tokens?cursor=" +
                            first["next_cursor"].get<std::string>()))["tokens"][0]["name"],
            "bob");

  EXPECT_EQ(ann.remove("/v1/tokens/bob").status, 204);
  EXPECT_THAT(bob.get("/v1/me"), IsProblem(401));
  EXPECT_THAT(ann.remove("/v1/tokens/bob"), IsProblem(404));
  EXPECT_THAT(kopi({"events"}).out, testing::HasSubstr("revoke_token, bob, by ann"));
  json_of(make("bob", "reader"), 201);
  EXPECT_THAT(bob.get("/v1/me"), IsProblem(401));

  // The last one to go leaves the server shut.
  for (const char* name : {"ann", "bob"}) EXPECT_EQ(kopi({"token", "revoke", name}).status, 0);
  EXPECT_EQ(kopi({"token", "list"}).out, "");
  EXPECT_THAT(ann.get("/v1/stats"), IsProblem(401));
  EXPECT_THAT(api().get("/v1/stats"), IsProblem(401));
  if (database_.is_file()) {
    stop();
    EXPECT_THAT(read_file(database_.location()) + read_file(database_.location() + "-wal"),
                testing::Not(testing::HasSubstr(secret.substr(5))));
  }
}

}  // namespace
}  // namespace kopi::test
