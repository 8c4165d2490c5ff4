#include <thread>

#include "operations_fixture.h"

namespace kopi::test {
namespace {

using Clients = OperationsTest;
using testing::EndsWith;
using testing::Not;
using testing::StartsWith;

// Time-outs so long that a client which is served did not get there by waiting them out.
const std::vector<std::string> kEndlessPatience{"--idle-timeout", "3600", "--client-timeout",
                                                "3600"};

TEST_F(Clients, ANewOneIsServedWhileTwoHundredSitIdleAndTheyKeepTheirConnections) {
  start({kEndlessPatience});
  const auto idle = silent_clients(200);
  EXPECT_EQ(stored_puzzles(), 0);
  for (const auto& client : idle) {
    client->send(raw_get("/healthz"));
    EXPECT_THAT(client->read_through("\r\n"), StartsWith("HTTP/1.1 200"));
  }
}

TEST_F(Clients, MoreIdleAndSlowOnesThanTheLimitCannotLockOthersOut) {
  start({kEndlessPatience, {"KOPI_MAX_CONNECTIONS=16", "KOPI_MAX_HEAVY=1"}});
  for (const std::string& sent :
       {std::string(), raw_get("/healthz"), std::string("GET /healthz HTTP/1.1\r\nHo"),
        raw_post("/v1/search", "{", 100), raw_post("/v1/check", "1", 100)}) {
    const auto slow = silent_clients(40, sent);
    EXPECT_EQ(new_client().post("/v1/check", as_list(new_grids(1))).status, 200) << sent;
  }
}

TEST_F(Clients, SlowOnesCannotUseUpAllTheThreads) {
  if (!can_limit_threads()) GTEST_SKIP() << "it needs root and no sanitizer";
  start({kEndlessPatience, {}, with_threads(12)});
  const auto slow = silent_clients(20, "GET /");
  EXPECT_EQ(api().post("/v1/search", grid_body(new_grid())).status, 200);
  EXPECT_TRUE(std::any_of(slow.begin(), slow.end(), [](auto& one) { return one->has_input(); }));
}

TEST_F(Clients, SlowOnesKeepTheLastThreadsWhileNobodyNeedsOne) {
  if (!can_limit_threads()) GTEST_SKIP() << "it needs root and no sanitizer";
  start({kEndlessPatience, {}, with_threads(5)});
  // The other three accept clients, write the log and screen.
  const auto slow = silent_clients(2, "GET /");
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  for (const auto& client : slow) {
    client->send("healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    EXPECT_THAT(client->read_through("\r\n"), StartsWith("HTTP/1.1 200"));
  }
}

TEST_F(Clients, IdleOnesCannotUseUpAllTheOpenFiles) {
  start({kEndlessPatience, {}, {"prlimit", "--nofile=200"}});
  const auto idle = silent_clients(220);
  EXPECT_EQ(api().post("/v1/check", as_list(new_grids(1))).status, 200);
}

TEST_F(Clients, OneThatDripsBytesRunsOutOfTime) {
  start({{"--client-timeout", "0.3"}});
  for (const std::string& opening :
       {std::string("GET /healthz HTTP/1.1\r\nX: "), raw_post("/v1/check", "", 1000)}) {
    RawClient client(server().port());
    client.send(opening);
    for (int dripped = 0; dripped < 500 && !client.has_input(); ++dripped) {
      client.send("a");
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    ASSERT_TRUE(client.has_input());
    EXPECT_THAT(client.read_through("\r\n"), StartsWith("HTTP/1.1 408"));
  }
}

TEST_F(Clients, ASteadyUploadMayTakeLongerThanTheTimeOut) {
  start({{"--client-timeout", "1"}});
  const std::string piece = as_list(new_grids(100));
  RawClient client(server().port());
  client.send(raw_post("/v1/check", "", 15 * piece.size()));
  for (int i = 0; i < 15; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    client.send(piece);
  }
  EXPECT_THAT(client.read_through("\r\n"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Clients, AnIdleOneIsClosedInTheEnd) {
  start({{"--idle-timeout", "0.1"}});
  RawClient client(server().port());
  EXPECT_TRUE(eventually([&] { return client.has_input(); }));
  EXPECT_EQ(client.read_all(), "");
}

TEST_F(Clients, SpareLineEndsAreSkippedButDoNotKeepOneAlive) {
  start({{"--idle-timeout", "1"}});
  RawClient client(server().port());
  const auto drip = [&] {
    client.send("\r\n");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  drip();
  client.send(raw_get("/healthz"));
  EXPECT_THAT(client.read_through("}\n"), StartsWith("HTTP/1.1 200"));
  for (int dripped = 0; dripped < 1000 && !client.has_input(); ++dripped) drip();
  EXPECT_TRUE(client.has_input());
}

TEST_F(Clients, ASlowDownloadGivesUpItsPlaceAndStillArrivesWhole) {
  start({kEndlessPatience, {"KOPI_MAX_HEAVY=1", "KOPI_QUEUE_TIMEOUT=60"}});
  store_large_collection();
  const auto slow = stalled_download("1.0");
  const HttpResponse whole = api().get("/v1/collections/large/export");
  EXPECT_EQ(whole.status, 200);
  EXPECT_GT(metric("kopi_spool_bytes"), 0);
  EXPECT_TRUE(slow->read_all() == whole.body);
  EXPECT_EQ(metric("kopi_spool_bytes"), 0);
}

TEST_F(Clients, HeavyRequestsPastTheBoundGet503WhileLightOnesGoOn) {
  store_large_collection();
  start_without_spool({"--max-heavy", "2", "--queue-timeout", "0.05"});
  const auto first = stalled_download();
  const auto second = stalled_download();
  const HttpResponse refused = api().post("/v1/check", as_list(new_grids(1)));
  EXPECT_THAT(refused, IsProblem(503, "--max-heavy"));
  EXPECT_EQ(refused.header("retry-after"), "1");
  EXPECT_EQ(add({{"grid", new_grid().text()}})["total"], 0);

  EXPECT_THAT(first->read_through(kLastChunk), EndsWith(std::string(kLastChunk)));
  EXPECT_TRUE(
      eventually([&] { return api().post("/v1/check", as_list(new_grids(1))).status == 200; }));
}

TEST_F(Clients, LongWorkCanBeFollowedByItsIdUntilItEnds) {
  store_large_collection();
  start_without_spool({"--max-heavy", "1", "--queue-timeout", "3600", "--client-timeout", "3600"});
  const auto progress = [&] { return json_of(api().get("/v1/progress/mine")); };
  auto other = stalled_download();
  EXPECT_EQ(progress(), Json::parse(R"({"phase":null,"puzzles":0,"share":null})"));

  RawClient mine(server().port());
  mine.send(
      "GET /v1/collections/large/export HTTP/1.1\r\nHost: localhost\r\n"
      "X-Progress-Id: mine\r\n\r\n");
  ASSERT_TRUE(eventually([&] { return progress()["phase"] == "waiting for a turn"; }));
  other.reset();
  ASSERT_TRUE(eventually([&] { return progress()["phase"] == "exporting"; }));
  const Json step = progress();
  EXPECT_GT(step["puzzles"], 0);
  EXPECT_DOUBLE_EQ(step["share"].get<double>(), step["puzzles"].get<double>() / 20'000);
  mine.read_through(kLastChunk);
  EXPECT_TRUE(eventually([&] { return progress()["phase"].is_null(); }));
}

TEST_F(Clients, RequestsThatBlockHoldUpNoOthersAndTheirThreadsAreUsedAgain) {
  constexpr int kBlocked = 12;
  store_large_collection();
  start_without_spool({"--max-heavy", "1", "--queue-timeout", "3600", "--client-timeout", "3600"});
  const int before = server_threads();
  const std::string file = as_list(new_grids(1));
  for (int round = 0; round < 3; ++round) {
    auto download = stalled_download();
    const auto blocked = silent_clients(kBlocked, raw_post("/v1/check", file, file.size()));
    ASSERT_TRUE(eventually([&] { return metric("kopi_spool_bytes") == kBlocked * file.size(); }));
    EXPECT_EQ(api().post("/v1/search", grid_body(new_grid())).status, 200);
    EXPECT_LT(server_threads() - before, 2 * kBlocked + std::thread::hardware_concurrency());
    download.reset();
    for (const auto& client : blocked) {
      EXPECT_THAT(client->read_through(kLastChunk), StartsWith("HTTP/1.1 200"));
    }
  }
}

TEST_F(Clients, AStreamThatFailsOnTheWayDoesNotLookComplete) {
  store_large_collection();
  start_without_spool({"--client-timeout", "0.2"});
  const auto chunked = stalled_download();
  const auto plain = stalled_download("1.0");
  ASSERT_TRUE(eventually([&] { return metric("kopi_heavy_requests") == 0; }));
  EXPECT_THAT(chunked->read_all(), Not(EndsWith(std::string(kLastChunk))));
  plain->read_all();
  EXPECT_TRUE(plain->was_reset());
}

TEST_F(Clients, WorkStopsWhenItsClientGoesAwayOrItsTimeIsUp) {
  const std::string file = as_list(new_grids(200'000));
  const std::string target = "/v1/collections/a/puzzles";
  auto leaving = silent_clients(1, raw_post(target, file, file.size()));
  ASSERT_TRUE(eventually([&] { return metric("kopi_heavy_requests") == 1; }));
  leaving.clear();
  ASSERT_TRUE(eventually([&] { return metric("kopi_heavy_requests") == 0; }));
  EXPECT_EQ(metric(R"(kopi_http_requests_total{method="POST",)"
                   R"(route="/v1/collections/{name}/puzzles",status="499"})"),
            1);

  start({{"--work-timeout", "0.05"}});
  EXPECT_THAT(api().post(target, file), IsProblem(503, "--work-timeout"));
  EXPECT_THAT(api().post("/v1/check?near=true", file), IsProblem(503, "--work-timeout"));
  EXPECT_EQ(stored_puzzles(), 0);
}

}  // namespace
}  // namespace kopi::test
