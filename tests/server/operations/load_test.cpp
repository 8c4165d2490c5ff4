#include <fmt/format.h>

#include <atomic>
#include <future>
#include <latch>
#include <set>
#include <thread>

#include "operations_fixture.h"

namespace kopi::test {
namespace {

using Load = OperationsTest;

// One client's share of the traffic. It deletes what it stores, so the database stays one size.
class MixedClient {
 public:
  MixedClient(const Server& server, const std::vector<Grid>& stored, int seed)
      : client_(server.client()), stored_(stored), random_(seed), seed_(seed) {}

  void step() {
    const Grid copy = disguise(stored_[random_below(random_, std::ssize(stored_))], random_);
    const std::string collection = fmt::format("/v1/collections/c{}", seed_);
    const int choice = random_below(random_, 100);
    if (choice < 50) {
      const HttpResponse found =
          send({"POST", choice < 10 ? "/v1/search?near=1" : "/v1/search", grid_body(copy)}, 200);
      if (found.status == 200)
        EXPECT_THAT(found.body, testing::HasSubstr(R"("collection":"base")"));
    } else if (choice < 70) {
      const Json puzzle{{"grid", copy.text()}, {"author", std::to_string(seed_)}};
      const HttpResponse created = send({"POST", "/v1/puzzles", puzzle.dump()}, 201);
      if (created.status == 201) send({"DELETE", created.header("location")}, 204);
    } else if (choice < 72) {
      const std::string file = as_list({{copy, random_cells(random_, 24)}});
      if (send({"POST", collection + "/puzzles", file}, 201).status != 201) return;
      send({"GET", collection + "/export"}, 200);
      send({"DELETE", collection}, 204);
    } else if (choice < 76) {
      send({"POST", "/v1/check?near=true", copy.text()}, 200);
    } else {
      static constexpr const char* kReads[] = {
          "/v1/stats",       "/v1/puzzles?limit=10",     "/readyz",
          "/v1/collections", "/v1/puzzles/1/duplicates", "/metrics"};
      send({"GET", kReads[choice % std::size(kReads)]}, 200);
    }
  }

  int served = 0;
  int turned_away = 0;

 private:
  HttpResponse send(const HttpRequest& request, int status) {
    HttpResponse response = client_.send(request);
    EXPECT_TRUE(response.complete) << request.target;
    if (response.status == 503) {
      EXPECT_NE(response.header("retry-after"), "");
      ++turned_away;
    } else {
      EXPECT_EQ(response.status, status) << request.target << ' ' << response.body;
      ++served;
    }
    return response;
  }

  Client client_;
  const std::vector<Grid>& stored_;
  Random random_;
  int seed_;
};

TEST_F(Load, MixedReadsAndWritesGiveNoErrorBut503AndMemoryLevelsOff) {
  const int connections = size_from_environment("KOPI_TEST_CONNECTIONS", kSanitized ? 32 : 256);
  const std::chrono::milliseconds length(1000 * size_from_environment("KOPI_TEST_LOAD_SECONDS", 4));
  const std::vector<Grid> stored = new_grids(500);
  import("base", as_list(stored));

  std::atomic<bool> done = false;
  std::atomic<int> served = 0;
  std::atomic<int> turned_away = 0;
  std::vector<std::future<void>> clients(connections);
  for (int i = 0; i < connections; ++i) {
    clients[i] = std::async(std::launch::async, [&, i, &target = server()] {
      MixedClient client(target, stored, i);
      do {
        client.step();
      } while (!done);
      served += client.served;
      turned_away += client.turned_away;
    });
  }
  std::this_thread::sleep_for(length / 2);
  const std::uint64_t halfway = server().memory("VmRSS");
  std::this_thread::sleep_for(length / 2);
  const std::uint64_t at_end = server().memory("VmRSS");
  done = true;
  for (auto& client : clients) client.get();

  fmt::print("{} served, {} turned away; {} kB resident halfway, {} kB at the end\n", served.load(),
             turned_away.load(), halfway >> 10, at_end >> 10);
  EXPECT_GT(served, turned_away);
  // A short run ends while stacks and caches are still filling.
  const std::uint64_t slack = length < std::chrono::seconds(30) ? 64 << 20 : 8 << 20;
  if (!kSanitized) EXPECT_LT(at_end, halfway + slack);
  expect_healthy(database_.location());
}

TEST_F(Load, IdenticalPostsAtOnceStoreOneRecord) {
  constexpr int kClients = 24;
  start({{"--queue-timeout", "60"}});
  const HttpRequest requests[] = {{"POST", "/v1/puzzles", grid_body(new_grid())},
                                  {"POST", "/v1/collections/a/puzzles", as_list(new_grids(50))}};
  for (const HttpRequest& request : requests) {
    std::latch all_ready(kClients);
    std::vector<std::future<HttpResponse>> responses(kClients);
    for (auto& response : responses) {
      response = std::async(std::launch::async, [&, client = new_client()]() mutable {
        all_ready.arrive_and_wait();
        return client.send(request);
      });
    }
    std::map<int, int> statuses;
    std::set<std::string> locations;
    for (auto& future : responses) {
      const HttpResponse response = future.get();
      ++statuses[response.status];
      locations.insert(response.header("location"));
    }
    EXPECT_EQ(statuses, (std::map<int, int>{{200, kClients - 1}, {201, 1}}));
    EXPECT_EQ(locations.size(), 1);
  }
  EXPECT_EQ(stored_puzzles(), 51);
}

}  // namespace
}  // namespace kopi::test
