#include <thread>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "store_fixture.h"

namespace kopi::test {
namespace {

using ::testing::IsEmpty;

TEST_F(StoreContract, AnImportShowsOnlyOnceCommitted) {
  const std::vector<Grid> grids = some_puzzles(70);
  const auto writer = stage(file_batch("book"), grids);
  EXPECT_THAT(all_puzzles(), IsEmpty());
  EXPECT_THAT(reader()->batches(), IsEmpty());
  ASSERT_TRUE(writer->commit(70, {}));

  const std::vector<Puzzle> stored = all_puzzles();
  ASSERT_EQ(stored.size(), grids.size());
  for (std::size_t i = 0; i < grids.size(); ++i) {
    EXPECT_EQ(stored[i].grid, grids[i]);
    EXPECT_EQ(stored[i].position, i + 1);
    EXPECT_EQ(stored[i].collection, "book");
    EXPECT_EQ(ids_in_class(grids[i]), std::vector{stored[i].id});
  }
  Batch expected = file_batch("book");
  expected.id = stored[0].batch;
  expected.puzzles = expected.added = expected.classes = 70;
  EXPECT_EQ(reader()->batches(), std::vector{expected});
  expect_true_totals();
}

TEST_F(StoreContract, KeepsOriginsThroughAnImportAndACopy) {
  const std::vector<Origin> origins{{},
                                    {{.file = "2024/\"é\".txt"}},
                                    {{.sheet = "Ledger"}},
                                    {{.page = 1000}, std::vector<CellPosition>()},
                                    {{"a.pdf", 2}, std::vector<CellPosition>{{0, 8}, {4, 0}}}};
  std::vector<Puzzle> puzzles;
  for (const Origin& origin : origins) {
    puzzles.emplace_back(record_of(random_puzzle(random_))).origin = origin;
  }
  {
    const auto writer = store_->begin_import(file_batch("book", "file", kNoIndexes), progress_);
    writer->write(puzzles);
    ASSERT_TRUE(writer->commit(puzzles.size(), {}));
  }
  const TestDatabase elsewhere;
  const std::unique_ptr<Store> copy = open_store(add_class, {.database = elsewhere.location()});
  copy_database(database_.location(), elsewhere.location());
  std::vector<Origin> kept;
  for (const Puzzle& puzzle : copy->read(Store::View::kLatest)->list({}, 0, 10)) {
    kept.push_back(puzzle.origin);
  }
  EXPECT_EQ(kept, origins);
}

TEST_F(StoreContract, AnAbandonedImportLeavesNothing) {
  const std::vector<Grid> grids = some_puzzles(5);
  stage(file_batch("book"), grids);
  EXPECT_THAT(ids_in_class(grids[0]), IsEmpty());
  expect_true_totals();
  import(file_batch("book"), grids);
  EXPECT_EQ(all_puzzles().size(), 5U);
}

TEST_F(StoreContract, AnImportCancelledAtAnyStepLeavesNothing) {
  const std::vector<Grid> grids = some_puzzles(300);
  add(single(grids[0]));
  for (int allowed = 0;; ++allowed) {
    int left = allowed;
    progress_ = Progress([&](const Progress::Step&) {
      if (left-- == 0) throw std::domain_error("cancelled");
    });
    try {
      stage(file_batch("book"), grids)->commit(300, {});
      break;
    } catch (const std::domain_error&) {
      ASSERT_EQ(all_puzzles().size(), 1U);
      EXPECT_GT(entries_stored(grids[0]), 0U);
      expect_true_totals();
    }
  }
  EXPECT_EQ(all_puzzles().size(), 301U);
  expect_true_totals();
}

TEST_F(StoreContract, ACollectionTakesAFileOnce) {
  import(file_batch("book"), some_puzzles(2));
  EXPECT_EQ(store_->begin_import(file_batch("book"), progress_), nullptr);
  import(file_batch("other"), some_puzzles(2));
  import(file_batch("book", "second file"), some_puzzles(2));
  EXPECT_EQ(all_puzzles().size(), 6U);
}

TEST_F(StoreContract, DeletingACollectionSparesWhatOthersShare) {
  const std::vector<Grid> grids = some_puzzles(3);
  import(file_batch("book"), grids);
  add(single(grids[1], "book"));
  import(file_batch("plain", "file", kNoIndexes), {disguise(grids[0], random_)});

  EXPECT_TRUE(store_->remove_batches("book", {}, progress_, {}));
  EXPECT_FALSE(store_->remove_batches("book", {}, progress_, {}));
  EXPECT_EQ(all_puzzles().size(), 1U);
  EXPECT_GT(entries_stored(grids[0]), 0U);
  EXPECT_EQ(entries_stored(grids[1]), 0U);
  expect_true_totals();

  EXPECT_TRUE(store_->remove_batches("plain", {}, progress_, {}));
  EXPECT_EQ(entries_stored(grids[0]), 0U);
  expect_true_totals();
}

TEST_F(StoreContract, ADeletionThatIsCancelledLateIsFinishedAllTheSame) {
  const std::vector<Grid> grids = some_puzzles(600);
  for (int i = 0; i < 3; ++i)
    import(file_batch("book", std::to_string(i)),
           {grids.begin() + 200 * i, grids.begin() + 200 * (i + 1)});
  EXPECT_TRUE(store_->remove_batches("book", {}, Progress([](const Progress::Step& step) {
                                       if (step.phase == "clearing away")
                                         throw std::domain_error("cancelled");
                                     }),
                                     {}));
  EXPECT_THAT(all_puzzles(), IsEmpty());
  for (int waits = 0; waits < 600 && entries_stored(grids.back()) > 0; ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_EQ(entries_stored(grids.back()), 0U);
  expect_true_totals();
}

// Such pairs are rare among real classes, and SQLite's index of edits keeps only those 32 bits.
TEST_F(StoreContract, TellsApartClassesWhoseKeysStartAlike) {
  const std::array grids{
      Grid::parse(
          "................12..3..4................5...1.34..67......8.....7....34.5..12...."),
      Grid::parse(
          "........1..1..2....3..4..5........6..7...65.36...3.4.7.5..6..7..6.8..9..8.2..9...")};
  const std::array keys{key_of(canonical_form(grids[0])), key_of(canonical_form(grids[1]))};
  ASSERT_TRUE(keys[0] != keys[1] && keys[0] >> 32 == keys[1] >> 32);
  const auto owners = [&](Key key) {
    std::set<Key> found;
    for (const IndexEntry& entry : reader()->entries(IndexTable::kEdits, {&key, 1}, 100))
      found.insert(entry.class_key);
    return found;
  };
  add(single(grids[0]));
  const std::size_t all = entries_stored(grids[0]);
  for (const bool in_bulk : {false, true}) {
    import(file_batch("book"), {grids[1]});
    for (const Key key : keys) EXPECT_EQ(owners(key), std::set{key});
    in_bulk ? store_->remove_batches("book", {}, progress_, {})
            : store_->remove(all_puzzles().back().id, {}, {});
    EXPECT_THAT(owners(keys[1]), IsEmpty());
    EXPECT_EQ(entries_stored(grids[0]), all);
  }
}

TEST_F(StoreContract, IndexesHoldWhatASetWouldThroughCrowdsAndExtremes) {
  import(file_batch("book", "file", kNoIndexes), some_puzzles(1));
  const std::array<Key, 5> keys{std::numeric_limits<Key>::min(), -1, 0, 1,
                                std::numeric_limits<Key>::max()};
  std::set<IndexEntry> expected;
  for (const int count : {1, 900, 3, 200}) {
    IndexEntries entries;
    for (int i = 0; i < count; ++i) {
      // Small classes have one place between them.
      const auto class_key = static_cast<Key>(random_() >> (i % 2 == 0 ? 0 : 50));
      entries[IndexTable::kSolutions].push_back(
          {keys.at(random_below(random_, 5)), class_key, {random_(), random_() >> i % 64}});
      expected.insert(entries[IndexTable::kSolutions].back());
    }
    const auto writer =
        store_->begin_reindex(reader()->batches().at(0).id, kNearIndexes, progress_);
    writer->index(entries);
    writer->commit({});
    const auto found = reader()->entries(IndexTable::kSolutions, keys, ClassSource::kAllEntries);
    EXPECT_TRUE(std::set(found.begin(), found.end()) == expected) << count;
  }
  EXPECT_EQ(reader()->entries(IndexTable::kSolutions, keys, 300).size(), 300U);
}

TEST_F(StoreContract, ReindexingCompletesAnExactOnlyImport) {
  const std::vector<Grid> grids = some_puzzles(4);
  import(file_batch("book", "file", kNoIndexes), grids);
  EXPECT_EQ(entries_stored(grids[3]), 0U);
  EXPECT_EQ(catalog().reindex(std::nullopt, kNearIndexes, progress_), 4U);
  EXPECT_EQ(entries_stored(grids[3], kNearIndexes),
            entries_of(record_of(grids[3]))[IndexTable::kEdits].size() + 1);
  EXPECT_EQ(reader()->batches().at(0).indexes, kNearIndexes);
  EXPECT_EQ(catalog().reindex(std::nullopt, kNearIndexes, progress_), 0U);
}

TEST_F(StoreContract, CopyingKeepsEverythingInBothDirections) {
  const std::vector<Grid> grids = some_puzzles(6);
  store_->remove(add(single(grids[0])).id, {}, {});
  const Puzzle posted = add(single(grids[1], "book"));
  import(file_batch("book"), grids);
  import(file_batch("plain", "file", kNoIndexes), some_puzzles(2));
  const PuzzleId highest = add(single(grids[2])).id;
  store_->remove(highest, {}, {});
  const std::vector<Puzzle> puzzles = all_puzzles();
  const std::vector<Batch> batches = reader()->batches();

  const TempDirectory directory;
  const std::string file = directory.file("between.db");
  EXPECT_EQ(copy_database(database_.location(), file), puzzles.size());
  EXPECT_THROW(copy_database(file, database_.location()), StoreError);
  const TestDatabase destination;
  store_ = open_store(add_class, {.database = destination.location()});
  copy_database(file, destination.location());

  EXPECT_EQ(all_puzzles(), puzzles);
  EXPECT_EQ(reader()->batches(), batches);
  EXPECT_THAT(Catalog({.database = destination.location()}).diagnose(progress_).faults, IsEmpty());
  EXPECT_EQ(add(posted).id, posted.id);
  EXPECT_GT(add(single(grids[3], "new")).id, highest);
  expect_true_totals();
  store_.reset();
}

TEST_F(StoreContract, CountsStayExactWhileWritersOverlap) {
  const std::vector<Grid> pool = some_puzzles(40);
  std::vector<Puzzle> singles(150);
  for (Puzzle& one : singles) {
    one = single(disguise(pool[random_below(random_, 40)], random_),
                 "c" + std::to_string(random_below(random_, 3)));
  }
  const std::unique_ptr<Store> other = open_store(add_class, {.database = database_.location()});
  std::jthread poster([&] {
    for (std::size_t i = 0; i < singles.size(); ++i) {
      const PuzzleId id = other->add(singles[i], entries_of(singles[i]), {}).puzzle.id;
      if (i % 4 != 0) other->remove(id, {}, {});
    }
  });
  for (int round = 0; round < 12; ++round) {
    std::vector<Grid> grids(60);
    for (Grid& grid : grids) grid = disguise(pool[random_below(random_, 3 * round + 3)], random_);
    import(file_batch("c" + std::to_string(round % 3), std::to_string(round)), grids);
    store_->remove_batches("c" + std::to_string((round + 1) % 3), {}, progress_, {});
  }
  poster.join();
  expect_true_totals();
  EXPECT_THAT(catalog().diagnose(progress_).faults, IsEmpty());
}

}  // namespace
}  // namespace kopi::test
