#include "store/sqlite/purge.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "core/support/ordered_pipeline.h"
#include "store/sqlite/class_index.h"
#include "store/sqlite/edit.h"
#include "store/sqlite/entry_block.h"
#include "store/sqlite/entry_table.h"
#include "store/sqlite/rows.h"

namespace kopi::sqlite {
namespace {

constexpr std::string_view kClearing = "clearing away";

struct HiddenRow {
  PuzzleKey key;
  GridBytes canonical;
  IndexSet indexes;  // Those that may have entries to take out.
};

// Reads batches in short queries, which do not hold the log back as one long read would.
class HiddenRows {
 public:
  HiddenRows(Connection& connection, std::span<const BatchId> batches)
      : connection_(connection), batches_(batches) {}

  bool next(std::vector<HiddenRow>& rows) {
    constexpr std::size_t kRows = 512;
    rows.clear();
    while (!batches_.empty()) {
      Query query = connection_.query(
          "SELECT hash, p.id, canonical, indexes | due_indexes FROM batches b CROSS JOIN puzzles p "
          "WHERE b.id = ?1 AND batch = ?1 AND p.id > ?2 ORDER BY p.id",
          batches_.front(), after_);
      while (query.step()) {
        after_ = query.integer(1);
        rows.push_back({{key_of(query.bytes<Digest>(0)), after_},
                        GridBytes(query.field(2)),
                        {static_cast<std::uint32_t>(query.integer(3))}});
        if (rows.size() == kRows) return true;
      }
      batches_ = batches_.subspan(1);
      after_ = 0;
    }
    return !rows.empty();
  }

 private:
  Connection& connection_;
  std::span<const BatchId> batches_;
  PuzzleId after_ = 0;
};

void purge_keys(BulkSession& session, std::span<const BatchId> batches, const Progress& progress) {
  SpillSorter<PuzzleKey> keys;
  HiddenRows source(session.connection(), batches);
  for (std::vector<HiddenRow> rows; source.next(rows);) {
    for (const HiddenRow& row : rows) keys.add(row.key);
    progress.report({kClearing});
  }
  session.step_through(keys, kClearing, progress, remove_keys);
  session.step([](Connection& writer) { writer.run("UPDATE totals SET classes = keyed_classes"); });
  session.commit();
}

// Entries are found by working them out again, which spares the index a second order.
void purge_entries(BulkSession& session, std::span<const BatchId> batches,
                   const Progress& progress) {
  Connection& connection = session.connection();
  struct Job {
    std::vector<HiddenRow> rows;
    IndexEntries entries;
  };
  HiddenRows source(connection, batches);
  std::set<Key> living_stems;
  PuzzleId seen = connection.integer("SELECT next_id - 1 FROM totals").value_or(0);
  const auto read = [&](Job& job) {
    const Transaction reading(connection, Transaction::Mode::kRead);
    if (!source.next(job.rows)) return false;
    for (HiddenRow& row : job.rows) {
      const Key key = row.key.key;
      const std::vector<Key> living = classes_with_stem(connection, stem_of(key));
      if (std::ranges::find(living, key) != living.end()) {
        row.indexes = kNoIndexes;
        continue;
      }
      if (!living.empty()) living_stems.insert(stem_of(key));
      // It is in other indexes than its batch's if it was the last copy of a puzzle that was.
      row.indexes = indexes_with(connection, key, row.indexes);
    }
    return true;
  };
  const auto work_out = [&](Job& job) {
    job.entries = {};
    for (const HiddenRow& row : job.rows) {
      if (!row.indexes.empty())
        connection.find_entries()(job.entries, row.canonical.grid(), row.indexes);
    }
  };
  EntrySorter sorter;
  const auto gather = [&](Job& job) {
    sorter.add(job.entries);
    progress.report({kClearing});
  };
  OrderedPipeline<Job>::run({read, work_out, gather});
  const auto release = [&](Connection& writer, const IndexDefinition& index, auto entries) {
    // Single writes may bring a class back meanwhile.
    for (const Query& added :
         writer.query("SELECT id, hash FROM puzzles WHERE id > ? ORDER BY id", seen)) {
      seen = added.integer(0);
      living_stems.insert(stem_of(key_of(added.bytes<Digest>(1))));
    }
    release_entries(writer, index, entries, living_stems);
  };
  session.step_through(sorter, kClearing, progress, release);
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
  return read_all(connection.query("SELECT id FROM batches WHERE state != 2 AND state = ?", state),
                  read_id);
}

}  // namespace

void purge_hidden(BulkSession& session, const Progress& progress) {
  const std::vector<BatchId> unkeyed = batches_in(session.connection(), BatchState::kUnkeyed);
  const std::vector<BatchId> keyed = batches_in(session.connection(), BatchState::kHidden);
  if (!keyed.empty()) {
    purge_keys(session, keyed, progress);
    purge_entries(session, keyed, progress);
  }
  for (const BatchId batch : keyed) purge_rows(session, batch, progress);
  for (const BatchId batch : unkeyed) purge_rows(session, batch, progress);
  if (!keyed.empty() || !unkeyed.empty()) session.step(erase_deleted_words);
  session.commit();
}

Janitor::Job purging(std::unique_ptr<BulkSession> session) {
  return [own = std::shared_ptr(std::move(session))](const Progress& progress) {
    purge_hidden(*own, progress);
  };
}

}  // namespace kopi::sqlite
