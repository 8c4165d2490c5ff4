#include <future>

#include "api_fixture.h"
#include "postgres_fixture.h"
#include "store/postgres/connection.h"

namespace kopi::test {
namespace {

using PostgresServers = Postgres;

TEST_F(PostgresServers, EachFindsAtOnceWhatTheOtherStores) {
  const std::array servers{Server(url()), Server(url())};
  for (int i = 0; i < 6; ++i) {
    Client storing = servers.at(i % 2).client();
    Client searching = servers.at(1 - i % 2).client();
    const Grid grid = random_puzzle(random_);
    const std::string copy = grid_body(disguise(grid, random_));
    EXPECT_EQ(json_of(searching.post("/v1/search", copy))["total"], 0);
    const Json id = json_of(storing.post("/v1/puzzles", grid_body(grid)), 201)["id"];
    EXPECT_EQ(json_of(searching.post("/v1/search", copy))["matches"][0]["puzzle"]["id"], id);
    EXPECT_EQ(storing.remove("/v1/puzzles/" + id.dump()).status, 204);
    EXPECT_EQ(json_of(searching.post("/v1/search", copy))["total"], 0);
  }
}

TEST_F(PostgresServers, IdenticalPostsToBothStoreOneRecord) {
  const std::array servers{Server(url()), Server(url())};
  for (const Grid& grid : some_puzzles(5)) {
    std::vector<std::future<int>> posts(8);
    for (std::size_t i = 0; i < posts.size(); ++i) {
      posts[i] = std::async(std::launch::async, [&, i] {
        return servers.at(i % 2).client().post("/v1/puzzles", grid_body(grid)).status;
      });
    }
    std::multiset<int> statuses;
    for (auto& post : posts) statuses.insert(post.get());
    EXPECT_EQ(statuses.count(201), 1U);
    EXPECT_EQ(statuses.count(200), 7U);
  }
  EXPECT_EQ(all_puzzles().size(), 5U);
}

TEST_F(PostgresServers, KillingOneInMidImportHarmsNoOther) {
  Server doomed(url());
  const Server spared(url());
  const std::string file = as_list(some_puzzles(200));
  json_of(doomed.client().post("/v1/puzzles", grid_body(random_puzzle(random_))), 201);
  const auto import_through = [&](const Server& server, const std::string& collection) {
    return std::async(std::launch::async, [&server, &file, collection] {
      return server.client().post("/v1/collections/" + collection + "/puzzles", file).status;
    });
  };

  // The lock stops each import once its puzzles are written, and before its near entries are.
  postgres::Connection gate(url(), postgres::Connection::Use::kBulk);
  gate.run_script("BEGIN; LOCK edit_keys IN SHARE MODE");
  auto lost = import_through(doomed, "lost");
  auto kept = import_through(spared, "kept");
  EXPECT_TRUE(sessions_reach(2, "wait_event = 'relation'"));
  doomed.kill();
  gate.run_script("COMMIT");

  EXPECT_EQ(lost.get(), 0);
  EXPECT_EQ(kept.get(), 201);
  EXPECT_EQ(all_puzzles().size(), 201U);
  EXPECT_EQ(import_through(spared, "lost").get(), 201);
  EXPECT_EQ(run_kopi({"doctor", "--db", url()}).status, 0);
}

TEST_F(PostgresServers, TheKnownAnswersHoldAfterACopyFromSqlite) {
  if (!corpus_path("17-clue.txt")) GTEST_SKIP() << "the public collections are not in ../shared";
  const auto corpus = [](const char* name) { return corpus_path(name).value_or(name).string(); };
  const TempDirectory directory;
  const std::string file = directory.file("kopi.db");
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {"import", corpus("17-clue.txt"), "--collection=17", "--db", file},
           {"import", corpus("hardest-2019.txt"), "--collection=2019", "--index=exact",
            "--no-screen", "--db", file},
           {"copy", "--from", file, "--to", url()}}) {
    ASSERT_EQ(run_kopi(command).status, 0);
  }
  const auto summary = [&](const char* name, const std::string& options) {
    const auto report_from = [&](const std::string& database) {
      Json report =
          json_of(Server(database).client().post("/v1/check?" + options, read_file(corpus(name))));
      report["run"].erase("checked_at");
      return report;
    };
    Json report = report_from(url());
    EXPECT_EQ(report, report_from(file));
    const Json& counts = report["summary"];
    return std::vector<int>{counts["identical"], counts["equivalent"], counts["edited"],
                            counts["same_solution"]};
  };
  EXPECT_THAT(summary("top1465.txt", "collection=17&near=true"),
              testing::ElementsAre(0, 69, 35, 3));
  EXPECT_THAT(summary("hardest-2011.txt", "collection=2019"), testing::ElementsAre(131, 23, 0, 0));
}

}  // namespace
}  // namespace kopi::test
