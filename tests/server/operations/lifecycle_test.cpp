#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>

#include "operations_fixture.h"

namespace kopi::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::vector<std::string> kAsProcess1{"unshare", "--pid", "--kill-child"};

class Lifecycle : public OperationsTest {
 protected:
  // The message of a server that must refuse to start.
  static std::string refusal(const std::string& database, const ServerSetup& setup = {}) {
    Process process(serve_command(database, setup));
    eventually([&] { return !process.running() || !process.out().empty(); });
    process.signal(SIGKILL);
    EXPECT_EQ(process.wait().status, 2);
    return process.err();
  }

  static bool can_be_process_1() {
    return !kSanitized && run({{"unshare", "--pid", "--fork", "true"}}).status == 0;
  }

  static pid_t child_of(Process& parent) {
    const std::string id = std::to_string(parent.id());
    return std::stoi(read_file("/proc/" + id + "/task/" + id + "/children"));
  }

  // An upload that never comes keeps the server from finishing at the first.
  static void end_with_two_signals(Server& target, pid_t id) {
    RawClient upload(target.port());
    upload.send(raw_post("/v1/check", "", 100));
    kill(id, SIGTERM);
    ASSERT_TRUE(eventually([&] { return refuses_connections(target); }));
    EXPECT_TRUE(target.process().running());
    kill(id, SIGTERM);
    ASSERT_TRUE(eventually([&] { return !target.process().running(); }));
    EXPECT_EQ(target.process().wait().status, 128 + SIGTERM);
  }

  static bool refuses_connections(const Server& target) {
    try {
      const RawClient client(target.port());
      return false;
    } catch (const std::system_error&) {
      return true;
    }
  }
};

TEST_F(Lifecycle, SigtermFinishesTheRequestsInHandAndIgnoresIdleConnections) {
  store_large_collection();
  start_without_spool({"--idle-timeout", "3600", "--shutdown-timeout", "3600"});
  const std::string file = as_list(new_grids(2));
  const auto idle = silent_clients(20, raw_get("/healthz"));
  const auto mute = silent_clients(20);
  const auto upload = silent_clients(1, raw_post("/v1/collections/late/puzzles", "", file.size()));
  const auto download = stalled_download();

  server().process().signal(SIGTERM);
  ASSERT_TRUE(eventually([&] { return refuses_connections(server()); }));
  upload[0]->send(file);
  EXPECT_THAT(upload[0]->read_all(), HasSubstr("HTTP/1.1 201"));
  EXPECT_THAT(download->read_all(), EndsWith(std::string(kLastChunk)));
  ASSERT_TRUE(eventually([&] { return !server().process().running(); }));
  start();
  EXPECT_EQ(json_of(api().get("/v1/collections/late"))["puzzles"], 2);
}

TEST_F(Lifecycle, SigtermAnswersARequestThatIsAboutToArrive) {
  // A stalled machine may let the moment pass, but not every time.
  std::string answer;
  for (int attempt = 0; attempt < 10 && answer.empty(); ++attempt) {
    start();
    RawClient busy(server().port());
    busy.send(raw_get("/healthz"));
    busy.read_through("}\n");
    server().process().signal(SIGTERM);
    ASSERT_TRUE(eventually([&] { return refuses_connections(server()); }));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    busy.send(raw_get("/healthz"));
    answer = busy.read_all();
    ASSERT_TRUE(eventually([&] { return !server().process().running(); }));
  }
  EXPECT_THAT(answer, testing::AllOf(HasSubstr("HTTP/1.1 200"), HasSubstr("Connection: close")));
}

TEST_F(Lifecycle, SigtermServesTheQueuedClientsWithinTheLimit) {
  start({{"--max-connections", "4", "--max-heavy", "1"}});
  // Stopped, it finds them all queued and the signal waiting.
  server().process().signal(SIGSTOP);
  auto queued = silent_clients(100, raw_get("/healthz"));
  server().process().signal(SIGTERM);
  server().process().signal(SIGCONT);
  int most_threads = 0;
  for (auto& client : queued) {
    EXPECT_THAT(client->read_through("}\n"), HasSubstr("HTTP/1.1 200"));
    most_threads = std::max(most_threads, server_threads());
    client.reset();
  }
  EXPECT_LT(most_threads, 32 + std::thread::hardware_concurrency());
  ASSERT_TRUE(eventually([&] { return !server().process().running(); }));
}

TEST_F(Lifecycle, TooFewThreadsAreRefusedAtTheStart) {
  if (!can_limit_threads()) GTEST_SKIP() << "it needs root and no sanitizer";
  for (const int threads : {1, 2}) {
    EXPECT_THAT(refusal(database_.location(), {{}, {}, with_threads(threads)}),
                HasSubstr("threads"));
  }
}

TEST_F(Lifecycle, ShutdownWaitsOnlySoLong) {
  store_large_collection();
  start_without_spool({"--client-timeout", "3600", "--shutdown-timeout", "0.1"});
  const auto download = stalled_download();
  server().process().signal(SIGINT);
  ASSERT_TRUE(eventually([&] { return !server().process().running(); }));
  EXPECT_THAT(download->read_all(), testing::Not(EndsWith(std::string(kLastChunk))));
}

