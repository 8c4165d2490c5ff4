#include "catalog/catalog.h"

#include <algorithm>
#include <map>

#include "catalog/collections.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/search/class_entries.h"

namespace kopi {
namespace {

struct IndexingJob {
  std::vector<Puzzle> puzzles;
  IndexEntries entries;
};

std::uint64_t index_batch(Store& store, const Batch& batch, IndexSet added,
                          const Progress& progress, const Actor& by) {
  if (added.empty()) return 0;
  const std::unique_ptr<IndexWrite> writer = store.begin_reindex(batch.id, added, progress);
  // Another process may have done it while this one waited for its turn.
  const std::vector<Batch> lacking =
      store.read(Store::View::kLatest)->batches({batch.collection, added});
  if (std::ranges::count(lacking, batch.id, &Batch::id) == 0) return 0;
  StoredPuzzles stored({.batch = batch.id});
  std::uint64_t done = 0;
  const auto read = [&](IndexingJob& job) {
    return stored.next(*store.read(Store::View::kLatest), job.puzzles, kNearJobSize);
  };
  const auto find_keys = [&](IndexingJob& job) {
    job.entries = {};
    for (const Puzzle& puzzle : job.puzzles) add_class(job.entries, puzzle.canonical, added);
  };
  const auto write = [&](IndexingJob& job) {
    writer->index(job.entries);
    progress.report("finding keys", done += job.puzzles.size(), batch.puzzles);
  };
  OrderedPipeline<IndexingJob>::run({read, find_keys, write});
  writer->commit(by);
  return done;
}

}  // namespace

std::uint64_t Catalog::reindex(const std::optional<std::string>& collection, IndexSet wanted,
                               const Progress& progress, const Actor& by) {
  Scope scope;
  if (collection) scope.only = {*collection};
  const std::vector<Batch> batches =
      batches_in_scope(store_->read(Store::View::kLatest)->batches(), scope);
  std::uint64_t indexed = 0;
  for (const Batch& batch : batches) {
    indexed += index_batch(*store_, batch, wanted.without(batch.indexes), progress, by);
  }
  return indexed;
}

void Catalog::finish_upgrade(const Progress& progress) {
  const std::vector<Batch> batches =
      store_->read(Store::View::kLatest)->batches({.lacking = kAllIndexes});
  for (const Batch& batch : batches) index_batch(*store_, batch, batch.due_indexes, progress, {});
}

void Catalog::backup(const std::string& destination, const Progress& progress) {
  store_->backup(destination, progress);
}

std::uint64_t Catalog::copy_to(Catalog& other, const Progress& progress, const Actor& by) {
  const std::unique_ptr<StoreReader> reader = store_->read(Store::View::kSnapshot);
  std::vector<Batch> batches = reader->batches();
  // An import may have an id and no batch.
  if (const auto imports = reader->imports({});
      !imports.empty() && (batches.empty() || batches.back().id < imports.back().batch.id))
    batches.push_back(imports.back().batch);
  const Totals totals = reader->totals();
  const std::map<BatchId, IndexSet> indexes = indexes_by_batch(batches);
  const std::unique_ptr<BulkWrite> writer =
      other.store_->begin_restore(batches, totals.next_id, progress);
  StoredPuzzles stored;
  std::uint64_t done = 0;
  const auto read = [&](IndexingJob& job) { return stored.next(*reader, job.puzzles, 1024); };
  const auto find_keys = [&](IndexingJob& job) {
    job.entries = {};
    for (const Puzzle& puzzle : job.puzzles) {
      add_class(job.entries, puzzle.canonical, indexes.at(puzzle.batch));
    }
  };
  const auto write = [&](IndexingJob& job) {
    writer->write(job.puzzles);
    writer->index(job.entries);
    progress.report("copying", done += job.puzzles.size(), totals.puzzles);
  };
  OrderedPipeline<IndexingJob>::run({read, find_keys, write});
  writer->carry_journal(*reader);
  writer->commit(0, by);
  return done;
}

}  // namespace kopi
