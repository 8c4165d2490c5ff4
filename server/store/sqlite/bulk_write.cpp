#include <utility>

#include "store/desk_tables.h"
#include "store/import_log.h"
#include "store/seal_tables.h"
#include "store/sqlite/class_index.h"
#include "store/sqlite/edit.h"
#include "store/sqlite/entry_table.h"
#include "store/sqlite/purge.h"
#include "store/sqlite/rows.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi::sqlite {
namespace {

// Rows go into hidden batches as they come, then all keys go in sorted, and one small transaction
// makes the batches visible. So other writers never wait for long, and no page is written twice.
// Only a revision makes that transaction longer, by the puzzles that it changes.
class HiddenWrite : public BulkWrite {
 public:
  HiddenWrite(std::unique_ptr<BulkSession> session, Janitor& janitor, const Progress& progress)
      : session_(std::move(session)), janitor_(janitor), progress_(progress) {}

  ~HiddenWrite() override {
    if (committed_) return;
    session_->roll_back();
    janitor_.run(purging(std::move(session_)), progress_);
  }

  bool commit(std::uint64_t classes, const Actor& by) override {
    session_->step([&](Connection& connection) {
      connection.run("UPDATE batches SET state = ? WHERE state != 2 AND state = ?",
                     BatchState::kHidden, BatchState::kUnkeyed);
    });
    // Keys first: once a class has one, a concurrent deletion leaves its entries alone.
    session_->step_through(keys_, "indexing", progress_, add_keys);
    session_->step_through(entries(), "indexing", progress_, add_entries);
    session_->step([&](Connection& connection) {
      finish(connection, classes, by);
      connection.run(
          "UPDATE totals SET classes = keyed_classes, puzzles = "
          "puzzles + (SELECT coalesce(sum(b.puzzles), 0) FROM batches b WHERE state != 2)");
      connection.run("DELETE FROM batches WHERE state != 2 AND puzzles = 0");
      connection.run("UPDATE batches SET state = ? WHERE state != 2", BatchState::kVisible);
      edit_puzzles(connection, revision().edited, revision().edit, progress_);
      hide_puzzles(connection, revision().removed, progress_);
      if (revision().taken_back) send_home(connection, id(), revision().homes);
    });
    session_->commit();
    committed_ = true;
    if (!revision().removed.empty()) janitor_.run(purging(std::move(session_)), progress_);
    return true;
  }

 protected:
  // Runs in the last transaction, and adds the event.
  virtual void finish(Connection& connection, std::uint64_t classes, const Actor& by) = 0;

  BulkSession& session() { return *session_; }
  void add_key(const Puzzle& puzzle, PuzzleId id) { keys_.add({key_of(puzzle.hash), id}); }
  const Progress& progress() const { return progress_; }
  std::uint64_t written() const { return keys_.added(); }

 private:
  std::unique_ptr<BulkSession> session_;
  Janitor& janitor_;
  const Progress& progress_;
  SpillSorter<PuzzleKey> keys_;
  bool committed_ = false;
};

class ImportWrite final : public HiddenWrite {
 public:
  ImportWrite(std::unique_ptr<BulkSession> begun, Janitor& janitor, Batch batch,
              const Progress& progress)
      : HiddenWrite(std::move(begun), janitor, progress), batch_(std::move(batch)) {
    batch_.id = 0;
  }

  void write(std::span<const Puzzle> puzzles) override {
    if (puzzles.empty()) return;
    std::vector<PuzzleId> ids;
    session().step([&](Connection& connection) {
      begin(connection);
      PuzzleId next = puzzles[0].id == 0 ? take_ids(connection, puzzles.size()) : 0;
      for (const Puzzle& puzzle : puzzles) ids.push_back(puzzle.id == 0 ? next++ : puzzle.id);
      insert_puzzles(connection, puzzles, batch_.id, ids);
    });
    for (std::size_t i = 0; i < ids.size(); ++i) add_key(puzzles[i], ids[i]);
  }

 private:
  void begin(Connection& connection) {
    if (batch_.id == 0) batch_.id = insert_batch(connection, batch_, BatchState::kUnkeyed);
  }

  void finish(Connection& connection, std::uint64_t classes, const Actor& by) override {
    if (written() == 0 && revision().empty()) return;
    begin(connection);
    batch_.added = written();
    batch_.classes = classes;
    const auto [record, event] = settle(batch_, by);
    log_import(connection, record, revision(), progress());
    append_event(connection, event);
    connection.run("UPDATE batches SET puzzles = ?1, added = ?1, classes = ?2 WHERE id = ?3",
                   written(), classes, batch_.id);
  }

  Batch batch_;
};

class RestoreWrite final : public HiddenWrite {
 public:
  using HiddenWrite::HiddenWrite;

  void write(std::span<const Puzzle> puzzles) override {
    session().step([&](Connection& connection) { insert_puzzles(connection, puzzles); });
    for (const Puzzle& puzzle : puzzles) add_key(puzzle, puzzle.id);
  }

 private:
  // The batches came with their counts.
  void finish(Connection& connection, std::uint64_t /*classes*/, const Actor& by) override {
    copy_imports(connection, carried());
    if (carried() != nullptr) SealTables(connection).copy_from(SealTables(*carried()));
    visit_carried([&](const Event& event) { append_event(connection, event); });
    if (carried() != nullptr) DeskTables(connection).copy_from(DeskTables(*carried()));
    append_event(connection, {Event::kCopy, by});
  }
};

}  // namespace

std::unique_ptr<BulkWrite> SqliteStore::begin_batch(const Batch& batch, bool is_update,
                                                    const Progress& progress) {
  auto session = clean_session(progress);
  constexpr std::string_view kRepeat =
      "SELECT 1 FROM batches WHERE collection = ? AND file = ? AND options IS ?";
  if (!is_update &&
      session->connection().integer(kRepeat, batch.collection, batch.file, batch.options))
    return nullptr;
  return std::make_unique<ImportWrite>(std::move(session), janitor_, batch, progress);
}

std::unique_ptr<IndexWrite> SqliteStore::begin_reindex(BatchId batch, IndexSet added,
                                                       const Progress& progress) {
  const std::shared_ptr session = clean_session(progress);
  return std::make_unique<IndexWrite>([=, &progress](EntrySorter& entries, const Actor& by) {
    session->step_through(entries, "indexing", progress, add_entries);
    session->step([&](Connection& connection) {
      connection.run(kMarkIndexed, added.bits, batch);
      append_event(connection, {.kind = Event::kReindex, .by = by, .batch = batch});
    });
    session->commit();
  });
}

std::unique_ptr<BulkWrite> SqliteStore::begin_restore(std::span<const Batch> batches,
                                                      PuzzleId next_id, const Progress& progress) {
  auto session = clean_session(progress);
  session->step([&](Connection& connection) {
    if (connection.integer("SELECT 1 FROM batches"))
      throw StoreError::refused("the destination already holds puzzles");
    for (const Batch& batch : batches) insert_batch(connection, batch, BatchState::kUnkeyed);
    connection.run("UPDATE totals SET next_id = max(next_id, ?)", next_id);
  });
  return std::make_unique<RestoreWrite>(std::move(session), janitor_, progress);
}

}  // namespace kopi::sqlite
