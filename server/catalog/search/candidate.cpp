#include "catalog/search/candidate.h"

#include <algorithm>

#include "core/support/sorted.h"

namespace kopi {

void Ranking::add(MatchKind kind, int shared, std::span<const AgeKey> puzzles, std::size_t keep) {
  for (const AgeKey& puzzle : puzzles.first(std::min(keep, puzzles.size()))) {
    best.push_back({kind, shared, puzzle});
  }
}

void Ranking::settle(std::size_t keep) {
  std::sort(best.begin(), best.end());
  if (best.size() > keep) best.resize(keep);
}

std::vector<Match> explain_candidates(Explainer explainer, std::span<const Candidate> candidates,
                                      const std::vector<Puzzle>& stored) {
  std::vector<Match> matches;
  matches.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    for (const Puzzle& puzzle : items_with(stored, &Puzzle::id, candidate.puzzle.id)) {
      if (auto explanation = explainer.explain(puzzle.grid, candidate.kind)) {
        matches.push_back({std::move(*explanation), puzzle});
      }
    }
  }
  return matches;
}

std::vector<Puzzle> fetch_candidates(StoreReader& reader, std::span<const Candidate> candidates) {
  if (candidates.empty()) return {};
  std::vector<PuzzleId> ids;
  ids.reserve(candidates.size());
  for (const Candidate& candidate : candidates) ids.push_back(candidate.puzzle.id);
  sort_distinct(ids);
  return reader.puzzles(ids);
}

}  // namespace kopi
