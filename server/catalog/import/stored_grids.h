#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "store/store.h"

namespace kopi {

// Finds a file's rows among the puzzles of a collection, cell for cell. It looks up the rows'
// classes, so the size of the collection does not matter.
class StoredGrids {
 public:
  struct Found {
    bool present = false;
    PuzzleId partner = 0;  // 0 if every puzzle with the grid has an earlier row as its partner.
    bool waits = false;    // It has a title that none of them has, so later rows choose first.
  };

  // Without `pairs`, no row gets a partner.
  StoredGrids(Store& store, std::string collection, bool pairs)
      : store_(store), collection_(std::move(collection)), pairs_(pairs) {}

  // For the next rows of the file. A row pairs with a puzzle of its own title, or else with the
  // first that is left. Give the rows that waited again at the end, as the `last`.
  std::vector<Found> find(std::span<const Puzzle> rows, bool last = false);

  bool is_paired(PuzzleId id) const { return paired_.contains(id); }

 private:
  using Title = std::optional<std::string>;
  struct Copies {
    std::map<PuzzleId, Title> by_id;
    std::set<std::pair<Title, PuzzleId>> by_title;
  };
  struct Class {
    std::size_t members = 0;  // In any collection.
    std::map<GridBytes, Copies> unpaired;
  };

  void load(std::span<const Puzzle> rows);

  Store& store_;
  std::string collection_;
  bool pairs_;
  std::unordered_map<Key, Class> classes_;  // Those of the latest rows, and all large ones.
  std::vector<Key> small_;
  std::unordered_set<PuzzleId> paired_;
};

}  // namespace kopi
