#include "store/postgres/postgres_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/support/ordered_pipeline.h"
#include "store/connection_pool.h"
#include "store/postgres/bulk_change.h"
#include "store/postgres/bulk_write.h"
#include "store/postgres/inspect.h"
#include "store/postgres/locks.h"
#include "store/postgres/reader.h"
#include "store/postgres/rows.h"
#include "store/postgres/schema.h"
#include "store/postgres/single_write.h"
#include "store/postgres/sweep.h"

namespace kopi::postgres {
namespace {

// Single writes take turns in the database, so one more than is writing keeps it busy. They have a
// pool of their own, so that a queue of them cannot keep readers out.
constexpr int kWriters = 2;
// A read from a server on this machine waits for these same cores, not for a network.
constexpr int kLocalReadsForACore = 3;

class PostgresStore final : public Store {
 public:
  PostgresStore(const FindEntries& find_entries, const StoreOptions& options)
      : url_(options.database),
        reads_at_once_(options.connections),
        readers_(options.connections, [this] { return connect(); }),
        writers_(kWriters, [this] { return connect(); }),
        sweeper_(find_entries) {
    Connection connection = connect_for_bulk();
    if (connection.is_local()) {
      reads_at_once_ = std::min(reads_at_once_, kLocalReadsForACore * available_cores());
    }
    prepare_database(connection, options.create);
    sweeper_.sweep_unless_under_way(connection);
  }

  std::unique_ptr<StoreReader> read(View view) override {
    return make_reader(readers_.lease(), view);
  }

  int reads_at_once() const override { return reads_at_once_; }

  Added add(Puzzle puzzle, const IndexEntries& entries, const Actor& by) override {
    return add_puzzle(*writers_.lease(), std::move(puzzle), entries, by);
  }

  void edit(PuzzleId id, const Edit& edit, const Actor& by) override {
    edit_puzzle(*writers_.lease(), id, edit, by);
  }

  bool remove(PuzzleId id, const Guard& guard, const Actor& by) override {
    return remove_puzzle(*writers_.lease(), sweeper_.find_entries(), id, guard, by);
  }

  bool remove_batches(const std::string& collection, std::optional<BatchId> only,
                      const Progress& progress, const Actor& by) override {
    Connection connection = connect_for_bulk();
    connection.run_script("BEGIN");
    lock_collection(connection, lock_key_of(collection), Sharing::kShared, progress);
    if (!BulkChange(connection, Event::removal(collection, only, by), progress)
             .commit_removal(collection, only))
      return false;
    sweeper_.sweep_apart(std::move(connection), progress);
    return true;
  }

  Renamed rename_collection(const std::string& from, const std::string& to,
                            const Progress& progress, const Actor& by) override {
    Connection connection = connect_for_bulk();
    connection.run_script(fmt::format("BEGIN; {}", kLimitIdling));
    for (const std::int64_t key : std::set{lock_key_of(from), lock_key_of(to)})
      lock_collection(connection, key, Sharing::kAlone, progress);
    connection.run_script("SELECT take_write_lock()");
    const Result sizes = connection.run(
        "SELECT cardinality(batches_of($1)), cardinality(batches_of($2))", Values(from, to));
    if (sizes.only().integer(0) == 0) return Renamed::kMissing;
    if (sizes.only().integer(1) != 0) return Renamed::kTaken;
    connection.run("UPDATE batches SET collection = $2 WHERE id = ANY (batches_of($1))",
                   Values(from, to));
    const Event event{.kind = Event::kRename, .by = by, .collection = to, .former_name = from};
    connection.run_script(appending(event, connection) + "; COMMIT");
    return Renamed::kDone;
  }

  std::unique_ptr<BulkWrite> begin_update(const Batch& batch, const Progress& progress) override {
    return postgres::begin_update(connect_for_bulk(), connect_for_bulk(), sweeper_, batch,
                                  progress);
  }

  std::unique_ptr<BulkWrite> begin_import(const Batch& batch, const Progress& progress) override {
    return postgres::begin_import(connect_for_bulk(), connect_for_bulk(), sweeper_, batch,
                                  progress);
  }

  std::unique_ptr<IndexWrite> begin_reindex(BatchId batch, IndexSet added,
                                            const Progress& progress) override {
    return postgres::begin_reindex(connect_for_bulk(), batch, added, progress);
  }

  std::unique_ptr<BulkWrite> begin_restore(std::span<const Batch> batches, PuzzleId next_id,
                                           const Progress& progress) override {
    return postgres::begin_restore(connect_for_bulk(), sweeper_, batches, next_id, progress);
  }

  void backup(const std::string& /*destination*/, const Progress& /*progress*/) override {
    throw StoreError(StoreError::Kind::kRefused,
                     "back up a PostgreSQL database with `pg_dump --format=custom --file=FILE "
                     "URL`, or make an SQLite file of it with `kopi copy --from URL --to FILE`");
  }

  std::vector<std::string> inspect() override { return find_faults(connect_for_bulk()); }

 private:
  std::unique_ptr<Connection> connect() const {
    return std::make_unique<Connection>(url_, Connection::Use::kRequests);
  }

  Connection connect_for_bulk() const { return {url_, Connection::Use::kBulk}; }

  std::string url_;
  int reads_at_once_;
  ConnectionPool<Connection> readers_;
  ConnectionPool<Connection> writers_;
  Sweeper sweeper_;
};

}  // namespace

std::unique_ptr<Store> open_store(const FindEntries& find_entries, const StoreOptions& options) {
  return std::make_unique<PostgresStore>(find_entries, options);
}

}  // namespace kopi::postgres
