#include <gmock/gmock.h>
#include <sqlite3.h>

#include <filesystem>
#include <set>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "core/match/similar.h"
#include "store/sqlite/connection.h"
#include "store/sqlite/entry_block.h"
#include "support/files.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class SqliteFile : public ::testing::Test {
 protected:
  void run_sql(const std::string& sql) const {
    if (!std::filesystem::exists(path_)) write_file(path_, "");
    sqlite::Connection(path_).run_script(sql);
  }

  void expect_refused_untouched(const std::string& reason) const {
    const std::string before = read_file(path_);
    EXPECT_THAT([&] { open_store(add_class, {.database = path_}); },
                ::testing::ThrowsMessage<StoreError>(
                    ::testing::AllOf(HasSubstr(path_), HasSubstr(reason))));
    EXPECT_EQ(read_file(path_), before);
  }

  // Stores a few puzzles, damages the database and returns what the doctor finds.
  std::vector<std::string> faults_after(const std::string& damage) {
    std::filesystem::remove(path_);
    {
      Catalog catalog({.database = path_});
      for (int i = 0; i < 3; ++i) catalog.add(random_puzzle(random_), {.title = "A"}, "book");
      EXPECT_EQ(catalog.diagnose({}).fault_count, 0U);
    }
    run_sql(damage);
    return Catalog({.database = path_}).diagnose({}).faults;
  }

  Random random_{3};
  TempDirectory directory_;
  std::string path_ = directory_.file("kopi.db");
};

// Without comments or spaces.
std::string plain_sql(const std::string& sql) {
  std::istringstream lines(sql);
  std::string plain;
  for (std::string line; std::getline(lines, line);) {
    for (const char c : line.substr(0, line.find("--"))) {
      if (c != ' ') plain += c;
    }
  }
  return plain;
}

std::vector<std::string> schema_of(const std::string& path) {
  sqlite::Connection connection(path);
  std::vector<std::string> statements;
  for (auto rows = connection.query("SELECT sql FROM sqlite_schema ORDER BY name"); rows.step();) {
    statements.push_back(plain_sql(rows.string(0).value_or("")));
  }
  return statements;
}

TEST_F(SqliteFile, TheSchemaFileIsWhatTheMigrationsBuild) {
  run_sql(read_file(source_path("schema/sqlite.sql")));
  open_store(add_class, {.database = directory_.file("migrated.db")});
  EXPECT_EQ(schema_of(path_), schema_of(directory_.file("migrated.db")));
}

// Keys that share a range of places are all read by a look-up for any of them.
TEST(EntryBlocks, DifferentPartKeysHaveDifferentPlaces) {
  Random random(1);
  std::set<Key> keys;
  std::set<std::int64_t> places;
  for (int i = 0; i < 50; ++i) {
    for (const PartKey& part : part_keys(random_puzzle(random), KeyUse::kStore)) {
      keys.insert(part.key);
      places.insert(sqlite::PlaceRange::of_key(part.key).first);
    }
  }
  EXPECT_GT(keys.size(), 1000U);
  EXPECT_EQ(places.size(), keys.size());
}

TEST(EntryBlocks, GiveBackEntriesOfAnyWidthAndRefuseACutRow) {
  Random random(2);
  sqlite::EntryBlock block;
  for (int shift = 0; shift < 64; ++shift) {
    std::vector<sqlite::PackedEntry> entries(1 + shift % 20);
    for (sqlite::PackedEntry& entry : entries)
      entry = {static_cast<std::int64_t>(random()) >> shift, {random() >> shift, 0, random() | 1}};
    std::ranges::sort(entries);
    std::vector<std::uint8_t> bytes = sqlite::encode_block(entries);
    block.load(entries.back().place, bytes);
    ASSERT_EQ(block.places().size(), entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) EXPECT_EQ(block.entry(i), entries[i]) << shift;
    bytes.pop_back();
    EXPECT_THROW(block.load(entries.back().place, bytes), StoreError);
  }
}

