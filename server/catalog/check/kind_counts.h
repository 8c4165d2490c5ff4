#pragma once

#include <array>
#include <cstdint>
#include <numeric>

#include "catalog/requests.h"
#include "core/match/match.h"

namespace kopi {

// How many puzzles there are of each MatchKind but kDifferent.
struct KindCounts {
  std::array<std::uint64_t, 5> counts{};

  std::uint64_t& operator[](MatchKind kind) { return counts.at(static_cast<std::size_t>(kind)); }
  std::uint64_t operator[](MatchKind kind) const {
    return counts.at(static_cast<std::size_t>(kind));
  }
  std::uint64_t total() const { return std::reduce(counts.begin(), counts.end()); }
};

inline constexpr std::array kReportedKinds{MatchKind::kIdentical, MatchKind::kEquivalent,
                                           MatchKind::kEdited, MatchKind::kSameSolution,
                                           MatchKind::kSimilar};

inline bool is_searched(MatchKind kind, const SearchOptions& options) {
  return kind == MatchKind::kSimilar ? options.deep()
                                     : options.near() || kind <= MatchKind::kEquivalent;
}

}  // namespace kopi
