#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "store/desk_tables.h"
#include "store/import_log.h"
#include "store/postgres/bulk_change.h"
#include "store/postgres/edit.h"
#include "store/postgres/key_window.h"
#include "store/postgres/locks.h"
#include "store/postgres/postgres_store.h"
#include "store/postgres/rows.h"
#include "store/seal_tables.h"

namespace kopi::postgres {
namespace {

struct IdRun {
  BatchId batch = 0;
  PuzzleId first = 0;
  PuzzleId last = 0;

  friend auto operator<=>(const IdRun&, const IdRun&) = default;
};

constexpr std::size_t kRowsAtOnce = 8192;

// In key order, so that each page of an index is written once.
void copy_entries(Connection& connection, EntrySorter& sorter, const Progress& progress) {
  std::string_view table;
  Values rows;
  sorter.drain(kRowsAtOnce, "indexing", progress, [&](const IndexDefinition& index, auto entries) {
    if (index.table != table) {
      if (!table.empty()) connection.end_copy();
      connection.begin_copy(table = index.table);
    }
    rows.clear();
    for (const IndexEntry& entry : entries) {
      rows.begin_row(2 + index.payload_words);
      rows.add(entry.key, entry.class_key);
      for (int i = 0; i < index.payload_words; ++i) rows.add(entry.payload.at(i));
    }
    connection.copy(rows.bytes());
  });
  if (!table.empty()) connection.end_copy();
}

bool has_request(Connection& connection, const Batch& batch) {
  constexpr std::string_view kSql =
      "SELECT 1 FROM batches WHERE id = ANY (batches_of($1)) AND file = $2 "
      "AND options IS NOT DISTINCT FROM $3";
  return connection.integer(kSql, batch.collection, batch.file, batch.options).has_value();
}

void insert_batch(Connection& connection, const Batch& batch) {
  connection.run(
      "INSERT INTO batches (id, collection, file, indexes, due_indexes, puzzles, classes, "
      "received_at, options, added) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      batch.id, batch.collection, batch.file, batch.indexes.bits, batch.due_indexes.bits,
      batch.puzzles, batch.classes, Instant{batch.received_at}, batch.options, batch.added);
}

// Moves all the puzzles of a batch to their homes. The runs of ids that led to them may be gone.
void send_home(Connection& connection, BatchId from, std::span<const Revision::Home> homes) {
  for (const Revision::Home& home : homes) {
    if (!add_to_home(connection, home)) insert_batch(connection, home.batch);
    connection.run("UPDATE puzzles SET batch = $1 WHERE id = ANY ($2)", home.batch.id, home.ids);
    connection.run(
        "INSERT INTO id_runs SELECT $1, id, id FROM unnest($2) id WHERE id < coalesce((SELECT "
        "first_id FROM id_runs WHERE batch = $1 AND last_id >= id ORDER BY last_id LIMIT 1), id + "
        "1)",
        home.batch.id, home.ids);
  }
  connection.run("DELETE FROM id_runs WHERE batch = $1", from);
  connection.run("DELETE FROM batches WHERE id = $1", from);
}

// Puzzles stream into one COPY as they come. Their entries follow.
// Until the commit, these rows are in nobody's sight or way.
class CopyWrite : public BulkWrite {
 public:
  CopyWrite(Connection connection, const Progress& progress)
      : connection_(std::move(connection)), progress_(progress) {}

  bool commit(std::uint64_t classes, const Actor& by) override {
    if (run_) {
      window_.send_all(connection_);
      connection_.end_copy();
      runs_.add(*run_);
      copy_runs();
    }
    copy_entries(connection_, entries(), progress_);
    return finish(connection_, progress_, classes, by);
  }

 protected:
  // Commits, or returns false.
  virtual bool finish(Connection& connection, const Progress& progress, std::uint64_t classes,
                      const Actor& by) = 0;