TEST_F(SqliteFile, IsInWalModeWithFullSync) {
  open_store(add_class, {.database = path_});
  sqlite::Connection connection(path_, {});
  EXPECT_EQ(connection.integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
  EXPECT_EQ(connection.integer("PRAGMA synchronous"), 2);
}

TEST_F(SqliteFile, AnotherProgramsDatabaseIsRefusedUntouched) {
  run_sql("CREATE TABLE puzzles (grid TEXT)");
  expect_refused_untouched("not a kopi database");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory_.path()), {}), 1);
}

TEST_F(SqliteFile, AnotherProgramsLogIsLeftAlone) {
  write_file(path_, "");
  {
    sqlite::Connection other(path_);
    sqlite3_db_config(other.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    other.run_script("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
  }
  expect_refused_untouched("not a kopi database");
}

TEST_F(SqliteFile, AFileOfAnotherKindIsRefusedUntouched) {
  write_file(path_, std::string(5000, 'x'));
  expect_refused_untouched("not a kopi database");
}

TEST_F(SqliteFile, ANewerDatabaseIsRefusedUntouched) {
  open_store(add_class, {.database = path_});
  run_sql("PRAGMA user_version = 999");
  expect_refused_untouched("newer version");
}

TEST(Migrations, AreNumberedWithoutGapOrRepeat) {
  for (const std::string engine : {"sqlite", "postgres"}) {
    std::multiset<int> numbers;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_path("migrations/" + engine)))
      numbers.insert(std::stoi(entry.path().filename()));
    int expected = 0;
    for (const int number : numbers) EXPECT_EQ(number, ++expected) << engine;
  }
}

TEST_F(SqliteFile, AFailedMigrationChangesNothing) {
  run_sql(read_file(source_path("migrations/sqlite/0001_puzzles.sql")) +
          "PRAGMA application_id = 0x6b6f7069; PRAGMA user_version = 1; CREATE TABLE solution_keys "
          "(x)");
  const std::vector<std::string> before = schema_of(path_);
  EXPECT_THROW(open_store(add_class, {.database = path_}), StoreError);
  EXPECT_EQ(schema_of(path_), before);
}

TEST_F(SqliteFile, UpgradingIndexesThePuzzlesAlreadyStored) {
  const Grid grid = random_puzzle(random_);
  Catalog({.database = directory_.file("source.db")}).add(grid, {.title = "Old"}, std::nullopt);
  run_sql(read_file(source_path("migrations/sqlite/0001_puzzles.sql")) + "ATTACH '" +
          directory_.file("source.db") + R"(' AS source;
    INSERT INTO batches
      SELECT id, collection, file, state, puzzles, classes, received_at FROM source.batches;
    INSERT INTO puzzles (id, batch, grid, canonical, hash, received_at, position, line, title)
      SELECT id, batch, grid, canonical, hash, received_at, position, line, title FROM source.puzzles;
    INSERT INTO puzzle_keys SELECT * FROM source.puzzle_keys;
    DELETE FROM totals;
    INSERT INTO totals SELECT puzzles, classes, keyed_classes, next_id, 0 FROM source.totals;
    PRAGMA application_id = 0x6b6f7069; PRAGMA user_version = 1)");

  Catalog catalog({.database = path_});
  catalog.finish_upgrade({});
  const Grid edited = disguise(random_subset(grid, grid.clues() - 1, random_), random_);
  const Matches found = catalog.search(edited, {Depth::kNear}, {});
  ASSERT_EQ(found.total, 1U);
  EXPECT_EQ(found.matches[0].puzzle.about.title, "Old");
  EXPECT_TRUE(found.near.value().unsearched.empty());
  EXPECT_EQ(catalog.diagnose({}).fault_count, 0U);
}

