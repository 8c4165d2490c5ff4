#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catalog/depth.h"
#include "core/formats/reader.h"
#include "core/support/input_file.h"
#include "store/records.h"

// What the catalog is asked. It checks every value, and throws InputError naming the field.
namespace kopi {

// A puzzle or collection that was named does not exist.
class NotFound : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is stored stands in the way, as does a name that is taken.
class Conflict : public std::runtime_error {
 public:
  explicit Conflict(const std::string& cause) : Conflict(Diagnostic{"conflict", cause}) {}
  explicit Conflict(Diagnostic said)
      : std::runtime_error(said.message), diagnostic(std::move(said)) {}

  Diagnostic diagnostic;
  std::vector<std::pair<std::string, std::uint64_t>> counts;  // By name, for programs.
};

// The versions that a change was meant for, if it was meant for any. See version_of().
using Expected = std::optional<std::vector<std::string>>;

class StaleVersion : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// New values for some fields of a puzzle. An empty one clears its field.
struct Patch {
  using Text = std::optional<std::optional<std::string>>;

  Text title;
  Text author;
  Text source;
  std::optional<std::optional<Date>> published;
  std::optional<Details> details;
};

struct Page {
  static constexpr std::size_t kMaxLimit = 1000;

  std::size_t limit = 100;
  std::optional<std::string> cursor;
};

// Which collections to look in. A name that does not exist is NotFound, so that a typo cannot pass
// as a clean result.
struct Scope {
  std::vector<std::string> only;  // Empty for all puzzles, those in no collection too.
  std::vector<std::string> exclude;
  std::vector<BatchId> left_out;  // A checked file's own imports, ascending.
  PuzzleId before = std::numeric_limits<PuzzleId>::max();  // Only puzzles with lower ids.
  std::vector<PuzzleId> excused;                           // And not these, ascending.

  // "" stands for no collection.
  bool includes(std::string_view collection, BatchId batch) const;
  bool includes(const Member& one) const;
  bool includes(const Batch& one) const { return includes(one.collection.value_or(""), one.id); }

  friend bool operator==(const Scope&, const Scope&) = default;
};

struct SearchOptions {
  Depth depth = Depth::kExact;
  Scope scope;

  bool near() const { return depth >= Depth::kNear; }
  bool deep() const { return depth >= Depth::kDeep; }
  IndexSet indexes() const { return deep() ? kAllIndexes : near() ? kNearIndexes : kNoIndexes; }

  friend bool operator==(const SearchOptions&, const SearchOptions&) = default;
};

// The options that say how a file is to be read, by their names in requests.
Details settings_of(const ReadOptions& read);

// What becomes of a row whose grid the collection has, and of a puzzle that the file lacks.
enum class ImportMode : std::uint8_t {
  kAppend,   // It is stored again; it stays.
  kUpdate,   // It updates that puzzle; it stays.
  kReplace,  // It updates that puzzle; it is removed.
};

ImportMode parse_import_mode(std::string_view name);
std::string_view name_of(ImportMode mode);

struct ImportOptions {
  std::string collection;
  Description defaults;  // Author, source and date for the puzzles that the file gives none.
  IndexSet indexes = kAllIndexes;
  ReadOptions read;
  // Without one it appends, unless the collection already has most of the grids.
  std::optional<ImportMode> mode;
  bool dry_run = false;
  bool scratch = false;  // Only to be compared with, so its text need not be fit to keep.
  Actor by;
  std::optional<std::string> name;  // Of the file.
  bool indexes_all = false;         // The puzzles that the collection has get `indexes` too.
  Expected expected;                // Of the collection.
  // It keeps a submission from being taken for a repeat of anybody else's import.
  std::optional<std::string> submission;
  bool screen = true;
  // More new puzzles than this are left for Desk::catch_up().
  std::uint64_t most_screened = std::numeric_limits<std::uint64_t>::max();

  bool appends() const { return mode.value_or(ImportMode::kAppend) == ImportMode::kAppend; }
};

struct NamedInput {
  std::string name;
  InputFile file;
};

// What is checked, and against what: the stored puzzles, unless it says otherwise.
struct CheckRequest {
  static constexpr std::uint64_t kMostThorough = 2000;

  const InputFile* file = nullptr;
  SearchOptions search;
  bool thorough_if_small = false;     // In place of that depth, for up to kMostThorough puzzles.
  ReadOptions read;                   // For `against` too, but for its crops and corrections.
  std::optional<std::string> name;    // Of the file.
  Description about;                  // Of the file as a whole, and so a default for its puzzles.
  std::optional<std::string> stored;  // A collection, in place of the file.
  std::span<const NamedInput> against;
  Corrections against_corrections;     // For the only one of those.
  std::vector<std::string> arguments;  // The names by which a command would take the file.
  bool alone = false;                  // Against nothing but itself.
  bool include_own = false;            // Also against what an import of this very file stored.

  bool needs_catalog() const { return !alone && against.empty(); }
};

}  // namespace kopi
