#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "catalog/import/stored_grids.h"
#include "catalog/requests.h"
#include "catalog/results.h"

namespace kopi {

// Gathers what the modes `update` and `replace` do to the puzzles that a collection already has.
class Update {
 public:
  // A row's own description, which is null if it has none, by the puzzle that it is paired with.
  using Rows = std::map<PuzzleId, std::shared_ptr<const Metadata>>;

  Update(Store& store, const ImportOptions& options);

  // Keeps the rows that would change their puzzles.
  void compare(Rows rows);
  // For a row whose grid the collection lacks.
  void note_new(const Puzzle& row);
  // Goes through the puzzles with an id below `end` that have no row: `replace` removes them, and
  // each may be a new row before its grid was mended.
  void look_at_unpaired(const StoredGrids& grids, PuzzleId end, const Progress& progress);

  // Fills in the counts, the changes, and notices for those that deserve a second look.
  void sum_up(Imported& result) const;

  // It refers to this object. Each row is applied to its puzzle as that is at the commit, so an
  // edit made meanwhile stays in the history, and in the fields that the file lacks.
  Revision revision(const BulkWrite& writer) const;

 private:
  Description updated(const std::shared_ptr<const Metadata>& row, const Puzzle& puzzle) const;
  void note_if_mended(const Puzzle& stored);

  Store& store_;
  const ImportOptions& options_;
  std::map<BatchId, Details> given_;  // The options of the collection's imports.
  Rows changing_;
  std::vector<FieldChange> first_changes_;
  std::vector<Puzzle> first_removals_;
  std::uint64_t histories_ = 0;  // Rows that bring a history, for records that have none.
  std::uint64_t dates_ = 0;
  std::uint64_t corrections_ = 0;
  std::multimap<std::string, Puzzle> new_rows_;  // The first few, by title or else by position.
  std::vector<Notice> mended_;
  std::vector<PuzzleId> removed_;
};

}  // namespace kopi