TEST_F(Lifecycle, ASecondSigtermEndsItAtOnce) {
  Server stopping(database_.location(), {{"--client-timeout", "3600"}});
  end_with_two_signals(stopping, stopping.process().id());
}

TEST_F(Lifecycle, AsProcess1ASecondSigtermEndsItAndTheFirstEndsACommand) {
  if (!can_be_process_1()) GTEST_SKIP() << "it needs a process namespace and no sanitizer";
  Server stopping(database_.location(), {{"--client-timeout", "3600"}, {}, kAsProcess1});
  end_with_two_signals(stopping, child_of(stopping.process()));

  // Opening the pipe to write returns once the command is reading it.
  const TempDirectory directory;
  const std::string pipe = directory.file("input");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  Command canon{kAsProcess1};
  canon.arguments.insert(canon.arguments.end(), {kopi_program(), "canon", pipe});
  Process reading(canon);
  const std::ofstream writer(pipe);
  kill(child_of(reading), SIGTERM);
  ASSERT_TRUE(eventually([&] { return !reading.running(); }));
  EXPECT_EQ(reading.wait().status, 128 + SIGTERM);
}

TEST_F(Lifecycle, APortInUseIsNamedAndIsFreeAgainAtOnceAfterAStop) {
  const std::string port = std::to_string(server().port());
  const TempDirectory directory;
  EXPECT_THAT(refusal(directory.file("second.db"), {{"--port", port}}),
              HasSubstr("127.0.0.1:" + port + ": the port is already in use"));
  EXPECT_FALSE(std::filesystem::exists(directory.file("second.db")));
  const auto connected = silent_clients(1, raw_get("/healthz"));
  start({{"--port", port}});
  EXPECT_EQ(api().get("/healthz").status, 200);
}

TEST_F(Lifecycle, UnsafeOrMistakenSettingsAreRefused) {
  const TempDirectory files;
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"KOPI_HOST=0.0.0.0"}, "--no-auth"},
      {{"KOPI_HOST=0.0.0.0", "KOPI_NO_AUTH=false", "KOPI_TOKEN="}, "--no-auth"},
      {{"KOPI_TOKEN=with space"}, "no space"},
      {{"KOPI_TOKEN=same", "KOPI_READ_TOKEN=same"}, "must differ"},
      {{"KOPI_TOKEN_FILE=" + files.file("missing")}, "missing"},
      {{"KOPI_TOKEN_FILE=" + files.write("blank", "\n")}, "does not hold a token"},
      {{"KOPI_TOKEN=a", "KOPI_TOKEN_FILE=" + files.write("token", "b")}, "both"},
      {{"KOPI_PORT=65536"}, "KOPI_PORT"},
      {{"KOPI_MAX_UPLOAD=1.5 gigs"}, "KOPI_MAX_UPLOAD"},
      {{"KOPI_MAX_JSON=0"}, "KOPI_MAX_JSON"},
      {{"KOPI_MAX_TEXT=-1"}, "KOPI_MAX_TEXT"},
      {{"KOPI_WORK_TIMEOUT=soon"}, "KOPI_WORK_TIMEOUT"},
      {{"KOPI_LOG_FORMAT=xml"}, "KOPI_LOG_FORMAT"},
      {{"KOPI_MAX_HEAVY=16"}, "--db-connections"},
  };
  for (const auto& [environment, cause] : cases) {
    EXPECT_THAT(refusal(database_.location(), {.environment = environment}), HasSubstr(cause));
  }
}

TEST_F(Lifecycle, ADamagedOrReadOnlyDatabaseGetsAClearMessage) {
  if (!database_.is_file()) GTEST_SKIP() << "the database is not a file";
  import("a", as_list(new_grids(100)));
  stop();
  const TempDirectory files;
  const std::string whole = read_file(database_.location());
  EXPECT_THAT(refusal(files.write("cut.db", whole.substr(0, whole.size() / 2))),
              HasSubstr("damaged"));
  EXPECT_THAT(refusal(files.write("notes.db", std::string(5000, 'x'))), HasSubstr("notes.db"));

  const std::string locked = files.write("locked.db", whole);
  std::filesystem::permissions(locked, std::filesystem::perms::owner_read);
  ServerSetup setup;
  // Root may write anything until it gives up that right.
  if (geteuid() == 0) setup.launcher = {"setpriv", "--bounding-set=-dac_override"};
  EXPECT_THAT(refusal(locked, setup), HasSubstr("read-only"));
}

TEST_F(Lifecycle, HealthTellsWhetherTheServerIsReady) {
  start({.environment = {"KOPI_TOKEN=secret"}});
  const Command health{{kopi_program(), "health"},
                       "",
                       {"KOPI_HOST=0.0.0.0", "KOPI_PORT=" + std::to_string(server().port())}};
  EXPECT_EQ(run(health).status, 0);
  stop();
  const Finished down = run(health);
  EXPECT_EQ(down.status, 2);
  EXPECT_THAT(down.err, HasSubstr("cannot reach"));
}

}  // namespace
}  // namespace kopi::test
