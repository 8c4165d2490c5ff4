#include <future>
#include <sstream>
#include <thread>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "postgres_fixture.h"
#include "store/postgres/connection.h"

namespace kopi::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using enum StoreError::Kind;

// Without the lines that pg_dump makes different each time.
std::string dump_of(const std::string& url, const std::string& option = "--no-owner") {
  const Finished dumped = run({{"pg_dump", option, url}});
  EXPECT_EQ(dumped.status, 0) << dumped.err;
  std::istringstream lines(dumped.out);
  std::string dump;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('\\')) dump += line + '\n';
  }
  return dump;
}

PostgresDatabase empty_database(const std::string& options = "") {
  return PostgresDatabase(postgres_server().value_or(""), options);
}

void expect_refused_untouched(const StoreOptions& options, const std::string& words) {
  const std::string before = dump_of(options.database);
  EXPECT_THAT(failure_of([&] { open_store(add_class, options); }), IsFailure(kRefused, words));
  EXPECT_EQ(dump_of(options.database), before);
}

TEST_F(Postgres, TheSchemaFileIsWhatTheMigrationsMake) {
  const PostgresDatabase described = empty_database();
  psql(described.url(), read_file(source_path("schema/postgres.sql")));
  EXPECT_EQ(dump_of(described.url(), "--schema-only"), dump_of(url(), "--schema-only"))
      << "the head of schema/postgres.sql says how to renew it";
}

TEST_F(Postgres, RefusesAnotherProgramsDatabase) {
  const PostgresDatabase other = empty_database();
  expect_refused_untouched({.database = other.url(), .create = false}, "an empty database");
  psql(other.url(), "CREATE SCHEMA shop; CREATE TABLE shop.orders (id int)");
  expect_refused_untouched({.database = other.url()}, "not a kopi database");
}

TEST_F(Postgres, SharesADatabaseWhenGivenASchemaOfItsOwn) {
  const PostgresDatabase other = empty_database();
  psql(other.url(), "CREATE TABLE puzzles (id int); CREATE SCHEMA kopi");
  store_ = open_store(add_class, {.database = other.url() + "?options=-csearch_path%3Dkopi"});
  add(single(random_puzzle(random_)));
  import(file_batch("book"), some_puzzles(2));
  EXPECT_EQ(psql(other.url(), "SELECT count(*) FROM kopi.puzzles"), "3");
}

TEST_F(Postgres, RefusesAnotherEncoding) {
  const PostgresDatabase latin = empty_database("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'");
  expect_refused_untouched({.database = latin.url()}, "not UTF8");
}

TEST_F(Postgres, RefusesANewerOrReadOnlyDatabase) {
  expect_refused_untouched({.database = url() + "?options=-cdefault_transaction_read_only%3Don"},
                           "read-only");
  sql("UPDATE kopi_schema SET version = version + 1");
  expect_refused_untouched({.database = url()}, "newer version");
}

TEST_F(Postgres, ServersThatStartTogetherMigrateOnce) {
  const PostgresDatabase fresh = empty_database();
  std::vector<std::future<void>> starts(6);
  for (auto& start : starts) {
    start =
        std::async(std::launch::async, [&] { open_store(add_class, {.database = fresh.url()}); });
  }
  for (auto& start : starts) start.get();
  EXPECT_EQ(dump_of(fresh.url()), dump_of(url()));
}

TEST_F(Postgres, OverridesDefaultsThatWouldLoseWritesOrCounts) {
  const auto setting = [&](const std::string& name, const std::string& preset) {
    postgres::Connection connection(url() + "?options=-c" + name + "%3D" + preset,
                                    postgres::Connection::Use::kRequests);
    return connection.run("SHOW " + name).only().string(0);
  };
  EXPECT_EQ(setting("synchronous_commit", "off"), "on");
  EXPECT_EQ(setting("synchronous_commit", "remote_apply"), "remote_apply");
  EXPECT_EQ(setting("default_transaction_isolation", "serializable"), "read committed");
}

// Only PostgreSQL 17 and later have the last of these.
TEST_F(Postgres, AnImportOutlastsTheDatabasesOwnTimeOuts) {
  std::string options = "?options=";
  for (const std::string name : {"statement_timeout", "idle_session_timeout",
                                 "idle_in_transaction_session_timeout", "transaction_timeout"}) {
    if (sql("SELECT count(*) FROM pg_settings WHERE name = '" + name + "'") == "0") continue;
    options += "-c" + name + "%3D500%20";
  }
  store_ = open_store(add_class, {.database = url() + options});
  const auto writer = stage(file_batch("book"), some_puzzles(2));
  std::this_thread::sleep_for(std::chrono::milliseconds(800));
  EXPECT_TRUE(writer->commit(2, {}));
  EXPECT_EQ(all_puzzles().size(), 2U);
}

