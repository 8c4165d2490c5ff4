#include "store/postgres/sweep.h"

#include <set>

#include "store/postgres/locks.h"
#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

constexpr std::string_view kSweeping = "clearing away";

// A class that is in the near index has an entry under its own key.
constexpr std::string_view kNextRows = R"(
  SELECT id, canonical,
    EXISTS (SELECT FROM edit_keys WHERE key = p.key AND class_key = p.key OFFSET 0)
  FROM puzzles_of($1, $2) p LIMIT 256)";

// Entries are found by working them out again, which spares the index a second order.
void release_near_entries(Connection& connection, const Result& rows) {
  std::set<PackedGrid> forms;
  for (const Row& row : rows) {
    if (row.integer(2) != 0) forms.insert(row.bytes<PackedGrid>(1));
  }
  if (forms.empty()) return;
  NearEntries entries;
  for (const PackedGrid& form : forms) entries.add_class(unpack_stored(form));
  Values values;
  add_near_keys(values, entries);
  connection.run("SELECT release_near_entries($1, $2, $3, $4)", values);
}

void sweep_batch(Connection& connection, BatchId batch, const Progress& progress) {
  for (PuzzleId after = 0;; progress.report({kSweeping})) {
    const Result rows = connection.run(kNextRows, Values(batch, after));
    if (rows.empty()) break;
    release_near_entries(connection, rows);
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

void sweep_unless_under_way(Connection& connection) {
  const Result locked = connection.run(
      "SELECT WHERE CASE WHEN EXISTS (SELECT FROM removed_batches) "
      "THEN pg_try_advisory_lock($1::int, $2::int) END",
      Values(kLockSpace, kSweepLock));
  if (!locked.empty()) sweep_batches(connection, {});
}

}  // namespace kopi::postgres
