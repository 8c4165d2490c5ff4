#pragma once

#include <optional>
#include <span>
#include <vector>

#include "catalog/search/candidate.h"
#include "catalog/search/stored_class.h"

namespace kopi {

// What one collection has of a class's matches.
struct CollectionMatch {
  std::optional<Candidate> best;  // Never kIdentical.
  // The puzzles that match as well as that one, or only some of them if `cut_short`.
  std::vector<AgeKey> closest;
  bool cut_short = false;
  const StoredClass::Copies* copies = nullptr;  // For kEquivalent.

  Dating dating;                // Of all its strong matches, whatever their kind.
  Candidate oldest;             // Of those.
  bool has_unexamined = false;  // A limit kept some of its puzzles from being compared.

  // Adds puzzles that match as `like` does, oldest first.
  void add(const Candidate& like, std::span<const AgeKey> puzzles, const Dating& dates,
           std::size_t keep);
  bool is_strong() const { return best && !best->strength.weak(); }
  // The strongest match of one grid of the class, which may be identical.
  Candidate best_for(const GridBytes& grid) const;
};

}  // namespace kopi
