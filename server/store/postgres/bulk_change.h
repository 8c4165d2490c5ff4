#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/support/progress.h"
#include "core/support/spill_sorter.h"
#include "store/postgres/connection.h"
#include "store/records.h"

namespace kopi::postgres {

// The first 128 bits of a hash, which no two classes are known or expected to share.
struct ClassMark {
  Key key = 0;
  std::uint64_t rest = 0;

  friend auto operator<=>(const ClassMark&, const ClassMark&) = default;
};

ClassMark mark_of(const Digest& hash);

// Ends a transaction that makes whole batches appear or vanish, and keeps the totals exact.
//
// The count of classes changes by those that only these batches hold. Counting them takes a look-up
// for each puzzle, so it runs while single writes go on, and these leave a note of what they did.
// Under the write lock, only the classes in those notes are looked at again.
class BulkChange {
 public:
  // Waits until no other bulk change is between this point and its commit.
  BulkChange(Connection& connection, const Progress& progress);

  // The batches' rows and their puzzles are in this transaction, and `classes` are theirs. The
  // batches ascend, and no other has an id between them.
  void commit_new(std::span<const BatchId> batches, SpillSorter<ClassMark>& classes);
  // Leaves the puzzles' rows to sweep(). False if there is no such collection.
  bool commit_removal(const std::string& collection);

 private:
  struct Count {
    std::vector<BatchId> batches;
    std::int64_t classes = 0;
    // The keys from each of these on were counted in the generation beside it.
    std::vector<Key> first_keys;
    std::vector<std::int64_t> generations;
  };

  void take_write_lock();
  void update_totals(const Count& count, int sign);

  Connection& connection_;
  const Progress& progress_;
};

}  // namespace kopi::postgres
