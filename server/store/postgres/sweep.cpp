#include "store/postgres/sweep.h"

#include <fmt/format.h>

#include <set>

#include "store/postgres/locks.h"
#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

constexpr std::string_view kSweeping = "clearing away";

// Entries are found by working them out again, which spares the index a second order.
void release_entries(Connection& connection, const Result& rows) {
  std::set<PackedGrid> seen;
  IndexEntries entries;
  for (const Row& row : rows) {
    const IndexSet indexes{static_cast<std::uint32_t>(row.integer(2))};
    if (indexes.empty() || !seen.insert(row.bytes<PackedGrid>(1)).second) continue;
    entries.add_class(unpack_stored(row.bytes<PackedGrid>(1)), indexes);
  }
  if (seen.empty()) return;
  connection.run("SELECT release_entries($1::jsonb)", Values(encode_entries(entries)));
}

void sweep_batch(Connection& connection, BatchId batch, const Progress& progress) {
  static const std::string next_rows = fmt::format(
      "SELECT id, canonical, {} FROM puzzles_of($1, $2) p LIMIT 256", marked_indexes_sql("p.key"));
  for (PuzzleId after = 0;; progress.report({kSweeping})) {
    const Result rows = connection.run(next_rows, Values(batch, after));
    if (rows.empty()) break;
    release_entries(connection, rows);
    std::vector<PuzzleId> ids;
    for (const Row& row : rows) ids.push_back(row.integer(0));
    connection.run("DELETE FROM puzzles WHERE id = ANY ($1)", Values(ids));
    after = ids.back();
  }
  connection.run(
      "WITH runs AS (DELETE FROM id_runs WHERE batch = $1) DELETE FROM removed_batches WHERE id = "
      "$1",
      Values(batch));
}

template <typename Work>
void ignoring_failure(Work work) {
  try {
    work();
  } catch (...) {
    return;
  }
}

// The caller has the sweep lock.
void sweep_batches(Connection& connection, const Progress& progress) {
  // A step that a crash undoes is done again, so none need wait for the disk.
  const Result durability = connection.run("SELECT current_setting('synchronous_commit')");
  connection.run_script("SET synchronous_commit = off; SET idle_session_timeout = '60s'");
  for (const Row& row : connection.run("SELECT id FROM removed_batches")) {
    sweep_batch(connection, row.integer(0), progress);
  }
  connection.run(
      "SELECT pg_advisory_unlock($1::int, $2::int), set_config('synchronous_commit', $3, false)",
      Values(kLockSpace, kSweepLock, durability.only().string(0)));
}

}  // namespace

void sweep(Connection& connection, const Progress& progress) {
  connection.run_long(progress, kSweeping, "SELECT pg_advisory_lock($1::int, $2::int)",
                      Values(kLockSpace, kSweepLock));
  sweep_batches(connection, progress);
}

Janitor::Job sweeping(Connection connection) {
  return [own = std::make_shared<Connection>(std::move(connection))](const Progress& progress) {
    sweep(*own, progress);
  };
}

void sweep_unless_under_way(Connection& connection) {
  ignoring_failure([&] {
    const Result locked = connection.run(
        "SELECT WHERE CASE WHEN EXISTS (SELECT FROM removed_batches) "
        "THEN pg_try_advisory_lock($1::int, $2::int) END",
        Values(kLockSpace, kSweepLock));
    if (!locked.empty()) sweep_batches(connection, {});
  });
}

}  // namespace kopi::postgres
