// The tables of reviews and tokens. schema/sqlite.sql describes their columns.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/match/strength.h"
#include "store/records.h"
#include "store/shared_tables.h"

namespace kopi {

using ReviewId = std::int64_t;

// Databases hold these numbers.
enum class ReviewState : std::uint8_t {
  kOpen,
  kDecided,
  kLost,  // One of its records has gone, so its puzzle is to be screened again.
  kGone,  // It is kept only as long as taking back an import might bring that record back.
};

struct Decision {
  std::string verdict;
  std::optional<std::string> note;
  Actor by;
  Timestamp at = 0;

  bool excuses() const { return verdict != "copy"; }
};

struct ReviewRecord {
  ReviewId id = 0;
  PuzzleId puzzle = 0;
  PuzzleId earlier = 0;
  BatchId batch = 0;
  std::int64_t arrival = 0;
  std::string kind;
  Strength strength;
  Timestamp opened_at = 0;
  ReviewState state = ReviewState::kOpen;
  std::optional<Decision> decision;
  std::optional<std::string> earlier_collection;  // Not in its row.
  Actor sent_by;                                  // Nor is this.
};

struct ReviewFilter {
  ReviewState state = ReviewState::kOpen;
  std::optional<std::string> collection;  // Of the puzzle, as is `batch`.
  std::optional<BatchId> batch;
  std::optional<std::string> earlier_collection;
};

struct DeskCounts {
  ReviewId last_review = 0;
  std::int64_t open = 0;
  std::int64_t screened = 0;
  std::int64_t tidied = 0;
  ReviewId announced = 0;
};

// How far an import has been screened.
struct Screening {
  PuzzleId next = 0;  // 0 when it is done.
  std::int64_t reviews = 0;
};

struct Token {
  std::string name;
  std::string role;
  std::optional<Digest> hash;  // Nothing once it is revoked.
  Timestamp created_at = 0;
  Actor created_by;
};

class DeskTables : public SharedTables {
 public:
  using SharedTables::SharedTables;

  DeskCounts counts();
  void set_counts(const DeskCounts& counts);

  // These are by id. The first takes any state.
  std::vector<ReviewRecord> reviews_between(ReviewId first, ReviewId last);
  std::vector<ReviewRecord> reviews(const ReviewFilter& filter, ReviewId after, std::size_t limit);
  // These are in no set order, and of any state.
  std::vector<ReviewRecord> reviews_of(PuzzleId first, PuzzleId last);
  std::vector<ReviewRecord> with_decisions(const std::string& collection);
  ReviewId review_after(ReviewId id);
  void add(std::span<const ReviewRecord> reviews);
  void set_decision(ReviewId id, const std::optional<Decision>& decision);
  // Moves a lost review on.
  void retire(ReviewId id);

  // Whether the journal has removals that the reviews do not show yet, and the remedy.
  bool is_untidy();
  void tidy();

  std::vector<BatchId> imports_to_screen();
  Screening screening(BatchId import);
  void set_screening(BatchId import, const Screening& screening);

  // From the journal: the event that brought an import or a puzzle, and what has come from one
  // event on.
  std::int64_t arrival_of(BatchId import);
  std::int64_t arrival_of_single(PuzzleId id);
  std::vector<BatchId> imports_since(std::int64_t event);
  PuzzleId first_single_since(std::int64_t event);  // 0 if there is none.

  // By name, the revoked ones too.
  std::vector<Token> tokens();
  // False if a token in force has that name.
  bool add(const Token& token);
  // False if none has.
  bool revoke(const std::string& name);

  // Call it when the other's journal has just been appended to this one.
  void copy_from(DeskTables other);

 private:
  std::int64_t last_event();
  std::vector<PuzzleId> removals_since(std::int64_t event);
};

}  // namespace kopi
