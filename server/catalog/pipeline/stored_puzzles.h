#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "store/store.h"

namespace kopi {

// Walks through the stored puzzles that pass a filter, by id.
class StoredPuzzles {
 public:
  explicit StoredPuzzles(PuzzleFilter filter = {}) : filter_(std::move(filter)) {}

  // Replaces `puzzles` with the next ones; false at the end.
  bool next(StoreReader& reader, std::vector<Puzzle>& puzzles, std::size_t most = 2048) {
    puzzles = reader.list(filter_, after_, most);
    if (!puzzles.empty()) after_ = puzzles.back().id;
    return !puzzles.empty();
  }

 private:
  PuzzleFilter filter_;
  PuzzleId after_ = 0;
};

}  // namespace kopi