TEST_F(Postgres, KeepsTheServersMessagesOutOfErrors) {
  sql("ALTER TABLE puzzles ADD CHECK (title <> 'unpublished')");
  Puzzle puzzle = single(random_puzzle(random_));
  puzzle.about.title = "unpublished";
  const auto failure = failure_of([&] { add(puzzle); });
  EXPECT_THAT(failure, IsFailure(kFailed, "SQLSTATE 23514"));
  EXPECT_THAT(failure.second, Not(HasSubstr("unpublished")));
  add(single(*puzzle.grid.classic()));
  expect_true_totals();
}

TEST_F(Postgres, ReportsAFullDiskAndGoesOnAfterIt) {
  sql("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
      "CREATE TRIGGER no_room BEFORE INSERT ON puzzles FOR EACH ROW EXECUTE FUNCTION no_room()");
  const std::vector<Grid> grids = some_puzzles(3);
  EXPECT_THAT(failure_of([&] { add(single(grids[0])); }), IsFailure(kFull, "disk is full"));
  EXPECT_THAT(failure_of([&] { stage(file_batch("book"), grids)->commit(3, {}); }),
              IsFailure(kFull, "disk is full"));
  sql("DROP TRIGGER no_room ON puzzles");
  import(file_batch("book"), grids);
  expect_true_totals();
}

TEST_F(Postgres, InspectFindsEachFault) {
  import(file_batch("book"), some_puzzles(3));
  EXPECT_THAT(store_->inspect(), IsEmpty());
  for (const auto& [damage, fault] : std::vector<std::pair<std::string, std::string>>{
           {"UPDATE totals SET classes = 2", "the count of classes is wrong"},
           {"UPDATE totals SET puzzles = 2", "the count of puzzles is wrong"},
           {"UPDATE batches SET added = 2", "an import has more puzzles than it added"},
           {"UPDATE batches SET puzzles = 4", "a collection's count differs from its puzzles"},
           {"UPDATE puzzles SET title = 'A'", "the index of words is not up to date"},
           {"DELETE FROM id_runs", "a collection's list leaves out some of its puzzles"},
           {"UPDATE puzzles SET key = 0", "a puzzle's key is not that of its hash"},
           {"SELECT setval('puzzles_id_seq', 2)", "an id could be given out twice"},
           {"DELETE FROM batches", "a puzzle belongs to no batch"},
           {"DELETE FROM totals", "the totals are not one row"}}) {
    EXPECT_THAT(store_->inspect(), Not(Contains(fault)));
    sql(damage);
    EXPECT_THAT(store_->inspect(), Contains(fault));
  }
}

TEST_F(Postgres, BackupPointsToPgDumpWhichRestoresWhole) {
  import(file_batch("book"), some_puzzles(5));
  const std::vector<Puzzle> puzzles = all_puzzles();
  const TempDirectory directory;
  const std::string file = directory.file("kopi.dump");
  EXPECT_THAT(failure_of([&] { store_->backup(file, progress_); }), IsFailure(kRefused, "pg_dump"));

  const PostgresDatabase restored = empty_database();
  ASSERT_EQ(run({{"pg_dump", "--format=custom", "--file=" + file, url()}}).status, 0);
  ASSERT_EQ(run({{"pg_restore", "--no-owner", "--dbname=" + restored.url(), file}}).status, 0);
  store_ = open_store(add_class, {.database = restored.url(), .create = false});
  EXPECT_EQ(all_puzzles(), puzzles);
  EXPECT_GT(add(single(random_puzzle(random_))).id, puzzles.back().id);
  EXPECT_THAT(Catalog({.database = restored.url()}).diagnose(progress_).faults, IsEmpty());
}

TEST_F(Postgres, TellsApartNamesThatShareTheIndexedPrefix) {
  std::vector<Puzzle> stored;
  for (const char* ending : {"b", "B", "", "b"}) {
    Puzzle puzzle = single(random_puzzle(random_), std::string(128, 'x') + ending);
    puzzle.about.author = puzzle.collection;
    stored.push_back(add(puzzle));
  }
  const std::vector both{stored[0], stored[3]};
  EXPECT_EQ(reader()->list({.author = stored[0].collection}, 0, 9), both);
  EXPECT_EQ(reader()->list({.collection = stored[0].collection}, 0, 9), both);
  EXPECT_EQ(reader()->list({stored[0].collection, stored[0].collection}, 0, 9), both);
  EXPECT_EQ(reader()->batches_after(std::string(128, 'x') + "B", 1).at(0).id, stored[0].batch);
  EXPECT_TRUE(store_->remove_batches(std::string(128, 'x'), {}, progress_, {}));
  EXPECT_EQ(reader()->collection_count(), 2U);
}

TEST_F(Postgres, GivesEveryMemberOfAClassOfAnySize) {
  const Grid grid = random_puzzle(random_);
  import(file_batch("book"), std::vector(31, grid));
  for (std::size_t size = 32; size < 36; ++size) {
    add(single(grid));
    EXPECT_EQ(ids_in_class(grid).size(), size);
  }
}

}  // namespace
}  // namespace kopi::test
