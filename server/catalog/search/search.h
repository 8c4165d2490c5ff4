#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

#include "catalog/requests.h"
#include "catalog/results.h"
#include "catalog/search/candidate.h"
#include "catalog/search/large_classes.h"
#include "store/store.h"

namespace kopi {

// The last few long rankings, so that paging through 100,000 copies does not rank them again for
// every page. Thread-safe.
class RankingCache {
 public:
  struct Entry {
    AnyGrid grid;
    SearchOptions options;
    std::uint64_t searched = 0;              // Puzzles, by which the matches were judged.
    std::optional<std::int64_t> last_event;  // Of the database before it was ranked, if known.
    Ranking ranking;
  };

  std::shared_ptr<const Entry> find(const AnyGrid& grid, const SearchOptions& options);
  // Ignores short rankings.
  void offer(const std::shared_ptr<const Entry>& entry);

 private:
  std::mutex mutex_;
  std::deque<std::shared_ptr<const Entry>> entries_;
};

struct SearchCache {
  RankingCache rankings;
  LargeClasses classes;
};

// One page of the stored matches of `grid`, leaving out the puzzle `except`, if that is not 0.
Matches find_matches(StoreReader& reader, SearchCache& cache, const AnyGrid& grid, PuzzleId except,
                     const SearchOptions& options, const Page& page);

}  // namespace kopi
