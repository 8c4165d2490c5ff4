#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <tuple>
#include <vector>

#include "catalog/results.h"
#include "store/store.h"

namespace kopi {

// A stored puzzle, as far as its age: the oldest sorts first.
struct AgeKey {
  Timestamp first_recorded = 0;
  PuzzleId id = 0;

  static constexpr AgeKey latest() { return {std::numeric_limits<Timestamp>::max()}; }

  friend auto operator<=>(const AgeKey&, const AgeKey&) = default;
};

// What the stated dates of some puzzles say together.
struct Dating {
  static constexpr Timestamp kNever = std::numeric_limits<Timestamp>::max();

  Timestamp start = kNever;  // No dated one was published before this moment.
  Timestamp end = kNever;    // One was published before this one.
  bool has_undated = false;
  AgeKey oldest = AgeKey::latest();  // That one, or else the first recorded.

  static Dating of(const Member& member);
  // True if the oldest is now that of `other`.
  bool add(const Dating& other);
};

// A match that has been found and ranked, but not yet explained. The strongest sorts first.
struct Candidate {
  MatchKind kind = MatchKind::kIdentical;
  int shared = 0;
  AgeKey puzzle;
  Strength strength;

  Candidate with(AgeKey other) const { return {kind, shared, other, strength}; }
  friend bool operator<(const Candidate& a, const Candidate& b) {
    return std::tuple(a.strength.weak(), a.kind, b.shared, a.puzzle) <
           std::tuple(b.strength.weak(), b.kind, a.shared, b.puzzle);
  }
};

// The strongest matches of a puzzle, in order, and how many there are in all.
struct Ranking {
  std::vector<Candidate> best;
  std::uint64_t total = 0;
  bool cut_short = false;  // NearNotes::ranking_cut_short
  bool search_cut_short = false;

  // Adds puzzles that match as `like` does, oldest first. No more than `keep` can matter.
  void add(const Candidate& like, std::span<const AgeKey> puzzles, std::size_t keep);
  // Sorts what has been added, and keeps the strongest.
  void settle(std::size_t keep);
};

// Explains candidates, taking their puzzles from `stored`, which is sorted by id. One
// whose puzzle has gone, or which only shared a key by coincidence, is left out.
std::vector<Match> explain_candidates(Explainer explainer, std::span<const Candidate> candidates,
                                      const std::vector<Puzzle>& stored);

// The puzzles of `candidates`, for explain_candidates().
std::vector<Puzzle> fetch_candidates(StoreReader& reader, std::span<const Candidate> candidates);

}  // namespace kopi
