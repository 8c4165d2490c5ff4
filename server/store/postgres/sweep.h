#pragma once

#include "core/support/progress.h"
#include "store/indexes.h"
#include "store/janitor.h"
#include "store/postgres/connection.h"

// Clears away the rows of removed batches, which no reader sees any more, and the near entries that
// only they needed. Each step is one statement, and anyone may take over after a crash.
namespace kopi::postgres {

class Sweeper {
 public:
  explicit Sweeper(FindEntries find_entries) : find_entries_(std::move(find_entries)) {}

  // Waits for any other sweeper first.
  void sweep(Connection& connection, const Progress& progress) const;
  // The same on a thread of its own, as Janitor::run(). What a failure leaves, the next sweep
  // takes.
  void sweep_apart(Connection connection, const Progress& progress);
  void sweep_unless_under_way(Connection& connection) const;

  const FindEntries& find_entries() const { return find_entries_; }

 private:
  FindEntries find_entries_;
  Janitor janitor_;
};

}  // namespace kopi::postgres
