#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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

// Until the transaction ends. An update or a renaming has a collection to itself, while other
// imports and deletions share it. Several are locked in the order of their keys.
std::int64_t lock_key_of(const std::string& collection);
enum class Sharing : std::uint8_t { kShared, kAlone };
void lock_collection(Connection& connection, std::int64_t key, Sharing sharing,
                     const Progress& progress);

// Puzzles that a transaction has moved to a batch of their own, which is to vanish.
struct Withdrawal {
  BatchId batch = 0;
  // The batches that they came from, and how many from each.
  std::vector<BatchId> sources;
  std::vector<std::int64_t> losses;
};

// Call it before a BulkChange begins.
Withdrawal withdraw(Connection& connection, std::span<const PuzzleId> ids,
                    const Progress& progress);

// Ends a transaction that makes whole batches appear or vanish, and keeps the totals exact.
//
// The count of classes changes by those that only these batches hold. Counting them takes a look-up
// for each puzzle, so it runs while single writes go on, and these leave a note of what they did.
// Under the write lock, only the classes in those notes are looked at again.
class BulkChange {
 public:
  // Waits until no other bulk change is between this point and its commit.
  BulkChange(Connection& connection, Event event, const Progress& progress);

  // The batches' rows and their puzzles are in this transaction, and `classes` are theirs. The
  // batches ascend, and no other has an id between them. `last_step` runs under the write lock.
  void commit_new(std::span<const BatchId> batches, SpillSorter<ClassMark>& classes,
                  const Withdrawal& withdrawn = {}, const std::function<void()>& last_step = {});
  // Leaves the puzzles' rows to sweep(). False if there is no such collection or batch.
  bool commit_removal(const std::string& collection, std::optional<BatchId> only);

 private:
  struct Count {
    std::vector<BatchId> batches;
    std::int64_t classes = 0;
    // The keys from each of these on were counted after the event beside it.
    std::vector<Key> first_keys;
    std::vector<std::int64_t> events;
  };

  // The classes that only this collection has, or only this batch.
  Count count_sole(const std::string& collection, std::optional<BatchId> only);
  void take_write_lock();
  void update_totals(const Count& count, int sign);
  void remove(const Count& count);
  void commit();

  Connection& connection_;
  Event event_;
  const Progress& progress_;
};

}  // namespace kopi::postgres
