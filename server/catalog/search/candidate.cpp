#include "catalog/search/candidate.h"

#include <algorithm>

#include "core/support/sorted.h"

namespace kopi {

Dating Dating::of(const Member& member) {
  const std::optional<Date>& date = member.published;
  return {date ? date->start() : kNever,
          date ? date->end() : kNever,
          !date,
          {member.first_recorded, member.id}};
}

bool Dating::add(const Dating& other) {
  start = std::min(start, other.start);
  has_undated |= other.has_undated;
  if (std::tie(end, oldest) <= std::tie(other.end, other.oldest)) return false;
  end = other.end;
  oldest = other.oldest;
  return true;
}

void Ranking::add(const Candidate& like, std::span<const AgeKey> puzzles, std::size_t keep) {
  for (const AgeKey& puzzle : puzzles.first(std::min(keep, puzzles.size()))) {
    best.push_back(like.with(puzzle));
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
        matches.push_back({std::move(*explanation), puzzle, candidate.strength});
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