TEST_F(SqliteFile, OpeningClearsADeletionThatACrashCutShort) {
  Catalog({.database = path_}).add(random_puzzle(random_), {}, "book");
  run_sql("UPDATE batches SET state = 1; UPDATE totals SET puzzles = 0");
  open_store(add_class, {.database = path_});
  sqlite::Connection connection(path_);
  for (const char* table :
       {"batches", "puzzles", "puzzle_keys", "edit_keys", "solution_keys", "part_keys"}) {
    EXPECT_EQ(connection.integer(std::string("SELECT count(*) FROM ") + table), 0) << table;
  }
  EXPECT_EQ(connection.integer("SELECT classes + keyed_classes FROM totals"), 0);
}

TEST_F(SqliteFile, DeletedWordsDoNotLinger) {
  const auto holds = [&](const char* word) {
    return read_file(path_).find(word) != std::string::npos;
  };
  {
    Catalog catalog({.database = path_});
    for (const char* title : {"kept", "lonely", "beside", "quartet"})
      catalog.add(random_puzzle(random_), {.title = title}, std::string(title, 1));
  }
  ASSERT_TRUE(holds("lonely") && holds("beside") && holds("quartet"));
  {
    const auto store = open_store(add_class, {.database = path_});
    store->remove(2, {}, {});
    store->remove(3, {}, {});
  }
  EXPECT_FALSE(holds("lonely") || holds("beside"));
  open_store(add_class, {.database = path_})->remove_batches("q", {}, {}, {});
  EXPECT_FALSE(holds("quartet"));
  EXPECT_TRUE(holds("kept"));
}

TEST_F(SqliteFile, WritesFailOnceTheFileIsGone) {
  Catalog catalog({.database = path_});
  catalog.add(random_puzzle(random_), {}, std::nullopt);
  std::filesystem::remove(path_);
  EXPECT_THROW(catalog.add(random_puzzle(random_), {}, std::nullopt), StoreError);
  EXPECT_THROW(catalog.stats(), StoreError);
}

TEST_F(SqliteFile, TheDoctorFindsEachKindOfDamage) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"UPDATE puzzles SET grid = zeroblob(41) WHERE id = 2", "puzzle 2: its canonical form"},
      {"UPDATE puzzles SET hash = zeroblob(32) WHERE id = 2", "puzzle 2: its hash"},
      {"UPDATE puzzles SET grid = x'00'", "unreadable grid"},
      {"UPDATE puzzles SET hash = x'00'", "wrong size"},
      {"DELETE FROM puzzle_keys WHERE id = 3", "puzzle 3: it is missing from the index by hash"},
      {"INSERT INTO puzzle_keys VALUES (1, 99)", "a key leads to no puzzle"},
      {"DELETE FROM edit_keys WHERE place = (SELECT max(place) FROM edit_keys)", "index of edits"},
      {"UPDATE solution_keys SET place = place + 1", "index of solutions"},
      {"UPDATE part_keys SET entries = substr(entries, 1, 20)", "unreadable index entries"},
      {"UPDATE totals SET puzzles = 7", "count of puzzles"},
      {"UPDATE totals SET classes = 2", "count of classes"},
      {"UPDATE totals SET next_id = 2", "given out twice"},
      {"UPDATE batches SET puzzles = 2", "collection's count"},
      {"UPDATE batches SET file = zeroblob(32)", "more puzzles than it added"},
      {"UPDATE puzzles SET first_received_at = 'May'", "puzzle 1: its first_received_at"},
      {"UPDATE batches SET options = '{'", "unreadable details or options"},
      {"UPDATE puzzles SET title = 'B'", "words is not up to date"},
      {"UPDATE puzzles SET title = 'B'; UPDATE puzzle_words_content SET c0 = 'b'",
       "words is not up to date"},
      {"INSERT INTO puzzle_words (rowid, words) VALUES (9, 'a')", "words leads to no puzzle"},
      {R"(UPDATE puzzles SET history = '[[1,"title",null,"B"]]')", "puzzle 1: its history"},
  };
  for (const auto& [damage, fault] : cases) {
    EXPECT_THAT(faults_after(damage), Contains(HasSubstr(fault))) << damage;
  }
}

}  // namespace
}  // namespace kopi::test
