// Kills the server at moments spread over an update, a replacement and a taking back.
#include <fmt/format.h>

#include <chrono>
#include <future>
#include <map>

#include "core/text/text.h"
#include "operations_fixture.h"

namespace kopi::test {
namespace {

class KillingTheServer : public OperationsTest {
 protected:
  using Titles = std::map<std::string, std::string>;  // By grid.

  static constexpr int kRows = 600;

  static std::string ledger_of(const Titles& titles) {
    std::string ledger = "puzzle,title\n";
    for (const auto& [grid, title] : titles) ledger += fmt::format("{},{}\n", grid, title);
    return ledger;
  }

  static Titles stored(Client& client) {
    Titles titles;
    const std::string lines = client.get("/v1/collections/a/export").body;
    for (const std::string_view line : split_words(lines, "\n")) {
      const Json record = Json::parse(line);
      titles[record["grid"]] = record["title"];
    }
    return titles;
  }

  // Every second one of `titles` with a new title, and as many new grids.
  Titles revised(const Titles& titles) {
    const std::string title = fmt::format("edition{}", ++edition_);
    Titles file;
    int seen = 0;
    for (const auto& old : titles) {
      if (++seen % 2 == 0 && std::ssize(file) < kRows / 2) file[old.first] = title;
    }
    while (std::ssize(file) < kRows) file[random_cells(random_, 24).text()] = title;
    return file;
  }

  // plan(client, titles) gives a request, and changes the titles as that would. The first round is
  // not cut short, and tells how long one takes.
  void expect_all_or_nothing(const std::function<HttpRequest(Client&, Titles&)>& plan) {
    using Clock = std::chrono::steady_clock;
    const int rounds = size_from_environment("KOPI_TEST_KILL_ROUNDS", 4);
    import("a", ledger_of(revised({})), "?index=near");
    stop();
    Clock::duration whole{};
    for (int round = 0; round <= rounds && !HasFailure(); ++round) {
      SCOPED_TRACE(round);
      Server victim(database_.location());
      Client client = victim.client();
      Titles after = stored(client);
      const HttpRequest request = plan(client, after);
      const Titles before = stored(client);
      const Clock::time_point began = Clock::now();
      auto answer = std::async(std::launch::async, [&] { return client.send(request).status; });
      answer.wait_for(round == 0 ? std::chrono::minutes(1) : whole * round / (rounds + 1));
      if (round == 0) whole = Clock::now() - began;
      victim.kill();
      const int status = answer.get();
      ASSERT_TRUE(status / 100 == 2 || (status == 0 && round > 0)) << status;

      const Server restarted(database_.location());
      Client reader = restarted.client();
      const Titles found = stored(reader);
      EXPECT_TRUE(found == after || (status == 0 && found == before));
      EXPECT_EQ(json_of(reader.get("/v1/stats"))["puzzles"], found.size());
      expect_healthy(database_.location());
    }
  }

  int edition_ = 0;
};

TEST_F(KillingTheServer, LeavesAnUpdateWholeOrAbsent) {
  expect_all_or_nothing([&](Client&, Titles& titles) -> HttpRequest {
    const Titles file = revised(titles);
    for (const auto& [grid, title] : file) titles[grid] = title;
    return {"POST", "/v1/collections/a/puzzles?mode=update&index=exact", ledger_of(file)};
  });
}

TEST_F(KillingTheServer, LeavesAReplacementWholeOrAbsent) {
  expect_all_or_nothing([&](Client&, Titles& titles) -> HttpRequest {
    titles = revised(titles);
    return {"POST", "/v1/collections/a/puzzles?mode=replace&index=near", ledger_of(titles)};
  });
}

TEST_F(KillingTheServer, LeavesATakingBackWholeOrAbsent) {
  expect_all_or_nothing([&](Client& client, Titles&) -> HttpRequest {
    const Json imported =
        json_of(client.post("/v1/collections/a/puzzles?index=near", ledger_of(revised({}))), 201);
    return {"DELETE", "/v1/collections/a/imports/" + imported["id"].dump()};
  });
}

}  // namespace
}  // namespace kopi::test
