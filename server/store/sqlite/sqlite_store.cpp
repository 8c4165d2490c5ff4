#include "store/sqlite/sqlite_store.h"

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <utility>

#include "core/support/ordered_pipeline.h"
#include "store/connection_pool.h"
#include "store/sqlite/backup.h"
#include "store/sqlite/bulk_write.h"
#include "store/sqlite/edit.h"
#include "store/sqlite/inspect.h"
#include "store/sqlite/purge.h"
#include "store/sqlite/reader.h"
#include "store/sqlite/rows.h"
#include "store/sqlite/schema.h"
#include "store/sqlite/single_write.h"

namespace kopi::sqlite {
namespace {

// Tells bulk work, in any process, for as long as single writes of this one want a turn.
class WaitingWriters {
 public:
  explicit WaitingWriters(const std::string& path) : locks_(path) {}

  // Named for std::lock_guard.
  void lock() {
    const std::lock_guard guard(mutex_);
    if (count_ == 0) locks_.share(LockFile::Lock::kWaiting);
    ++count_;
  }

  void unlock() {
    const std::lock_guard guard(mutex_);
    if (--count_ == 0) locks_.release(LockFile::Lock::kWaiting);
  }

 private:
  std::mutex mutex_;
  LockFile locks_;
  int count_ = 0;
};

class SqliteStore final : public Store {
 public:
  SqliteStore(const FindEntries& find_entries, const StoreOptions& options)
      : path_(prepare_database(options.database, options.create)),
        settings_{.durable = options.durable, .find_entries = find_entries},
        readers_(options.connections, [this] { return connect(); }),
        writer_(1, [this] { return connect(); }),
        waiting_(path_) {
    tidy_words();
    // Unless someone is at work on them, hidden batches are what a crash left.
    if (!writer_.lease()->integer("SELECT 1 FROM batches WHERE state != 2")) return;
    if (auto session = BulkSession::try_begin(path_, settings_))
      janitor_.run(purging(std::move(session)), {});
  }

  ~SqliteStore() override {
    // A purge that is cut short tidies them when it is taken up again.
    if (!janitor_.stop()) tidy_words();
  }

  std::unique_ptr<StoreReader> read(View view) override {
    return make_reader(readers_.lease(), view);
  }

  int reads_at_once() const override { return available_cores(); }

  Added add(Puzzle puzzle, const IndexEntries& entries, const Actor& by) override {
    return write(
        [&](Connection& writer) { return add_puzzle(writer, std::move(puzzle), entries, by); });
  }

  void edit(PuzzleId id, const Edit& edit, const Actor& by) override {
    write([&](Connection& writer) {
      edit_puzzles(writer, {&id, 1}, [&](Puzzle& puzzle) {
        const bool changed = edit(puzzle);
        if (changed) append_event(writer, {Event::kEdit, by, puzzle.collection, id});
        return changed;
      });
      return true;
    });
  }

  bool remove(PuzzleId id, const Guard& guard, const Actor& by) override {
    const bool removed =
        write([&](Connection& writer) { return remove_puzzle(writer, id, guard, by); });
    if (Clock::now() >= next_tidying_.load()) tidy_words();
    return removed;
  }

  bool remove_batches(const std::string& collection, std::optional<BatchId> only,
                      const Progress& progress, const Actor& by) override {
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
      if (found) append_event(connection, Event::removal(collection, only, by));
    });
    session->commit();
    janitor_.run(purging(std::move(session)), progress);
    return found;
  }

  Renamed rename_collection(const std::string& from, const std::string& to,
                            const Progress& progress, const Actor& by) override {
    const auto session = BulkSession::begin(path_, settings_, progress);
    return write([&](Connection& writer) {
      constexpr std::string_view kExists =
          "SELECT 1 FROM batches WHERE collection = ? AND state = 2";
      if (!writer.integer(kExists, from)) return Renamed::kMissing;
      if (writer.integer(kExists, to)) return Renamed::kTaken;
      writer.run("UPDATE batches SET collection = ? WHERE collection = ?", to, from);
      append_event(writer,
                   {.kind = Event::kRename, .by = by, .collection = to, .former_name = from});
      return Renamed::kDone;
    });
  }

  std::unique_ptr<BulkWrite> begin_update(const Batch& batch, const Progress& progress) override {
    return sqlite::begin_update(clean_session(progress), janitor_, batch, progress);
  }

  std::unique_ptr<BulkWrite> begin_import(const Batch& batch, const Progress& progress) override {
    return sqlite::begin_import(clean_session(progress), janitor_, batch, progress);
  }

  std::unique_ptr<IndexWrite> begin_reindex(BatchId batch, IndexSet added,
                                            const Progress& progress) override {
    return sqlite::begin_reindex(clean_session(progress), batch, added, progress);
  }

  std::unique_ptr<BulkWrite> begin_restore(std::span<const Batch> batches, PuzzleId next_id,
                                           const Progress& progress) override {
    return sqlite::begin_restore(clean_session(progress), janitor_, batches, next_id, progress);
  }

  void backup(const std::string& destination, const Progress& progress) override {
    write_backup(*readers_.lease(), destination, progress);
  }

  std::vector<std::string> inspect() override { return find_faults(*readers_.lease()); }

 private:
  using Clock = std::chrono::steady_clock;

  std::unique_ptr<Connection> connect() const {
    return std::make_unique<Connection>(path_, settings_);
  }

  template <typename Work>
  std::invoke_result_t<Work, Connection&> write(Work work) {
    const std::lock_guard wanting_a_turn(waiting_);
    const auto writer = writer_.lease();
    Transaction transaction(*writer, Transaction::Mode::kWrite);
    auto result = work(*writer);
    transaction.commit();
    return result;
  }

  // Its cost grows with the whole index, so a series of deletions gives it a twentieth of the time,
  // and leaves the rest to a later deletion, or to the closing or next opening of the database.
  void tidy_words() noexcept {
    try {
      if (!writer_.lease()->integer("SELECT 1 FROM deleted_words")) return;
      const Clock::time_point began = Clock::now();
      write([](Connection& writer) { return erase_deleted_words(writer); });
      next_tidying_ = began + 20 * (Clock::now() - began);
    } catch (const std::exception&) {
      return;
    }
  }

  std::unique_ptr<BulkSession> clean_session(const Progress& progress) const {
    auto session = BulkSession::begin(path_, settings_, progress);
    purge_hidden(*session, progress);
    return session;
  }

  std::string path_;
  Connection::Settings settings_;
  ConnectionPool<Connection> readers_;
  ConnectionPool<Connection> writer_;
  WaitingWriters waiting_;
  std::atomic<Clock::time_point> next_tidying_;
  Janitor janitor_;
};

}  // namespace

std::unique_ptr<Store> open_store(const FindEntries& find_entries, const StoreOptions& options) {
  try {
    return std::make_unique<SqliteStore>(find_entries, options);
  } catch (const StoreError& error) {
    throw StoreError(error.kind(), fmt::format("{}: {}", options.database, error.what()));
  }
}

}  // namespace kopi::sqlite
