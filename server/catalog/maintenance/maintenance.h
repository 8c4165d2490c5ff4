#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/support/progress.h"
#include "store/store.h"

// Work on a whole database. All of it is safe beside a running server.
namespace kopi {

// Adds these indexes to every batch that lacks them, or to those of one collection. Returns the
// number of puzzles indexed.
std::uint64_t reindex(Store& store, const std::optional<std::string>& collection,
                      const Progress& progress, IndexSet wanted = kNearIndexes);

// Adds the indexes that a migration left due.
void finish_upgrade(Store& store, const Progress& progress);

// Copies one state of `from` into `to`, which holds no puzzle, all or nothing. Returns the number
// of puzzles.
std::uint64_t copy_database(Store& from, Store& to, const Progress& progress);

struct Diagnosis {
  static constexpr std::size_t kMaxListed = 100;

  std::uint64_t puzzles = 0;
  std::uint64_t fault_count = 0;
  std::vector<std::string> faults;  // The first kMaxListed.
};

// Runs the database's own checks, then recomputes every form, hash and key and looks each up.
Diagnosis diagnose(Store& store, const Progress& progress);

}  // namespace kopi
