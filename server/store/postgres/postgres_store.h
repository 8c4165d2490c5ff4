#pragma once

#include "store/connection_pool.h"
#include "store/postgres/sweep.h"
#include "store/store.h"

namespace kopi::postgres {

// Its methods are defined by job: in reader.cpp, single_write.cpp, bulk_write.cpp and so on. Each
// piece of bulk work is one transaction on a connection of its own.
class PostgresStore final : public Store {
 public:
  // `options.database` is a URL that libpq understands. Commits are durable whatever it says.
  PostgresStore(const FindEntries& find_entries, const StoreOptions& options);

  std::unique_ptr<StoreReader> read(View view) override;
  int reads_at_once() const override { return reads_at_once_; }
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
  // Brings the schema up to date, once however many servers start together. Throws kRefused, having
  // changed nothing, unless the database is kopi's, or is empty and `create` is set.
  static void prepare_database(Connection& connection, bool create);

  std::unique_ptr<BulkWrite> begin_batch(const Batch& batch, bool is_update,
                                         const Progress& progress) override;
  Connection connect_for_bulk() const { return Connection(url_, Connection::Use::kBulk); }

  std::string url_;
  int reads_at_once_;
  ConnectionPool<Connection> readers_;
  ConnectionPool<Connection> writers_;
  Sweeper sweeper_;
};

}  // namespace kopi::postgres
