// The verdict on a file as a whole: what it has in common with each collection. It is worked out
// from all matches. In a collection, a puzzle's *partners* are its strongest matches there, if they
// are strong; docs/verdict.md says how each figure follows from them.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "catalog/check/common_transform.h"
#include "catalog/check/kind_counts.h"
#include "catalog/check/order.h"
#include "catalog/check/provenance.h"
#include "catalog/check/scanned_file.h"
#include "catalog/search/matcher.h"

namespace kopi {

struct Source {
  static constexpr std::size_t kMostPlotted = 1000;

  struct Point {
    std::uint64_t in_file = 0;
    std::uint64_t in_source = 0;
    MatchKind kind = MatchKind::kIdentical;
  };

  // How many puzzles were published first on each side, by the stated dates.
  struct First {
    std::uint64_t file = 0;
    std::uint64_t collection = 0;
    std::uint64_t unknown = 0;
  };

  std::optional<std::string> collection;
  std::uint64_t puzzles = 0;
  KindCounts summary;
  std::uint64_t reused_solutions = 0;  // Weak matches on a solution that generators reuse.
  OrderEvidence weak_order;            // Of the copies that are weak one by one.
  bool is_the_file = false;            // It was imported from the file, or has just its grids.

  // The rest is of the puzzles with a strong match.
  KindCounts strong;
  double expected = 0;  // For the weakest of them.
  OrderEvidence order;
  std::optional<CommonTransform> common;
  // Some puzzles had too many partners to take all, so `order` and `common` may be too low.
  bool cut_short = false;

  First first;
  Provenance in_file;
  Provenance in_source;  // Of each puzzle's oldest strong match.
  ProvedDates proved;
  ProvedDates proved_own;  // The other way round, if a collection is checked.

  std::uint64_t elsewhere = 0;
  std::vector<std::string> also_in;  // The most matched collections that have them; "" for none.

  std::vector<Point> points;  // For at most kMostPlotted puzzles, evenly spaced.

  bool has_telling_weak_order() const { return weak_order.chance < 1e-6; }
  std::uint64_t weak() const { return summary.total() - strong.total(); }
};

// Gathers the matches of a file, and sums them up. One thread at a time.
class SourceTally {
 public:
  // In the `incomplete` collections, a match may have been missed for any puzzle.
  SourceTally(const ScannedFile& file, std::set<std::string, std::less<>> incomplete);

  // Returns the strong match that was published first, if any has a date.
  std::optional<Candidate> add(KeyedOrdinals members, const ClassMatches& matches);
  // Those with the most strong matches first. `input` is the file's SHA-256, unless it is a
  // collection. Call it once.
  std::vector<Source> sum_up(StoreReader& reader, const std::optional<Digest>& input,
                             const Scope& scope, const Progress& progress);

 private:
  struct Link {
    std::uint64_t first_partner = 0;
    PuzzleId oldest = 0;
    Ordinal index;
    std::uint16_t partner_count = 0;
    MatchKind kind = MatchKind::kIdentical;
    // It and its one partner are bare records of the same grid. Unless that is sealed, it has
    // nothing to tell but its age, and need not be read.
    bool is_plain = false;
  };

  struct Links {
    std::deque<Link> links;
    std::vector<PuzzleId> partners;
    std::vector<Timestamp> ages;  // Of each of those.
    std::size_t most_partners = 1;
    Source source;

    Link add_partners(std::vector<AgeKey> puzzles);
    OrderEvidence order() const;
    std::span<const PuzzleId> partners_of(const Link& link) const {
      return std::span(partners).subspan(link.first_partner, link.partner_count);
    }
  };

  class Examination;

  void count_elsewhere(std::vector<Source>& sources) const;

  const ScannedFile& file_;
  std::set<std::string, std::less<>> incomplete_;
  std::size_t most_partners_;
  std::map<std::string, Links, std::less<>> by_collection_;
  std::map<std::string, Links, std::less<>> weak_copies_;
};

}  // namespace kopi
