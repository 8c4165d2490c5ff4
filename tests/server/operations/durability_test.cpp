#include <sys/mount.h>
#include <sys/resource.h>

#include <filesystem>
#include <future>
#include <thread>

#include "operations_fixture.h"
#include "writer.h"

namespace kopi::test {
namespace {

class Durability : public OperationsTest {
 protected:
  // Writes until the disk is full, and expects that to cost nothing once `make_room` has run.
  void survive_a_full_disk(const std::string& database, const ServerSetup& setup,
                           const std::function<void(Server&)>& fill,
                           const std::function<void(Server&)>& make_room) {
    Server full(database, setup);
    Client client = full.client();
    const std::string first = as_list(new_grids(100));
    EXPECT_EQ(client.post("/v1/collections/first/puzzles", first).status, 201);
    fill(full);

    // The first file cannot even be received, and the second fits only until it is indexed.
    const std::string target = "/v1/collections/second/puzzles";
    const std::string second = as_list(new_grids(6000));
    EXPECT_THAT(client.post(target, std::string(4 << 20, '\n')), IsProblem(507));
    EXPECT_THAT(client.post(target, second), IsProblem(507));
    int singles = -1;
    HttpResponse last;
    do {
      last = client.post("/v1/puzzles", grid_body(new_grid()));
    } while (++singles < 5000 && last.status == 201);
    EXPECT_THAT(last, IsProblem(507));
    EXPECT_EQ(json_of(client.get("/v1/stats"))["puzzles"], 100 + singles);
    EXPECT_EQ(client.get("/v1/collections/first/export?format=list").body, first);

    make_room(full);
    EXPECT_EQ(client.post("/v1/puzzles", grid_body(new_grid())).status, 201);
    EXPECT_EQ(json_of(client.post(target, second), 201)["stored"], 6000);
    EXPECT_EQ(json_of(client.get("/v1/stats"))["puzzles"], 6101 + singles);
    EXPECT_EQ(full.stop().status, 0);
    expect_healthy(database);
  }

  // Two writers of single puzzles and two of collections, each on a thread until it gets no answer.
  std::vector<std::future<void>> write_in_background(const Server& target) {
    std::vector<std::future<void>> running;
    for (Writer& writer : writers_) {
      running.push_back(std::async(std::launch::async, [&writer, url = target.url()] {
        Client client(url);
        while (writer.write(client)) {
        }
      }));
    }
    return running;
  }

  Writer writers_[4] = {{Writer::Unit::kPuzzle, 1},
                        {Writer::Unit::kPuzzle, 2},
                        {Writer::Unit::kCollection, 3},
                        {Writer::Unit::kCollection, 4}};
};

TEST_F(Durability, KillingTheServerLosesNoAcknowledgedWriteAndShowsNoPartOfAnImport) {
  const int rounds = size_from_environment("KOPI_TEST_KILL_ROUNDS", 4);
  for (int round = 0; round <= rounds && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Server victim(database_.location());
    Client client = victim.client();
    std::size_t puzzles = 0;
    for (Writer& writer : writers_) puzzles += writer.verify(client);
    EXPECT_EQ(json_of(client.get("/v1/stats"))["puzzles"], puzzles);
    expect_healthy(database_.location());
    if (round == rounds) break;

    // Each round waits for one writer in turn, so that a slow machine still tests all of them.
    const Writer& awaited = writers_[round % std::size(writers_)];
    const int before = awaited.acknowledged();
    const auto running = write_in_background(victim);
    EXPECT_TRUE(eventually([&] { return awaited.acknowledged() > before; }));
    std::this_thread::sleep_for(std::chrono::microseconds(random_below(random_, 150'000)));
    victim.kill();
  }
}

TEST_F(Durability, KillingTheServerDeepInALargeImportLeavesNoneOfIt) {
  if (!database_.is_file()) GTEST_SKIP() << "the database is not a file";
  const std::string file = as_list(new_grids(kSanitized ? 60'000 : 400'000));
  Server victim(database_.location());
  RawClient uploader(victim.port());
  uploader.send(raw_post("/v1/collections/a/puzzles", file, file.size()));
  ASSERT_TRUE(eventually(
      [&] { return std::filesystem::file_size(database_.location() + "-wal") > 2 << 20; }));
  EXPECT_EQ(json_of(victim.client().get("/v1/stats"))["puzzles"], 0);
  victim.kill();

  EXPECT_EQ(stored_puzzles(), 0);
  EXPECT_THAT(api().get("/v1/collections/a"), IsProblem(404));
  EXPECT_EQ(json_of(api().post("/v1/check?near=true", file.substr(0, 8200)))["findings"].size(), 0);
  expect_healthy(database_.location());
}

TEST_F(Durability, AFullFileSystemGives507AndLosesNothing) {
  const TempDirectory disk;
  const auto mount_with = [&](unsigned long flags, const char* options) {
    return mount("tmpfs", disk.path().c_str(), "tmpfs", flags, options);
  };
  if (mount_with(0, "size=3m") != 0) GTEST_SKIP() << "mounting a tmpfs is not allowed here";
  const std::shared_ptr<void> unmount(nullptr,
                                      [&](void*) { umount2(disk.path().c_str(), MNT_DETACH); });
  survive_a_full_disk(
      disk.file("kopi.db"), {.launcher = {"env", "TMPDIR=" + disk.path().string()}}, [](Server&) {},
      [&](Server&) { ASSERT_EQ(mount_with(MS_REMOUNT, "size=200m"), 0); });
}

TEST_F(Durability, AFileSizeLimitGives507AndLosesNothing) {
  const auto limit_files = [](rlim_t bytes) {
    return [bytes](Server& limited) {
      const rlimit limit{bytes, RLIM_INFINITY};
      ASSERT_EQ(prlimit(limited.process().id(), RLIMIT_FSIZE, &limit, nullptr), 0);
    };
  };
  const TempDirectory disk;
  survive_a_full_disk(disk.file("kopi.db"), {}, limit_files(1 << 20), limit_files(RLIM_INFINITY));
}

TEST_F(Durability, ABackupTakenUnderWriteLoadRestoresWhole) {
  if (!database_.is_file()) GTEST_SKIP() << "the database is not a file";
  store_large_collection();
  const std::string large = api().get("/v1/collections/large/export").body;
  const TempDirectory backups;
  {
    const auto running = write_in_background(server());
    EXPECT_TRUE(eventually([&] { return writers_[3].acknowledged() > 0; }));
    const Finished backup =
        run_kopi({"backup", backups.file("copy.db"), "--db", database_.location()});
    EXPECT_EQ(backup.status, 0) << backup.err;
    stop();
  }
  expect_healthy(backups.file("copy.db"));
  const Server restored(backups.file("copy.db"));
  Client client = restored.client();
  EXPECT_TRUE(client.get("/v1/collections/large/export").body == large);
  const Json collections = json_of(client.get("/v1/collections"))["collections"];
  for (const Json& collection : collections) {
    const std::string list =
        client.get("/v1/collections/" + collection.value("name", "") + "/export?format=list").body;
    EXPECT_EQ(collection["puzzles"], list.size() / (kCells + 1));
  }
  EXPECT_EQ(client.post("/v1/puzzles", grid_body(new_grid())).status, 201);
}

}  // namespace
}  // namespace kopi::test
