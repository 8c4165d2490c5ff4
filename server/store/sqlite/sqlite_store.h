#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "core/support/ordered_pipeline.h"
#include "store/connection_pool.h"
#include "store/janitor.h"
#include "store/sqlite/bulk_session.h"
#include "store/store.h"

namespace kopi::sqlite {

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

// Its methods are defined by job: in reader.cpp, single_write.cpp, bulk_write.cpp and so on.
class SqliteStore final : public Store {
 public:
  SqliteStore(const FindEntries& find_entries, const StoreOptions& options);
  ~SqliteStore() override;

  std::unique_ptr<StoreReader> read(View view) override;
  int reads_at_once() const override { return available_cores(); }
  Added add(Puzzle puzzle, const IndexEntries& entries, const Actor& by) override;
  void edit(PuzzleId id, const Edit& edit, const Actor& by) override;
  bool remove(PuzzleId id, const Guard& guard, const Actor& by) override;
  bool remove_batches(const std::string& collection, std::optional<BatchId> only,
                      const Progress& progress, const Actor& by) override;
  Renamed rename_collection(const std::string& from, const std::string& to,
                            const Progress& progress, const Actor& by) override;
  std::unique_ptr<IndexWrite> begin_reindex(BatchId batch, IndexSet added,
                                            const Progress& progress) override;
  std::unique_ptr<BulkWrite> begin_restore(std::span<const Batch> batches, PuzzleId next_id,
                                           const Progress& progress) override;
  void transact(const std::function<std::optional<Event>(Sql&)>& work) override;
  void backup(const std::string& destination, const Progress& progress) override;
  std::vector<std::string> inspect() override;

 private:
  using Clock = std::chrono::steady_clock;

  // Brings the database to the current schema, in one transaction, creating it if allowed. Returns
  // its absolute path without links, which names it the same in every process.
  static std::string prepare_database(const std::string& path, bool create);

  std::unique_ptr<BulkWrite> begin_batch(const Batch& batch, bool is_update,
                                         const Progress& progress) override;
  // One that has no hidden batch left.
  std::unique_ptr<BulkSession> clean_session(const Progress& progress) const;
  void write(const std::function<void(Connection&)>& work);
  void tidy_words() noexcept;

  std::string path_;
  Connection::Settings settings_;
  ConnectionPool<Connection> readers_;
  ConnectionPool<Connection> writer_;
  WaitingWriters waiting_;
  std::atomic<Clock::time_point> next_tidying_;
  Janitor janitor_;
};

}  // namespace kopi::sqlite