  // place(puzzle) gives a puzzle's id and batch.
  template <typename Place>
  void copy_puzzles(std::span<const Puzzle> puzzles, Place place) {
    if (puzzles.empty()) return;
    if (!run_) connection_.begin_copy(fmt::format("puzzles (id, batch, {})", kContentColumns));
    for (const Puzzle& puzzle : puzzles) {
      const auto [id, batch] = place(puzzle);
      Values& row = window_.row_with(key_of(puzzle.hash));
      row.begin_row(2 + kContentColumnCount);
      row.add(id, batch);
      add_content(row, puzzle);
      classes_.add(mark_of(puzzle.hash));
      extend_runs(id, batch);
    }
    window_.send_some(connection_);
  }

  const Progress& progress() const { return progress_; }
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

  void copy_runs() {
    connection_.begin_copy("id_runs");
    runs_.drain(kRowsAtOnce, [&](std::span<const IdRun> runs) {
      rows_.clear();
      for (const IdRun& run : runs) {
        rows_.begin_row(3);
        rows_.add(run.batch, run.first, run.last);
      }
      connection_.copy(rows_.bytes());
      progress_.report({"indexing"});
    });
    connection_.end_copy();
  }

  Connection connection_;
  const Progress& progress_;
  KeyWindow window_;
  Values rows_;
  SpillSorter<ClassMark> classes_;
  SpillSorter<IdRun> runs_;
  std::optional<IdRun> run_;  // The latest, which is not among them yet.
};

class ImportWrite final : public CopyWrite {
 public:
  ImportWrite(Connection connection, Connection for_ids, Sweeper& sweeper, Batch batch,
              bool is_update, const Progress& progress)
      : CopyWrite(std::move(connection), progress),
        for_ids_(std::move(for_ids)),
        sweeper_(sweeper),
        batch_(std::move(batch)),
        is_update_(is_update) {}

  void write(std::span<const Puzzle> puzzles) override {
    if (puzzles.empty()) return;
    // Removed rows may still have the ids that these bring.
    if (puzzles[0].id != 0 && marks().added() == 0) sweeper_.sweep(for_ids_, progress());
    PuzzleId next =
        puzzles[0].id == 0 ? for_ids_.integer("SELECT take_ids($1)", puzzles.size()).value() : 0;
    copy_puzzles(puzzles, [&](const Puzzle& puzzle) {
      return std::pair(puzzle.id == 0 ? next++ : puzzle.id, batch_.id);
    });
  }

 private:
  bool finish(Connection& connection, const Progress& progress, std::uint64_t classes,
              const Actor& by) override {
    const Revision& changes = revision();
    if (marks().added() == 0 && changes.empty()) return true;
    batch_.puzzles = batch_.added = marks().added();
    batch_.classes = classes;
    const auto [record, event] = settle(batch_, by);
    log_import(connection, record, changes, progress);
    edit_puzzles(connection, changes.edited, changes.edit, progress);
    const Withdrawal withdrawn = withdraw(connection, changes.removed, progress);
    BulkChange change(connection, event, progress);
    if (!is_update_ && has_request(connection, batch_)) {
      connection.roll_back();
      return false;
    }
    if (batch_.puzzles > 0) insert_batch(connection, batch_);
    change.commit_new({&batch_.id, 1}, marks(), withdrawn, [&] {
      if (changes.taken_back) send_home(connection, batch_.id, changes.homes);
    });
    if (withdrawn.batch != 0) sweeper_.sweep_apart(std::move(connection), progress);
    return true;
  }

  Connection for_ids_;  // The first is busy with COPY.
  Sweeper& sweeper_;
  Batch batch_;
  bool is_update_;
};

class RestoreWrite final : public CopyWrite {
 public:
  RestoreWrite(Connection connection, std::vector<BatchId> batches, const Progress& progress)
      : CopyWrite(std::move(connection), progress), batches_(std::move(batches)) {}

  void write(std::span<const Puzzle> puzzles) override {
    copy_puzzles(puzzles, [](const Puzzle& puzzle) { return std::pair(puzzle.id, puzzle.batch); });
  }

