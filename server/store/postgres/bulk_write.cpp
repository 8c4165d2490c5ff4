#include "store/postgres/bulk_write.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "store/near_sorter.h"
#include "store/postgres/bulk_change.h"
#include "store/postgres/locks.h"
#include "store/postgres/rows.h"
#include "store/postgres/sweep.h"

namespace kopi::postgres {
namespace {

struct IdRun {
  BatchId batch = 0;
  PuzzleId first = 0;
  PuzzleId last = 0;

  friend auto operator<=>(const IdRun&, const IdRun&) = default;
};

void add_row(Values& rows, const IdRun& run) {
  rows.begin_row(3);
  rows.add(run.batch, run.first, run.last);
}

void add_row(Values& rows, const EditEntry& entry) {
  rows.begin_row(2);
  rows.add(entry.key, entry.class_key);
}

void add_row(Values& rows, const SolutionEntry& entry) {
  rows.begin_row(4);
  rows.add(entry.key, entry.class_key, entry.placement.words[0], entry.placement.words[1]);
}

bool has_file(Connection& connection, const Batch& batch) {
  return !connection
              .run("SELECT FROM batches WHERE id = ANY (batches_of($1)) AND file = $2",
                   Values(batch.collection, batch.file))
              .empty();
}

void insert_batch(Connection& connection, const Batch& batch) {
  connection.run("INSERT INTO batches VALUES ($1, $2, $3, $4, $5, $6, $7)",
                 Values(batch.id, batch.collection, batch.file, static_cast<int>(batch.near_index),
                        batch.puzzles, batch.classes, Instant{batch.received_at}));
}

// Puzzles stream into one COPY as they come. Near entries follow in key order, so that each page of
// their index is written once. Until the commit, these rows are in nobody's sight or way.
class CopyWrite : public BulkWrite {
 public:
  CopyWrite(Connection connection, const Progress& progress)
      : connection_(std::move(connection)), progress_(progress) {}

  void index(const NearEntries& entries) override { near_.add(entries); }

  bool commit(std::uint64_t classes) override {
    if (run_) {
      connection_.end_copy();
      runs_.add(*run_);
    }
    copy_sorted(runs_, "id_runs", "indexing");
    copy_sorted(near_.edits, "edit_keys", "indexing edits");
    copy_sorted(near_.solutions, "solution_keys", "indexing solutions");
    return finish(connection_, progress_, classes);
  }

 protected:
  // Commits, or returns false.
  virtual bool finish(Connection& connection, const Progress& progress, std::uint64_t classes) = 0;

  // place(puzzle) gives a puzzle's id and batch.
  template <typename Place>
  void copy_puzzles(std::span<const Puzzle> puzzles, Place place) {
    if (puzzles.empty()) return;
    if (!run_) connection_.begin_copy(fmt::format("puzzles (id, batch, {})", kContentColumns));
    rows_.clear();
    for (const Puzzle& puzzle : puzzles) {
      const auto [id, batch] = place(puzzle);
      rows_.begin_row(2 + kContentColumnCount);
      rows_.add(id, batch);
      add_content(rows_, puzzle);
      classes_.add(mark_of(puzzle.hash));
      extend_runs(id, batch);
    }
    connection_.copy(rows_);
  }

  SpillSorter<ClassMark>& marks() { return classes_; }

 private:
  void extend_runs(PuzzleId id, BatchId batch) {
    if (run_ && run_->batch == batch && run_->last + 1 == id) {
      run_->last = id;
      return;
    }
    if (run_) runs_.add(*run_);
    run_ = IdRun{batch, id, id};
  }

  template <typename Entry>
  void copy_sorted(SpillSorter<Entry>& entries, std::string_view table, std::string_view phase) {
    if (entries.added() == 0) return;
    connection_.begin_copy(table);
    std::uint64_t done = 0;
    entries.drain(8192, [&](std::span<const Entry> piece) {
      rows_.clear();
      for (const Entry& entry : piece) add_row(rows_, entry);
      connection_.copy(rows_);
      progress_.report({phase, 0, Progress::share(done += piece.size(), entries.added())});
    });
    connection_.end_copy();
  }

  Connection connection_;
  const Progress& progress_;
  NearSorter near_;
  Values rows_;
  SpillSorter<ClassMark> classes_;
  SpillSorter<IdRun> runs_;
  std::optional<IdRun> run_;  // The latest, which is not among them yet.
};

class ImportWrite final : public CopyWrite {
 public:
  ImportWrite(Connection connection, Connection for_ids, Batch batch, const Progress& progress)
      : CopyWrite(std::move(connection), progress),
        for_ids_(std::move(for_ids)),
        batch_(std::move(batch)) {}

