#include "store/sqlite/sqlite_store.h"

#include <fmt/format.h>

#include <utility>

#include "store/import_log.h"
#include "store/seal_tables.h"
#include "store/sqlite/edit.h"
#include "store/sqlite/purge.h"
#include "store/sqlite/rows.h"

namespace kopi::sqlite {

SqliteStore::SqliteStore(const FindEntries& find_entries, const StoreOptions& options)
    : path_(prepare_database(options.database, options.create)),
      settings_{.durable = options.durable, .find_entries = find_entries},
      readers_(options.connections,
               [this] { return std::make_unique<Connection>(path_, settings_); }),
      writer_(1, [this] { return std::make_unique<Connection>(path_, settings_); }),
      waiting_(path_) {
  tidy_words();
  // Unless someone is at work on them, hidden batches are what a crash left.
  if (!writer_.lease()->integer("SELECT 1 FROM batches WHERE state != 2")) return;
  if (auto session = BulkSession::try_begin(path_, settings_))
    janitor_.run(purging(std::move(session)), {});
}

SqliteStore::~SqliteStore() {
  // A purge that is cut short tidies them when it is taken up again.
  if (!janitor_.stop()) tidy_words();
}

bool SqliteStore::remove_batches(const std::string& collection, std::optional<BatchId> only,
                                 const Progress& progress, const Actor& by) {
  constexpr std::string_view kThese = "collection = ?1 AND state = 2 AND id = coalesce(?2, id)";
  auto session = BulkSession::begin(path_, settings_, progress);
  bool found = false;
  session->step([&](Connection& connection) {
    connection.run(fmt::format("UPDATE totals SET puzzles = puzzles - (SELECT "
                               "coalesce(sum(b.puzzles), 0) FROM batches b WHERE {})",
                               kThese),
                   collection, only);
    found = connection.run(fmt::format("UPDATE batches SET state = ?3 WHERE {}", kThese),
                           collection, only, BatchState::kHidden) > 0;
    found = forget_imports(connection, collection, only) || found;
    if (found && !only) SealTables(connection).move_tree(collection, {});
    if (found) append_event(connection, Event::removal(collection, only, by));
  });
  session->commit();
  janitor_.run(purging(std::move(session)), progress);
  return found;
}

Store::Renamed SqliteStore::rename_collection(const std::string& from, const std::string& to,
                                              const Progress& progress, const Actor& by) {
  const auto session = BulkSession::begin(path_, settings_, progress);
  Renamed outcome = Renamed::kMissing;
  write([&](Connection& writer) {
    constexpr std::string_view kExists = "SELECT 1 FROM batches WHERE collection = ? AND state = 2";
    if (!writer.integer(kExists, from)) return;
    outcome = writer.integer(kExists, to) ? Renamed::kTaken : Renamed::kDone;
    if (outcome == Renamed::kTaken) return;
    writer.run("UPDATE batches SET collection = ? WHERE collection = ?", to, from);
    writer.run(kRenameImports, to, from);
    SealTables(writer).move_tree(from, to);
    append_event(writer, {.kind = Event::kRename, .by = by, .collection = to, .former_name = from});
  });
  return outcome;
}

void SqliteStore::transact(const std::function<std::optional<Event>(Sql&)>& work) {
  write([&](Connection& connection) {
    if (const std::optional<Event> event = work(connection)) append_event(connection, *event);
  });
}

void SqliteStore::write(const std::function<void(Connection&)>& work) {
  const std::lock_guard wanting_a_turn(waiting_);
  const auto writer = writer_.lease();
  Transaction transaction(*writer, Transaction::Mode::kWrite);
  work(*writer);
  transaction.commit();
}

// Its cost grows with the whole index, so a series of deletions gives it a twentieth of the time,
// and leaves the rest to a later deletion, or to the closing or next opening of the database.
void SqliteStore::tidy_words() noexcept {
  try {
    if (!writer_.lease()->integer("SELECT 1 FROM deleted_words")) return;
    const Clock::time_point began = Clock::now();
    write(erase_deleted_words);
    next_tidying_ = began + 20 * (Clock::now() - began);
  } catch (const std::exception&) {
    return;
  }
}

std::unique_ptr<BulkSession> SqliteStore::clean_session(const Progress& progress) const {
  auto session = BulkSession::begin(path_, settings_, progress);
  purge_hidden(*session, progress);
  return session;
}

}  // namespace kopi::sqlite
