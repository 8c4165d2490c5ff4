#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/puzzle/description.h"
#include "core/puzzle/origin.h"
#include "core/support/sha256.h"
#include "core/symmetry/any_form.h"
#include "core/symmetry/hash.h"
#include "store/grid_bytes.h"
#include "store/history.h"
#include "store/indexes.h"
#include "store/stored_text.h"
#include "store/timestamp.h"

// The values that go into a Store and come out of it.
namespace kopi {

using PuzzleId = std::int64_t;
using BatchId = std::int64_t;

// One record of a puzzle. That of a file which is only read has no id, and no time of receipt.
struct Puzzle {
  PuzzleId id = 0;
  AnyGrid grid;
  AnyGrid canonical;
  Digest hash{};
  Timestamp received_at = 0;
  Description about;
  std::optional<std::string> collection;
  std::uint64_t position = 0;  // In its file, from 1; 0 if it came alone.
  std::uint64_t line = 0;      // Likewise.
  // For a puzzle that came alone: a digest of what was sent, by which a repeat is known.
  std::optional<Digest> request;
  BatchId batch = 0;
  Origin origin;
  History history;
  // Not in its row: the catalog works these out from its seals, for answers.
  std::optional<Timestamp> sealed_at;
  bool breaks_seal = false;  // It was sealed, and then changed outside kopi.

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

// Puzzles that appear and vanish together: one imported file, or all that were sent one by one to
// one collection, or to none. A collection is the batches that bear its name. None is empty.
struct Batch {
  BatchId id = 0;
  std::optional<std::string> collection;
  std::optional<Digest> file;      // The SHA-256 of an imported file.
  IndexSet indexes = kAllIndexes;  // Those that hold all its classes.
  IndexSet due_indexes;            // Those that a migration wants added at the next start.
  std::uint64_t puzzles = 0;
  std::uint64_t classes = 0;  // In the file as imported; 0 without a file.
  Timestamp received_at = 0;
  // Those of the import, as encode_details() gives them. Release 1.0 did not keep them.
  std::optional<std::string> options;
  std::uint64_t added = 0;  // By the import. `puzzles` is how many of them are left.

  friend bool operator==(const Batch&, const Batch&) = default;
};

// An import that changed something, and has not been taken back.
struct ImportRecord {
  Batch batch;  // As the import made it, even if it added nothing. The id is the import's.
  std::optional<std::string> name;  // Of its file.
  std::uint64_t updated = 0;
  std::uint64_t removed = 0;
  PuzzleId to_screen = 0;  // Its puzzles from this id on have yet to be screened; 0 for none.
  std::uint64_t reviews = 0;
};

// Who made a change, if that is known.
using Actor = std::optional<std::string>;

// One committed change. Nothing ever changes or removes it, and it holds no grid or description.
struct Event {
  // Databases hold these names.
  static constexpr const char* kAdd = "add";
  static constexpr const char* kEdit = "edit";
  static constexpr const char* kDelete = "delete";
  static constexpr const char* kImport = "import";
  static constexpr const char* kTakeBack = "take_back";
  static constexpr const char* kDeleteCollection = "delete_collection";
  static constexpr const char* kRename = "rename";
  static constexpr const char* kReindex = "reindex";
  static constexpr const char* kCopy = "copy";
  static constexpr const char* kSeal = "seal";
  static constexpr const char* kScreen = "screen";
  static constexpr const char* kDecide = "decide";
  static constexpr const char* kReopen = "reopen";
  static constexpr const char* kAddToken = "add_token";
  static constexpr const char* kRevokeToken = "revoke_token";

  std::string kind;
  Actor by;
  std::optional<std::string> collection;
  std::optional<PuzzleId> puzzle;  // If only this one changed.
  std::optional<BatchId> batch;
  std::optional<std::string> former_name;  // Of a collection that was renamed.
  std::optional<Timestamp> at;             // The store sets it, unless it is given.
  std::int64_t seq = 0;                    // From 1, in the order of the commits, with no gaps.
  std::optional<std::string> detail;  // The reviews or the token, if those changed and no record.

  static Event removal(const std::string& collection, std::optional<BatchId> only,
                       const Actor& by) {
    return {only ? kTakeBack : kDeleteCollection, by, collection, {}, only};
  }

  friend bool operator==(const Event&, const Event&) = default;
};

struct BatchFilter {
  std::optional<std::string> collection;
  IndexSet lacking;  // Unless empty, only those that lack one of these.
  bool any_one = false;
};

struct Totals {
  std::uint64_t puzzles = 0;
  std::uint64_t classes = 0;
  PuzzleId next_id = 1;
  std::int64_t last_event = 0;
};

// Enough of a stored puzzle to rank it as a match.
struct Member {
  Key key = 0;
  PuzzleId id = 0;
  Timestamp first_recorded = 0;  // See first_recorded().
  GridBytes grid;
  GridBytes canonical;
  std::string_view collection;  // Empty for none. Valid only during the visit.
  BatchId batch = 0;
  std::optional<Date> published;
  bool is_bare = false;  // It has no author, no date but that of its receipt, and no history.

  static Member of(const Puzzle& one);
};

struct PuzzleFilter {
  std::optional<std::string> collection;
  std::optional<std::string> author;
  std::optional<Digest> hash;
  std::optional<BatchId> batch;
  // From search_words(). Each must begin a word of the title, the author or the source.
  std::vector<std::string> words;
  std::optional<Date> published;  // The puzzle's date must be this one, or lie within it.
  KindFilter kind;
};

// By this a puzzle is ranked among its copies: the start of its date, else the time at which a file
// says that it was first received, else when it was received here.
Timestamp first_recorded(const std::optional<Date>& published,
                         std::optional<std::string_view> first_received_at, Timestamp received_at);

}  // namespace kopi
