#include "store/sqlite/purge.h"

#include <vector>

#include "core/support/ordered_pipeline.h"
#include "store/sqlite/class_index.h"
#include "store/sqlite/edit.h"
#include "store/sqlite/rows.h"

namespace kopi::sqlite {
namespace {

constexpr std::string_view kClearing = "clearing away";

struct HiddenRow {
  PuzzleKey key;
  PackedGrid canonical;
  IndexSet indexes;  // Those that may have entries to take out.
};

// Reads a batch in short queries, which do not hold the log back as one long read would.
class HiddenRows {
 public:
  HiddenRows(Connection& connection, BatchId batch) : connection_(connection), batch_(batch) {}

  bool next(std::vector<HiddenRow>& rows) {
    rows.clear();
    Query query = connection_.query(
        "SELECT hash, id, canonical FROM puzzles WHERE batch = ? AND id > ? ORDER BY id LIMIT 512",
        batch_, after_);
    while (query.step()) {
      after_ = query.integer(1);
      rows.push_back({{key_of(query.bytes<Digest>(0)), after_}, query.bytes<PackedGrid>(2)});
    }
    return !rows.empty();
  }

 private:
  Connection& connection_;
  BatchId batch_;
  PuzzleId after_ = 0;
};

void purge_keys(BulkSession& session, BatchId batch, const Progress& progress) {
  SpillSorter<PuzzleKey> keys;
  HiddenRows source(session.connection(), batch);
  for (std::vector<HiddenRow> rows; source.next(rows);) {
    for (const HiddenRow& row : rows) keys.add(row.key);
    progress.report({kClearing});
  }
  session.step_through(keys, kClearing, progress, remove_keys);
  session.commit();
}

// Entries are found by working them out again, which spares the index a second order.
void purge_entries(BulkSession& session, BatchId batch, const Progress& progress) {
  Connection& connection = session.connection();
  const std::int64_t own =
      connection.integer("SELECT indexes | due_indexes FROM batches WHERE id = ?", batch).value();
  struct Job {
    std::vector<HiddenRow> rows;
    IndexEntries entries;
  };
  HiddenRows source(connection, batch);
  const auto read = [&](Job& job) {
    const Transaction reading(connection, Transaction::Mode::kRead);
    if (!source.next(job.rows)) return false;
    for (HiddenRow& row : job.rows) {
      if (is_keyed(connection, row.key.key)) continue;
      // It is in other indexes than its batch's if it was the last copy of a puzzle that was.
      row.indexes.bits = own | indexes_with(connection, row.key.key).bits;
    }
    return true;
  };
  const auto find_entries = [](Job& job) {
    job.entries = {};
    for (const HiddenRow& row : job.rows) {
      if (!row.indexes.empty()) job.entries.add_class(unpack_stored(row.canonical), row.indexes);
    }
  };
  EntrySorter sorter;
  const auto gather = [&](Job& job) {
    sorter.add(job.entries);
    progress.report({kClearing});
  };
  OrderedPipeline<Job>::run({read, find_entries, gather});
  session.step_through(sorter, kClearing, progress, release_entries);
}

void purge_rows(BulkSession& session, BatchId batch, const Progress& progress) {
  for (bool more = true; more; progress.report({kClearing})) {
    session.step([&](Connection& connection) {
      // From here on the rows cannot lead to their keys any more.
      connection.run("UPDATE batches SET state = ? WHERE id = ?", BatchState::kUnkeyed, batch);
      more = connection.run(
                 "DELETE FROM puzzles WHERE id IN "
                 "(SELECT id FROM puzzles WHERE batch = ? LIMIT ?)",
                 batch, BulkSession::kStepRows) > 0;
      if (!more) connection.run("DELETE FROM batches WHERE id = ?", batch);
    });
  }
}

std::vector<BatchId> batches_in(Connection& connection, BatchState state) {
  std::vector<BatchId> batches;
  for (Query rows = connection.query("SELECT id FROM batches WHERE state = ?", state);
       rows.step();) {
    batches.push_back(rows.integer(0));
  }
  return batches;
}

}  // namespace

void purge_hidden(BulkSession& session, const Progress& progress) {
  const std::vector<BatchId> unkeyed = batches_in(session.connection(), BatchState::kUnkeyed);
  const std::vector<BatchId> keyed = batches_in(session.connection(), BatchState::kHidden);
  for (const BatchId batch : keyed) purge_keys(session, batch, progress);
  if (!keyed.empty()) {
    session.step(
        [](Connection& writer) { writer.run("UPDATE totals SET classes = keyed_classes"); });
  }
  for (const BatchId batch : keyed) {
    session.commit();
    purge_entries(session, batch, progress);
    purge_rows(session, batch, progress);
  }
  for (const BatchId batch : unkeyed) purge_rows(session, batch, progress);
  if (!keyed.empty() || !unkeyed.empty()) session.step(erase_deleted_words);
  session.commit();
}

void try_purge_hidden(BulkSession& session, const Progress& progress) noexcept {
  try {
    // Stopping now would only leave the work to the next caller.
    purge_hidden(session, Progress([&](const Progress::Step& step) {
                   try {
                     progress.report(step);
                   } catch (...) {
                   }
                 }));
  } catch (const std::exception&) {
    session.roll_back();
  }
}

}  // namespace kopi::sqlite
