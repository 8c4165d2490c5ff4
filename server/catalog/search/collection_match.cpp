#include "catalog/search/collection_match.h"

#include <algorithm>
#include <tuple>

namespace kopi {
namespace {

// A clue added to the one is as small an edit as a clue dropped from it.
auto standing_of(const Candidate& one) {
  return std::tuple(one.strength.weak(), one.kind,
                    one.kind == MatchKind::kEdited ? 0 : -one.shared);
}

}  // namespace

void CollectionMatch::add(const Candidate& like, std::span<const AgeKey> puzzles,
                          const Dating& dates, std::size_t keep) {
  if (!like.strength.weak() && dating.add(dates)) oldest = like.with(dates.oldest);
  if (!best || standing_of(like) < standing_of(*best)) {
    best = like.with(puzzles.front());
    closest.clear();
    cut_short = false;
  }
  if (like.strength.weak() || standing_of(like) != standing_of(*best)) return;
  best->strength.expected = std::min(best->strength.expected, like.strength.expected);
  const std::size_t taken = std::min(keep - closest.size(), puzzles.size());
  cut_short |= taken < puzzles.size();
  std::ranges::copy(puzzles.first(taken), std::back_inserter(closest));
}

Candidate CollectionMatch::best_for(const GridBytes& grid) const {
  Candidate found = best.value();
  if (copies == nullptr) return found;
  if (const auto same = copies->identical_to(grid); !same.empty()) {
    found.kind = MatchKind::kIdentical;
    found.puzzle = same.front().puzzle;
  }
  return found;
}

}  // namespace kopi
