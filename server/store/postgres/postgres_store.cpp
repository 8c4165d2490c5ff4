#include "store/postgres/postgres_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/support/ordered_pipeline.h"
#include "store/import_log.h"
#include "store/postgres/bulk_change.h"
#include "store/postgres/locks.h"
#include "store/postgres/rows.h"
#include "store/seal_tables.h"

namespace kopi::postgres {
namespace {

// Single writes take turns in the database, so one more than is writing keeps it busy. They have a
// pool of their own, so that a queue of them cannot keep readers out.
constexpr int kWriters = 2;
// A read from a server on this machine waits for these same cores, not for a network.
constexpr int kLocalReadsForACore = 3;

}  // namespace

PostgresStore::PostgresStore(const FindEntries& find_entries, const StoreOptions& options)
    : url_(options.database),
      reads_at_once_(options.connections),
      readers_(options.connections, [this] { return std::make_unique<Connection>(url_); }),
      writers_(kWriters, [this] { return std::make_unique<Connection>(url_); }),
      sweeper_(find_entries) {
  Connection connection = connect_for_bulk();
  if (connection.is_local()) {
    reads_at_once_ = std::min(reads_at_once_, kLocalReadsForACore * available_cores());
  }
  prepare_database(connection, options.create);
  sweeper_.sweep_unless_under_way(connection);
}

bool PostgresStore::remove_batches(const std::string& collection, std::optional<BatchId> only,
                                   const Progress& progress, const Actor& by) {
  Connection connection = connect_for_bulk();
  connection.run_script("BEGIN");
  lock_collection(connection, lock_key_of(collection), Sharing::kShared, progress);
  if (!only) SealTables(connection).move_tree(collection, {});
  const Event event = Event::removal(collection, only, by);
  const bool had_imports = forget_imports(connection, collection, only);
  if (!BulkChange(connection, event, progress).commit_removal(collection, only)) {
    if (had_imports) connection.run_script(appending(event, connection) + "; COMMIT");
    return had_imports;
  }
  sweeper_.sweep_apart(std::move(connection), progress);
  return true;
}

Store::Renamed PostgresStore::rename_collection(const std::string& from, const std::string& to,
                                                const Progress& progress, const Actor& by) {
  Connection connection = connect_for_bulk();
  connection.run_script(fmt::format("BEGIN; {}", kLimitIdling));
  for (const std::int64_t key : std::set{lock_key_of(from), lock_key_of(to)})
    lock_collection(connection, key, Sharing::kAlone, progress);
  connection.run_script("SELECT take_write_lock()");
  constexpr std::string_view kExists = "SELECT 1 FROM unnest(batches_of($1))";
  if (!connection.integer(kExists, from)) return Renamed::kMissing;
  if (connection.integer(kExists, to)) return Renamed::kTaken;
  connection.run("UPDATE batches SET collection = $2 WHERE id = ANY (batches_of($1))", from, to);
  connection.run(kRenameImports, to, from);
  SealTables(connection).move_tree(from, to);
  const Event event{.kind = Event::kRename, .by = by, .collection = to, .former_name = from};
  connection.run_script(appending(event, connection) + "; COMMIT");
  return Renamed::kDone;
}

void PostgresStore::transact(const std::function<std::optional<Event>(Sql&)>& work) {
  const auto lease = writers_.lease();
  Connection& connection = *lease;
  try {
    connection.reconnecting([&] { connection.run_script(fmt::format("BEGIN; {}", kLimitIdling)); });
    connection.run_script("SELECT take_write_lock()");
    const std::optional<Event> event = work(connection);
    connection.run_script((event ? appending(*event, connection) : "") + "; COMMIT");
  } catch (...) {
    connection.roll_back();
    throw;
  }
}

void PostgresStore::backup(const std::string& /*destination*/, const Progress& /*progress*/) {
  throw StoreError::refused(
      "back up a PostgreSQL database with `pg_dump --format=custom --file=FILE "
      "URL`, or make an SQLite file of it with `kopi copy --from URL --to FILE`");
}

}  // namespace kopi::postgres
