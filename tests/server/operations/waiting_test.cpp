#include <future>

#include "catalog/search/class_entries.h"
#include "operations_fixture.h"
#include "store/store.h"

namespace kopi::test {
namespace {

using Waiting = OperationsTest;

TEST_F(Waiting, ImportsThatWaitForOtherWorkHoldNoHeavyPlace) {
  constexpr int kWaiting = 4;
  start({{"--max-heavy", "1", "--queue-timeout", "30"}});
  const std::unique_ptr<Store> store = open_store(add_class, {.database = database_.location()});
  const Progress unheard;
  auto other_work = store->begin_update({.collection = "a", .file = Digest()}, unheard);

  const std::string target = "/v1/collections/a/puzzles?mode=update";
  std::vector<std::future<int>> imports;
  for (int i = 0; i < kWaiting; ++i) {
    imports.push_back(std::async(std::launch::async, [&, i, file = as_list(new_grids(2))] {
      const std::string id = "X-Progress-Id: " + std::to_string(i);
      return server().client().send({"POST", target, file, {id}}).status;
    }));
    EXPECT_TRUE(eventually([&] {
      const Json phase = json_of(api().get("/v1/progress/" + std::to_string(i)))["phase"];
      return phase.is_string() && phase != "starting" && phase != "waiting for a turn" &&
             metric("kopi_heavy_requests") == 0;
    }));
  }
  EXPECT_EQ(api().post("/v1/check", as_list(new_grids(1))).status, 200);
  EXPECT_THAT(api().post(target, as_list(new_grids(2))), IsProblem(503, "wait for other work"));

  other_work.reset();
  for (std::future<int>& import : imports) EXPECT_EQ(import.get(), 201);
  EXPECT_EQ(stored_puzzles(), 2 * kWaiting);
  EXPECT_TRUE(eventually([&] { return metric("kopi_heavy_requests") == 0; }));
}

TEST_F(Waiting, AClientThatLeavesIsTakenOutOfTheQueue) {
  store_large_collection();
  start_without_spool({"--max-heavy", "1", "--queue-timeout", "3600", "--client-timeout", "3600"});
  const auto phase = [&] { return json_of(api().get("/v1/progress/mine"))["phase"]; };
  const auto other = stalled_download();
  auto mine = silent_clients(
      1, "GET /v1/overlap HTTP/1.1\r\nHost: localhost\r\nX-Progress-Id: mine\r\n\r\n");
  ASSERT_TRUE(eventually([&] { return phase() == "waiting for a turn"; }));
  mine.clear();
  EXPECT_TRUE(eventually([&] { return phase().is_null(); }));
}

// Two full grids that break the rules are the slowest pair to compare.
TEST_F(Waiting, WorkThatReportsNoProgressStopsAtItsTimeOutToo) {
  start({{"--work-timeout", "0.001"}});
  Random random(1);
  const Json pair{{"a", random_cells(random, kCells).text()},
                  {"b", random_cells(random, kCells).text()}};
  EXPECT_THAT(api().post("/v1/compare", pair.dump()), IsProblem(503, "--work-timeout"));
}

}  // namespace
}  // namespace kopi::test
