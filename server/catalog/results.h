#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/requests.h"
#include "core/formats/reader.h"
#include "core/grid/solver.h"
#include "core/match/match.h"
#include "core/match/strength.h"
#include "store/records.h"

// What the catalog answers.
namespace kopi {

struct Match {
  Explanation explanation;  // From the puzzle asked about to `puzzle`.
  Puzzle puzzle;
  Strength strength;
};

// What a near search says about itself.
struct NearNotes {
  Solutions solutions = Solutions::kUnknown;
  // Collections with puzzles that are not in the indexes searched; "" stands for no collection.
  std::vector<std::string> unsearched;
  // Whether only a part of a large family on one solution was ranked. Totals still count it all.
  bool ranking_cut_short = false;
  // Only in a deep search: whether a crowd stopped it, so that similar puzzles may be missing.
  std::optional<bool> search_cut_short;
};

// One page of the matches of a grid.
struct Matches {
  AnyGrid grid;
  AnyGrid canonical;
  Digest hash{};
  std::uint64_t total = 0;
  std::vector<Match> matches;
  std::optional<std::string> next_cursor;
  std::optional<NearNotes> near;
  Depth depth = Depth::kExact;
  std::vector<Notice> incomplete;  // Why a match may have been missed.
};

struct SolvedPuzzle {
  Puzzle puzzle;
  Solutions solutions = Solutions::kUnknown;
};

struct AddedPuzzle {
  SolvedPuzzle stored;
  bool created = false;  // False if the same request was made before.
  Matches copies;        // The first page of its duplicates.
};

struct PuzzlePage {
  std::vector<Puzzle> puzzles;
  std::optional<std::string> next_cursor;
  std::optional<std::uint64_t> total;  // Only on the first page, as it may take reading them all.
};

struct HistoryPage {
  History changes;
  std::optional<std::string> next_cursor;
};

struct ImportPage {
  std::vector<ImportRecord> imports;  // Their batches are as they are now.
  std::optional<std::string> next_cursor;
};

struct EventPage {
  std::vector<Event> events;
  std::optional<std::string> next_cursor;
};

struct Collection {
  std::string name;
  std::uint64_t puzzles = 0;
  IndexSet indexes = kAllIndexes;  // Those that hold all its puzzles.
  Timestamp received_at = 0;       // Of its first puzzles.
  std::int64_t last_change = 0;    // In the journal. Only if it was asked for alone.
};

struct CollectionPage {
  std::vector<Collection> collections;  // By name.
  std::optional<std::string> next_cursor;
};

struct Stats {
  std::uint64_t puzzles = 0;
  std::uint64_t classes = 0;
  std::uint64_t collections = 0;
  std::uint64_t awaiting_index = 0;  // Puzzles that an upgrade has yet to index.
};

// What an import does to one field of a stored record.
struct FieldChange {
  PuzzleId id = 0;
  Change change;
  bool undoes_correction = false;  // The value that it replaces was put there by hand.
};

struct Imported {
  static constexpr std::size_t kMaxChanges = 100;

  std::string collection;
  std::uint64_t stored = 0;   // Rows that became new puzzles.
  std::uint64_t classes = 0;  // In the file.
  IndexSet indexes;
  ReadNotes notes;
  ImportMode mode = ImportMode::kAppend;
  bool dry_run = false;
  std::optional<BatchId> id;  // Of the import, if it changed anything.
  std::uint64_t updated = 0;
  std::uint64_t unchanged = 0;
  std::uint64_t removed = 0;
  std::uint64_t already_present = 0;  // Rows whose grid the collection had, cell for cell.
  bool repeat = false;                // The same `append` was made before.
  std::uint64_t deleted_since = 0;    // Of the puzzles that it stored then.
  std::vector<Notice> incomplete;     // Of the file, also for a repeat, which has no notes on it.
  std::vector<FieldChange> changes;   // The first kMaxChanges.
  std::vector<Puzzle> removals;       // Likewise.
  std::optional<std::uint64_t> reviews = 0;  // That it opened; nothing while screening goes on.
  bool screened = false;                     // It stored puzzles, and was asked to screen them.
};

struct Diagnosis {
  static constexpr std::size_t kMaxListed = 100;

  std::uint64_t puzzles = 0;
  std::uint64_t fault_count = 0;
  std::vector<std::string> faults;  // The first kMaxListed.
};

}  // namespace kopi
