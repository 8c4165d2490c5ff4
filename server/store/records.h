#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/description.h"
#include "core/grid/grid.h"
#include "core/match/near_keys.h"
#include "core/support/sha256.h"
#include "core/symmetry/hash.h"
#include "store/timestamp.h"

// The values that go into a Store and come out of it.
namespace kopi {

using PuzzleId = std::int64_t;
using BatchId = std::int64_t;

// One sighting of a puzzle.
struct Puzzle {
  PuzzleId id = 0;
  Grid grid;
  Grid canonical;
  Digest hash{};
  Timestamp received_at = 0;
  Description about;
  std::optional<std::string> collection;
  std::uint64_t position = 0;  // In its file, from 1; 0 if it came alone.
  std::uint64_t line = 0;      // Likewise.
  // For a puzzle that came alone: a digest of what was sent, by which a repeat is known.
  std::optional<Digest> request;
  BatchId batch = 0;

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

// Stored as these numbers.
enum class NearIndex : std::uint8_t {
  kDue = 0,  // Stored before there was such an index: to be added at the next start.
  kBuilt = 1,
  kLeftOut = 2,  // An exact-only import.
};

// Puzzles that appear and vanish together: one imported file, or all that were sent one by one to
// one collection, or to none. A collection is the batches that bear its name. None is empty.
struct Batch {
  BatchId id = 0;
  std::optional<std::string> collection;
  std::optional<Digest> file;  // The SHA-256 of an imported file.
  NearIndex near_index = NearIndex::kBuilt;
  std::uint64_t puzzles = 0;
  std::uint64_t classes = 0;  // In the file as imported; 0 without a file.
  Timestamp received_at = 0;

  friend bool operator==(const Batch&, const Batch&) = default;
};

struct Totals {
  std::uint64_t puzzles = 0;
  std::uint64_t classes = 0;
  PuzzleId next_id = 1;
  std::int64_t generation = 0;  // Grows with every change that a search could notice.
};

// Enough of a stored puzzle to rank it as a match.
struct Member {
  Key key = 0;
  PuzzleId id = 0;
  Timestamp first_recorded = 0;  // See first_recorded().
  PackedGrid grid{};
  PackedGrid canonical{};
  std::string_view collection;  // Empty for none. Valid only during the visit.
};

// The near index holds facts about classes, not records. An entry whose class has no visible
// puzzle is harmless, so entries are shared by all copies and need not appear in one step.
struct EditEntry {
  Key key = 0;  // One of edit_keys().
  Key class_key = 0;

  friend auto operator<=>(const EditEntry&, const EditEntry&) = default;
};

struct SolutionEntry {
  Key key = 0;  // SolutionProfile::key
  Key class_key = 0;
  CellSet placement;

  friend auto operator<=>(const SolutionEntry&, const SolutionEntry&) = default;
};

struct NearEntries {
  std::vector<EditEntry> edits;
  std::vector<SolutionEntry> solutions;

  // Appends the entries of the class with this canonical form.
  Solutions add_class(const Grid& form);
};

struct PuzzleFilter {
  std::optional<std::string> collection;
  std::optional<std::string> author;
  std::optional<Digest> hash;
  std::optional<BatchId> batch;
};

// The start of the day it was published if that is known, else when it was received.
Timestamp first_recorded(std::optional<std::string_view> published, Timestamp received_at);

// As unpack(), but a cell that is no digit is reported as damage.
Grid unpack_stored(const PackedGrid& packed);

// Details as databases hold them: a JSON object of strings, in order.
std::string encode_details(const Details& details);
Details decode_details(std::string_view json);

}  // namespace kopi
