#pragma once

#include <map>
#include <memory>
#include <vector>

#include "catalog/import/stored_grids.h"
#include "catalog/requests.h"

namespace kopi {

// Gathers what the modes `update` and `replace` do to the puzzles that a collection already has.
class Update {
 public:
  // A row's own description, which is null if it has none, by the puzzle that it is paired with.
  using Rows = std::map<PuzzleId, std::shared_ptr<const Metadata>>;

  Update(Store& store, const ImportOptions& options) : store_(store), options_(options) {}

  // Keeps the rows that would change their puzzles.
  void compare(Rows rows);
  // Notes the puzzles with an id below `end` that have no row.
  void remove_unpaired(const StoredGrids& grids, PuzzleId end, const Progress& progress);

  std::size_t updated() const { return changing_.size(); }
  std::size_t removed() const { return removed_.size(); }

  // It refers to this object. Each row is applied to its puzzle as that is at the commit, so an
  // edit made meanwhile stays in the history, and in the fields that the file lacks.
  Revision revision() const;

 private:
  Store& store_;
  const ImportOptions& options_;
  Rows changing_;
  std::vector<PuzzleId> removed_;
};

}  // namespace kopi
