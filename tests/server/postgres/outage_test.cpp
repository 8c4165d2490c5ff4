#include <csignal>
#include <future>
#include <sstream>

#include "api_fixture.h"
#include "catalog/search/class_entries.h"
#include "core/support/stop_point.h"
#include "postgres_fixture.h"

namespace kopi::test {
namespace {

// A PostgreSQL server for one test, which may stop it without disturbing the others.
class OwnPostgres {
 public:
  OwnPostgres()
      : script_({{source_path("scripts/with-postgres"), "sh", "-c",
                  "echo $KOPI_TEST_POSTGRES $KOPI_TEST_POSTGRES_CTL; exec sleep 600"}}) {
    eventually([&] { return script_.out().ends_with('\n') || !script_.running(); });
    if (!(std::istringstream(script_.out()) >> url_ >> pg_ctl_)) {
      throw std::runtime_error(script_.err());
    }
  }

  ~OwnPostgres() {
    thaw();
    script_.signal(SIGTERM);
    while (script_.running()) usleep(10'000);
  }

  const std::string& url() const { return url_; }
  std::string password() const { return url_.substr(url_.find('@') - 32, 32); }

  void control(const std::string& action, const std::string& mode = "fast") const {
    ASSERT_EQ(run({{pg_ctl_, action, "--mode", mode}}).status, 0);
  }

  // As a hung machine: connections stay open, and nothing answers.
  void freeze() {
    std::istringstream ids(
        psql(url_,
             "SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1);"
             "SELECT pid FROM pg_stat_activity WHERE application_name = 'kopi'"));
    for (pid_t id = 0; ids >> id; frozen_.push_back(id)) kill(id, SIGSTOP);
  }

  void thaw() {
    for (const pid_t id : frozen_) kill(id, SIGCONT);
    frozen_.clear();
  }

 private:
  Process script_;
  std::string url_;
  std::string pg_ctl_;
  std::vector<pid_t> frozen_;
};

using PostgresOutage = Postgres;

TEST_F(PostgresOutage, TheServiceAnswers503AndRecoversWithEveryAcknowledgedWrite) {
  const OwnPostgres postgres;
  Server server(postgres.url());
  Client client = server.client();
  std::map<std::string, std::string> acknowledged;
  const auto post = [&] {
    const Grid grid = random_puzzle(random_);
    HttpResponse response = client.post("/v1/puzzles", grid_body(grid));
    if (response.status == 201) acknowledged[response.header("location")] = grid.text();
    return response;
  };
  ASSERT_EQ(post().status, 201);

  auto crashed = std::async(std::launch::async, [&] { postgres.control("stop", "immediate"); });
  while (crashed.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    EXPECT_THAT(post().status, testing::AnyOf(201, 503));
  }
  const HttpResponse refusal = post();
  EXPECT_THAT(refusal, IsProblem(503));
  EXPECT_EQ(client.get("/readyz").status, 503);
  EXPECT_EQ(client.get("/healthz").status, 200);

  postgres.control("start");
  EXPECT_EQ(post().status, 201);
  for (const auto& [location, grid] : acknowledged) {
    EXPECT_EQ(json_of(client.get(location))["grid"], grid);
  }
  EXPECT_EQ(run_kopi({"doctor", "--db", postgres.url()}).status, 0);
  const Finished stopped = server.stop();
  EXPECT_THAT(refusal.body + stopped.out + stopped.err,
              testing::Not(testing::HasSubstr(postgres.password())));
}

TEST_F(PostgresOutage, ARestartFailsOnlyTheWorkInHand) {
  const OwnPostgres postgres;
  store_ = open_store(add_class, {.database = postgres.url()});
  const std::vector<Grid> grids = some_puzzles(3);
  for (const char* mode : {"fast", "immediate"}) {
    const PuzzleId id = add(single(grids[0])).id;
    {
      auto snapshot = store_->read(Store::View::kSnapshot);
      snapshot->totals();
      std::array{reader(), reader()}.back()->totals();
      const auto writer = stage(file_batch("book"), grids);
      postgres.control("restart", mode);

      const auto is_lost = IsFailure(StoreError::Kind::kUnavailable, "was lost");
      EXPECT_THAT(failure_of([&] { snapshot->totals(); }), is_lost);
      EXPECT_THAT(failure_of([&] { writer->commit(3, {}); }), is_lost);
    }
    // Every pooled connection is dead.
    const auto latest = reader();
    EXPECT_EQ(latest->totals().puzzles, 1U);
    EXPECT_EQ(store_->read(Store::View::kSnapshot)->totals().puzzles, 1U);
    EXPECT_TRUE(store_->remove(id, {}, {}));
  }
  import(file_batch("book"), grids);
  expect_true_totals();
}

TEST_F(PostgresOutage, AnImportCanBeStoppedWhileTheServerTakesNothing) {
  struct Stopped {};
  OwnPostgres postgres;
  store_ = open_store(add_class, {.database = postgres.url()});
  auto writer = stage(file_batch("book"), some_puzzles(2));
  postgres.freeze();
  {
    const StopScope scope([] { throw Stopped(); });
    EXPECT_THROW(writer->commit(2, {}), Stopped);
  }
  writer.reset();
  postgres.thaw();
  EXPECT_TRUE(all_puzzles().empty());
}

TEST_F(PostgresOutage, CallsGiveUpOnAHungServer) {
  OwnPostgres postgres;
  store_ = open_store(add_class, {.database = postgres.url()});
  const Puzzle puzzle = add(single(random_puzzle(random_)));
  reader()->totals();
  const auto writer = stage(file_batch("book"), some_puzzles(2));
  postgres.freeze();

  const std::array<std::function<void()>, 4> calls{
      [&] { reader()->totals(); }, [&] { add(puzzle); }, [&] { writer->commit(2, {}); },
      [&] { store_->remove_batches("book", {}, progress_, {}); }};
  std::vector<std::future<std::pair<StoreError::Kind, std::string>>> failures(calls.size());
  for (std::size_t i = 0; i < calls.size(); ++i) {
    failures[i] = std::async(std::launch::async, failure_of, calls.at(i));
  }
  for (auto& failure : failures) {
    EXPECT_THAT(failure.get(), IsFailure(StoreError::Kind::kUnavailable, "does not answer"));
  }
  postgres.thaw();
  add(single(random_puzzle(random_)));
  EXPECT_EQ(all_puzzles().size(), 2U);
}

}  // namespace
}  // namespace kopi::test
