#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/progress.h"
#include "core/support/spill_sorter.h"
#include "store/entry_sorter.h"
#include "store/sqlite/connection.h"
#include "store/sqlite/lock_file.h"

namespace kopi::sqlite {

// The right to do bulk work, which one party on a database has at a time. The work goes in as a
// series of transactions, cut short whenever a single write is waiting. One thread at a time.
class BulkSession {
 public:
  // Rows for one step(): a few milliseconds' work.
  static constexpr std::size_t kStepRows = 4096;

  // Null if another party has the right.
  static std::unique_ptr<BulkSession> try_begin(const std::string& path,
                                                const Connection::Settings& settings);
  static std::unique_ptr<BulkSession> begin(const std::string& path,
                                            const Connection::Settings& settings,
                                            const Progress& progress);

  // Runs work(Connection&) in a transaction that may stay open for later steps. A step is never
  // split, so it must leave the database consistent.
  template <typename Work>
  void step(Work work) {
    if (!transaction_) begin_transaction();
    work(connection_);
    end_step();
  }

  // Passes the sorter's values to work(Connection&, std::span<const Value>) in steps.
  template <typename Value, typename Work>
  void step_through(SpillSorter<Value>& sorter, std::string_view phase, const Progress& progress,
                    Work work) {
    commit();  // Sorting needs no lock.
    std::uint64_t done = 0;
    sorter.drain(kStepRows, [&](std::span<const Value> values) {
      step([&](Connection& connection) { work(connection, values); });
      done += values.size();
      progress.report({phase, 0, Progress::share(done, sorter.added())});
    });
  }

  // Likewise for work(Connection&, const IndexDefinition&, std::span<const IndexEntry>).
  template <typename Work>
  void step_through(EntrySorter& sorter, std::string_view activity, const Progress& progress,
                    Work work) {
    commit();
    sorter.drain(kStepRows, activity, progress, [&](const IndexDefinition& index, auto entries) {
      step([&](Connection& connection) { work(connection, index, entries); });
      // The next index is sorted before its first step, which needs no lock either.
      if (entries.size() < kStepRows) commit();
    });
  }

  void commit();
  // Gives up the steps since the last commit.
  void roll_back() { transaction_.reset(); }

  // For reading.
  Connection& connection() { return connection_; }

  // Public for std::make_unique. `locks` holds Lock::kBulk.
  BulkSession(std::unique_ptr<LockFile> locks, const std::string& path,
              const Connection::Settings& settings);

 private:
  using Clock = std::chrono::steady_clock;

  void begin_transaction();
  void end_step();

  std::unique_ptr<LockFile> locks_;
  Connection connection_;
  std::optional<Transaction> transaction_;
  Clock::time_point began_;
};

}  // namespace kopi::sqlite