  void write(std::span<const Puzzle> puzzles) override {
    if (puzzles.empty()) return;
    PuzzleId id = for_ids_.run("SELECT take_ids($1)", Values(puzzles.size())).only().integer(0);
    copy_puzzles(puzzles, [&](const Puzzle& /*puzzle*/) { return std::pair(id++, batch_.id); });
  }

 private:
  bool finish(Connection& connection, const Progress& progress, std::uint64_t classes) override {
    if (marks().added() == 0) return true;
    BulkChange change(connection, progress);
    if (has_file(connection, batch_)) {
      connection.roll_back();
      return false;
    }
    batch_.puzzles = marks().added();
    batch_.classes = classes;
    insert_batch(connection, batch_);
    change.commit_new({&batch_.id, 1}, marks());
    return true;
  }

  Connection for_ids_;
  Batch batch_;
};

class ReindexWrite final : public CopyWrite {
 public:
  ReindexWrite(Connection connection, BatchId batch, const Progress& progress)
      : CopyWrite(std::move(connection), progress), batch_(batch) {}

  void write(std::span<const Puzzle> /*puzzles*/) override {
    throw std::logic_error("reindexing stores no puzzles");
  }

 private:
  bool finish(Connection& connection, const Progress& /*progress*/,
              std::uint64_t /*classes*/) override {
    connection.run_script(
        fmt::format("SELECT take_write_lock(); UPDATE batches SET near_index = {} WHERE id = {}; "
                    "UPDATE totals SET generation = generation + 1; COMMIT",
                    static_cast<int>(NearIndex::kBuilt), batch_));
    return true;
  }

  BatchId batch_;
};

class RestoreWrite final : public CopyWrite {
 public:
  RestoreWrite(Connection connection, std::vector<BatchId> batches, const Progress& progress)
      : CopyWrite(std::move(connection), progress), batches_(std::move(batches)) {}

  void write(std::span<const Puzzle> puzzles) override {
    copy_puzzles(puzzles, [](const Puzzle& puzzle) { return std::pair(puzzle.id, puzzle.batch); });
  }

 private:
  bool finish(Connection& connection, const Progress& progress,
              std::uint64_t /*classes*/) override {
    BulkChange(connection, progress).commit_new(batches_, marks());
    connection.run("SELECT pg_advisory_unlock_all()");
    return true;
  }

  std::vector<BatchId> batches_;
};

// Moves the sequences past the ids that a restore brings, so that single writes can go on beside
// it.
void reserve_ids(Connection& connection, PuzzleId last_puzzle, BatchId last_batch) {
  connection.run_script(fmt::format("BEGIN; {}; SELECT take_write_lock()", kLimitIdling));
  if (!connection.run("SELECT FROM batches LIMIT 1").empty()) {
    throw StoreError(StoreError::Kind::kRefused, "the destination already holds puzzles");
  }
  for (const auto& [sequence, last] :
       {std::pair("puzzles_id_seq", last_puzzle), std::pair("batches_id_seq", last_batch)}) {
    connection.run(
        fmt::format("SELECT setval('{0}', $1) FROM {0} WHERE last_value <= $1", sequence),
        Values(last));
  }
  connection.run_script("COMMIT");
}

}  // namespace

std::unique_ptr<BulkWrite> begin_import(Connection connection, Connection for_ids,
                                        const Batch& batch, const Progress& progress) {
  if (has_file(connection, batch)) return nullptr;
  connection.run_script("BEGIN");
  connection.run_long(progress, kWaiting, "SELECT pg_advisory_xact_lock_shared($1::int, $2::int)",
                      Values(kLockSpace, kIdsLock));
  Batch numbered = batch;
  numbered.id = connection.run("SELECT nextval('batches_id_seq')").only().integer(0);
  return std::make_unique<ImportWrite>(std::move(connection), std::move(for_ids),
                                       std::move(numbered), progress);
}

std::unique_ptr<BulkWrite> begin_reindex(Connection connection, BatchId batch,
                                         const Progress& progress) {
  connection.run_script("BEGIN");
  return std::make_unique<ReindexWrite>(std::move(connection), batch, progress);
}

std::unique_ptr<BulkWrite> begin_restore(Connection connection, std::span<const Batch> batches,
                                         PuzzleId next_id, const Progress& progress) {
  std::vector<BatchId> ids;
  ids.reserve(batches.size());
  for (const Batch& batch : batches) ids.push_back(batch.id);
  std::sort(ids.begin(), ids.end());
  connection.run_long(progress, kWaiting, "SELECT pg_advisory_lock($1::int, $2::int)",
                      Values(kLockSpace, kIdsLock));
  reserve_ids(connection, next_id - 1, ids.empty() ? 0 : ids.back());
  // Removed rows may still have some of those ids.
  sweep(connection, progress);
  connection.run_script("BEGIN");
  for (const Batch& batch : batches) insert_batch(connection, batch);
  return std::make_unique<RestoreWrite>(std::move(connection), std::move(ids), progress);
}

}  // namespace kopi::postgres
