#include <future>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "postgres_fixture.h"
#include "store/postgres/locks.h"
#include "store/postgres/single_write.h"

namespace kopi::test {
namespace {

using postgres::Connection;
using ::testing::IsEmpty;

class PostgresWriters : public Postgres {
 protected:
  // Runs `overtake` after `bulk` has counted its classes, and before it commits.
  void interleave(const std::function<void()>& bulk,
                  const std::function<void(Connection&)>& overtake) {
    std::future<void> finished;
    Connection connection(url(), Connection::Use::kRequests);
    // The write lock, held through the commits of the single writes.
    connection.run("SELECT pg_advisory_lock($1::int, 2)", postgres::Values(postgres::kLockSpace));
    finished = std::async(std::launch::async, bulk);
    ASSERT_TRUE(sessions_reach(1, "wait_event = 'advisory'"));
    overtake(connection);
    connection.run_script("SELECT pg_advisory_unlock_all()");
    finished.get();
  }

  PuzzleId add_on(Connection& connection, const Puzzle& puzzle) {
    return postgres::add_puzzle(connection, puzzle, entries_of(puzzle), {}).puzzle.id;
  }

  static void remove_on(Connection& connection, PuzzleId id) {
    postgres::remove_puzzle(connection, add_class, id, {}, {});
  }