 private:
  bool finish(Connection& connection, const Progress& progress, std::uint64_t /*classes*/,
              const Actor& by) override {
    if (carried() != nullptr) SealTables(connection).copy_from(SealTables(*carried()));
    BulkChange change(connection, {Event::kCopy, by}, progress);
    copy_imports(connection, carried());
    visit_carried([&](const Event& event) { connection.run_script(appending(event, connection)); });
    if (carried() != nullptr) DeskTables(connection).copy_from(DeskTables(*carried()));
    change.commit_new(batches_, marks());
    connection.run("SELECT pg_advisory_unlock_all()");
    return true;
  }

  std::vector<BatchId> batches_;
};

// Moves the sequences past the ids that a restore brings, so that single writes can go on beside
// it.
void reserve_ids(Connection& connection, PuzzleId last_puzzle, BatchId last_batch) {
  connection.run_script(fmt::format("BEGIN; {}; SELECT take_write_lock()", kLimitIdling));
  if (!connection.run("SELECT FROM batches LIMIT 1").empty())
    throw StoreError::refused("the destination already holds puzzles");
  for (const auto& [sequence, last] :
       {std::pair("puzzles_id_seq", last_puzzle), std::pair("batches_id_seq", last_batch)}) {
    connection.run(
        fmt::format("SELECT setval('{0}', $1) FROM {0} WHERE last_value <= $1", sequence), last);
  }
  connection.run_script("COMMIT");
}

}  // namespace

std::unique_ptr<BulkWrite> PostgresStore::begin_batch(const Batch& batch, bool is_update,
                                                      const Progress& progress) {
  Connection connection = connect_for_bulk();
  Connection for_ids = connect_for_bulk();
  if (!is_update && has_request(connection, batch)) return nullptr;
  connection.run_script("BEGIN");
  connection.run_long(progress, kWaiting, kShareUntilCommit, kLockSpace, kIdsLock);
  lock_collection(connection, lock_key_of(batch.collection.value()),
                  is_update ? Sharing::kAlone : Sharing::kShared, progress);
  Batch own = batch;
  own.id = connection.integer("SELECT nextval('batches_id_seq')").value();
  return std::make_unique<ImportWrite>(std::move(connection), std::move(for_ids), sweeper_,
                                       std::move(own), is_update, progress);
}

std::unique_ptr<IndexWrite> PostgresStore::begin_reindex(BatchId batch, IndexSet added,
                                                         const Progress& progress) {
  const auto connection = std::make_shared<Connection>(connect_for_bulk());
  return std::make_unique<IndexWrite>([=, &progress](EntrySorter& entries, const Actor& by) {
    connection->run_script("BEGIN");
    copy_entries(*connection, entries, progress);
    connection->run_script(fmt::format("{}; SELECT take_write_lock()", kLimitIdling));
    connection->run(kMarkIndexed, added.bits, batch);
    connection->run_script(
        appending({.kind = Event::kReindex, .by = by, .batch = batch}, *connection) + "; COMMIT");
  });
}

std::unique_ptr<BulkWrite> PostgresStore::begin_restore(std::span<const Batch> batches,
                                                        PuzzleId next_id,
                                                        const Progress& progress) {
  Connection connection = connect_for_bulk();
  std::vector<BatchId> ids;
  ids.reserve(batches.size());
  for (const Batch& batch : batches) ids.push_back(batch.id);
  std::sort(ids.begin(), ids.end());
  connection.run_long(progress, kWaiting, "SELECT pg_advisory_lock($1::int, $2::int)", kLockSpace,
                      kIdsLock);
  reserve_ids(connection, next_id - 1, ids.empty() ? 0 : ids.back());
  // Removed rows may still have some of those ids.
  sweeper_.sweep(connection, progress);
  connection.run_script("BEGIN");
  for (const Batch& batch : batches) {
    if (batch.puzzles > 0) insert_batch(connection, batch);
  }
  return std::make_unique<RestoreWrite>(std::move(connection), std::move(ids), progress);
}

}  // namespace kopi::postgres
