#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "core/symmetry/canonical.h"
#include "store/store.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::test {

// What every Store must do, on the database that TestDatabase gives.
class StoreContract : public ::testing::Test {
 protected:
  Puzzle record_of(const Grid& grid) {
    Puzzle puzzle{.grid = grid, .canonical = canonical_form(grid), .received_at = ++clock_};
    puzzle.hash = hash_of(puzzle.canonical);
    return puzzle;
  }

  Puzzle single(const Grid& grid, std::optional<std::string> collection = {}) {
    Puzzle puzzle = record_of(grid);
    puzzle.collection = std::move(collection);
    puzzle.request = sha256(std::to_string(clock_));
    return puzzle;
  }

  static IndexEntries entries_of(const Puzzle& puzzle, IndexSet indexes = kAllIndexes) {
    IndexEntries entries;
    add_class(entries, puzzle.canonical, indexes);
    return entries;
  }

  Puzzle add(const Puzzle& puzzle) { return store_->add(puzzle, entries_of(puzzle), {}).puzzle; }

  static Batch file_batch(const std::string& collection, const std::string& content = "file",
                          IndexSet indexes = kAllIndexes) {
    return {
        .collection = collection, .file = sha256(content), .indexes = indexes, .received_at = 5};
  }

  // Writes an import, without committing it.
  std::unique_ptr<BulkWrite> stage(const Batch& batch, const std::vector<Grid>& grids) {
    std::unique_ptr<BulkWrite> writer = store_->begin_import(batch, progress_);
    std::vector<Puzzle> puzzles;
    for (const Grid& grid : grids) {
      puzzles.push_back(record_of(grid));
      puzzles.back().position = puzzles.back().line = puzzles.size();
      writer->index(entries_of(puzzles.back(), batch.indexes));
    }
    writer->write(puzzles);
    return writer;
  }

  void import(const Batch& batch, const std::vector<Grid>& grids) {
    ASSERT_TRUE(stage(batch, grids)->commit(grids.size(), {}));
  }

  std::unique_ptr<StoreReader> reader() { return store_->read(Store::View::kLatest); }
  std::vector<Puzzle> all_puzzles() { return reader()->list({}, 0, 1'000'000); }

  std::vector<PuzzleId> ids_in_class(const Grid& grid) {
    std::vector<PuzzleId> ids;
    const Key key = key_of(canonical_form(grid));
    reader()->visit_members({&key, 1}, [&](const Member& member) { ids.push_back(member.id); });
    std::sort(ids.begin(), ids.end());
    return ids;
  }

  // How many of the entries of this grid's class are stored.
  std::size_t entries_stored(const Grid& grid, IndexSet indexes = kAllIndexes) {
    const IndexEntries wanted = entries_of(record_of(grid), indexes);
    std::size_t stored = 0;
    const auto source = reader();
    for (const IndexDefinition& definition : kIndexes) {
      for (const IndexEntry& entry : wanted[definition.index]) {
        const auto found =
            source->entries(definition.index, {&entry.key, 1}, ClassSource::kAllEntries);
        stored += std::ranges::find(found, entry) != found.end() ? 1 : 0;
      }
    }
    return stored;
  }

  // The same database, for the upkeep that the catalog does.
  Catalog catalog() const { return Catalog({.database = database_.location()}); }

  static std::uint64_t copy_database(const std::string& from, const std::string& to) {
    Catalog target({.database = to});
    return Catalog({.database = from}).copy_to(target, {});
  }

  void expect_true_totals() {
    const std::vector<Puzzle> puzzles = all_puzzles();
    std::set<AnyGrid> forms;
    std::set<std::string> names;
    for (const Puzzle& puzzle : puzzles) {
      forms.insert(puzzle.canonical);
      if (puzzle.collection) names.insert(*puzzle.collection);
    }
    const Totals totals = reader()->totals();
    EXPECT_EQ(totals.puzzles, puzzles.size());
    EXPECT_EQ(totals.classes, forms.size());
    EXPECT_EQ(reader()->collection_count(), names.size());
    EXPECT_THAT(store_->inspect(), ::testing::IsEmpty());
  }

  std::vector<Grid> some_puzzles(int count) {
    std::vector<Grid> grids(count);
    for (Grid& grid : grids) grid = random_puzzle(random_);
    return grids;
  }

  Random random_{7};
  Timestamp clock_ = 1'700'000'000'000;
  Progress progress_;
  TestDatabase database_;
  std::unique_ptr<Store> store_ = open_store(add_class, {.database = database_.location()});
};

}  // namespace kopi::test