  void expect_healthy() {
    expect_true_totals();
    EXPECT_THAT(Catalog({.database = url()}).diagnose(progress_).faults, IsEmpty());
  }
};

TEST_F(PostgresWriters, AnImportCountsTheWritesThatOvertakeIt) {
  const std::vector<Grid> grids = some_puzzles(8);
  const PuzzleId only_copy = add(single(grids[0])).id;
  const PuzzleId one_of_two = add(single(grids[1])).id;
  add(single(grids[1]));
  const auto writer = stage(file_batch("book"), {grids.begin(), grids.end() - 1});
  interleave([&] { writer->commit(7, {}); },
             [&](Connection& connection) {
               remove_on(connection, only_copy);
               remove_on(connection, one_of_two);
               for (const int i : {2, 2, 3, 4, 7}) add_on(connection, single(grids[i]));
               remove_on(connection, add_on(connection, single(grids[5])));
             });
  EXPECT_EQ(reader()->totals().classes, 8U);
  expect_healthy();
}

TEST_F(PostgresWriters, ADeletionCountsTheWritesThatOvertakeIt) {
  const std::vector<Grid> grids = some_puzzles(8);
  import(file_batch("book"), {grids.begin(), grids.begin() + 5});
  import(file_batch("book", "small file"), {grids[5]});
  const std::vector<Puzzle> book = all_puzzles();
  const PuzzleId outside = add(single(grids[0])).id;
  interleave([&] { store_->remove_batches("book", {}, progress_, {}); },
             [&](Connection& connection) {
               for (const PuzzleId id : {outside, book[1].id, book[5].id}) {
                 remove_on(connection, id);
               }
               add_on(connection, single(grids[2]));
               for (const int i : {3, 6, 7}) add_on(connection, single(grids[i], "book"));
             });
  EXPECT_EQ(reader()->totals().classes, 1U);
  expect_healthy();
}

TEST_F(PostgresWriters, SingleWritesNeitherWaitForAnImportNorTakeItsNearEntries) {
  const std::vector<Grid> grids = some_puzzles(2);
  const PuzzleId earlier = add(single(grids[0])).id;
  int steps = 0;
  progress_ = Progress([&](const Progress::Step&) {
    if (steps++ == 1) store_->remove(earlier, {}, {});
    store_->remove(add(single(grids[1], "book")).id, {}, {});
  });
  import(file_batch("book"), grids);
  progress_ = {};
  EXPECT_GT(steps, 3);
  EXPECT_EQ(all_puzzles().size(), 2U);
  expect_healthy();
}

TEST_F(PostgresWriters, TheSameFileTwiceAtOnceIsStoredOnce) {
  const std::vector<Grid> grids = some_puzzles(5);
  const auto first = stage(file_batch("book"), grids);
  const auto second = stage(file_batch("book"), grids);
  auto other = std::async(std::launch::async, [&] { return second->commit(5, {}); });
  const bool stored = first->commit(5, {});
  EXPECT_NE(stored, other.get());
  EXPECT_EQ(all_puzzles().size(), 5U);
  expect_healthy();
}

TEST_F(PostgresWriters, ListsACollectionWhoseBatchesInterleave) {
  for (int file = 0; file < 4; ++file) {
    add(single(random_puzzle(random_), "book"));
    import(file_batch(file == 2 ? "other" : "book", std::to_string(file)), some_puzzles(file + 2));
  }
  std::vector<Puzzle> book = all_puzzles();
  std::erase_if(book, [](const Puzzle& puzzle) { return puzzle.collection != "book"; });
  for (std::size_t start = 1; start < book.size(); ++start) {
    for (const std::size_t limit : {1, 3, 7}) {
      EXPECT_EQ(
          reader()->list({.collection = "book"}, book[start - 1].id, limit),
          std::vector(book.begin() + start, book.begin() + std::min(book.size(), start + limit)));
    }
  }
}

TEST_F(PostgresWriters, ImportingAndDeletingLeavesNoSpareRows) {
  const std::vector<Grid> grids = some_puzzles(3);
  const std::string rows =
      "SELECT count(*) FROM id_runs UNION ALL "
      "SELECT count(*) FROM puzzles UNION ALL SELECT count(*) FROM edit_keys "
      "UNION ALL SELECT count(*) FROM solution_keys UNION ALL SELECT count(*) FROM removed_batches";
  add(single(grids[0]));
  const std::string before = sql(rows);
  import(file_batch("book"), grids);
  EXPECT_EQ(entries_stored(grids[0], kNearIndexes),
            entries_of(record_of(grids[0]))[IndexTable::kEdits].size() + 1);
  store_->remove_batches("book", {}, progress_, {});
  EXPECT_EQ(sql(rows), before);

  // This time the sweep is cut off, and left to the next start.
  import(file_batch("book"), grids);
  store_->remove_batches("book", {}, Progress([&](const Progress::Step& step) {
                           if (step.phase != "clearing away") return;
                           sql("SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity "
                               "WHERE datname = current_database() AND query LIKE '%; COMMIT'");
                         }),
                         {});
  EXPECT_NE(sql(rows), before);
  expect_true_totals();
  open_store(add_class, {.database = url()});
  expect_healthy();
  EXPECT_EQ(sql(rows), before);
}

TEST_F(PostgresWriters, ASmallDeletionBesideALargeIndexLeavesNoSpareRows) {
  const std::vector<Grid> grids = some_puzzles(120);
  import(file_batch("large"), {grids.begin() + 1, grids.end()});
  const std::string rows =
      "SELECT count(*) FROM edit_keys UNION ALL SELECT count(*) FROM "
      "solution_keys UNION ALL SELECT count(*) FROM part_keys";
  const std::string before = sql(rows);
  import(file_batch("small"), {grids[0], grids[1]});
  store_->remove_batches("small", {}, progress_, {});
  EXPECT_EQ(sql(rows), before);
}

TEST_F(PostgresWriters, APuzzleThatReturnsDuringASweepKeepsItsEntries) {
  const Grid grid = random_puzzle(random_);
  import(file_batch("book"), {grid});
  std::future<bool> removed;
  Connection blocker(url(), Connection::Use::kRequests);
  blocker.run_script("BEGIN; SELECT FROM part_keys FOR UPDATE");
  removed = std::async(std::launch::async,
                       [&] { return store_->remove_batches("book", {}, progress_, {}); });
  ASSERT_TRUE(sessions_reach(1, "wait_event = 'transactionid'"));
  store_->remove(add(single(grid)).id, {}, {});
  add(single(grid));
  blocker.run_script("COMMIT");
  EXPECT_TRUE(removed.get());
  expect_healthy();
}

TEST_F(PostgresWriters, CountsStayExactWhileManyServersDoEverythingAtOnce) {
  std::vector<Puzzle> pool;
  for (const Grid& grid : some_puzzles(30)) pool.push_back(record_of(grid));
  const auto work = [&](int seed) {
    Random random(seed);
    const std::unique_ptr<Store> store = open_store(add_class, {.database = url()});
    for (int step = 0; step < 60; ++step) {
      const std::string name = "c" + std::to_string(random_below(random, 3));
      Puzzle puzzle = pool[random_below(random, 30)];
      const int choice = random_below(random, 10);
      if (choice == 0) {
        store->remove_batches(name, {}, progress_, {});
      } else if (choice == 1) {
        const auto writer = store->begin_import(file_batch(name, std::to_string(step)), progress_);
        if (!writer) continue;
        const auto puzzles = std::span(pool).subspan(random_below(random, 22), 8);
        writer->write(puzzles);
        for (const Puzzle& one : puzzles) writer->index(entries_of(one));
        writer->commit(8, {});
      } else if (choice < 6) {
        puzzle.collection = name;
        puzzle.request = sha256(name + puzzle.grid.text());
        store->add(puzzle, entries_of(puzzle), {});
      } else {
        const auto some = store->read(Store::View::kLatest)->list({.hash = puzzle.hash}, 0, 2);
        for (const Puzzle& one : some) store->remove(one.id, {}, {});
      }
    }
  };
  std::vector<std::future<void>> servers(5);
  for (int i = 0; i < 5; ++i) servers[i] = std::async(std::launch::async, work, i);
  for (auto& server : servers) server.get();
  expect_healthy();
}

}  // namespace
}  // namespace kopi::test
