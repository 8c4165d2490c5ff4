#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "catalog/results.h"
#include "store/desk_tables.h"
#include "store/store.h"

namespace kopi {

struct Review {
  ReviewRecord record;
  Puzzle puzzle;
  Match match;  // From `puzzle`.
};

struct ReviewPage {
  std::vector<Review> reviews;
  std::optional<std::string> next_cursor;
  std::int64_t open = 0;        // In all, whatever the filter.
  std::uint64_t screening = 0;  // Imports that may yet open more.
};

ReviewState parse_review_state(std::string_view name);

// With their records and matches. Those that have lost a record are left out.
std::vector<Review> explain_reviews(StoreReader& reader, std::span<const ReviewRecord> records);

// The reviews: opening, listing, deciding and announcing them. Thread-safe.
class Desk {
 public:
  Desk(Store& store, std::size_t text_length) : store_(store), text_length_(text_length) {}

  // Oldest first.
  ReviewPage reviews(const ReviewFilter& filter, const Page& page);
  Review review(ReviewId id);
  Decision decide(ReviewId id, const std::string& verdict, const std::optional<std::string>& note,
                  const Actor& by);
  void reopen(ReviewId id, const Actor& by);

  // These screen what has just been stored. That is on disk by then, so they leave what they cannot
  // finish to catch_up(), and do not throw.
  std::optional<std::uint64_t> screen(BatchId import, std::uint64_t most, const Progress& progress);
  void screen(const AddedPuzzle& added, const SearchOptions& searched);
  // Does all the screening that is left, by this process or any other.
  void catch_up(const Progress& progress);

  // The next reviews for the webhook, which were opened together. They stay next until they are
  // marked.
  std::vector<ReviewRecord> unannounced();
  void mark_announced(ReviewId last);

 private:
  void tidy();
  void set_decision(ReviewId id, const std::optional<Decision>& decision, const Actor& by);
  void screen_singles(const Progress& progress);
  void screen_lost(const Progress& progress);

  Store& store_;
  std::size_t text_length_;
  // What follows only spares catch_up() the work of this process's requests.
  std::mutex mutex_;
  std::multiset<BatchId> imports_in_hand_;
  std::set<PuzzleId> screened_singles_;
};

}  // namespace kopi
