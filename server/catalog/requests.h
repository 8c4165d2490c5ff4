#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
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

// A name that is to be given is taken.
class Conflict : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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

  // "" stands for no collection.
  bool includes(std::string_view collection) const;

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

// What becomes of a row whose grid the collection has, and of a puzzle that the file lacks.
enum class ImportMode : std::uint8_t {
  kAppend,   // It is stored again; it stays.
  kUpdate,   // It updates that puzzle; it stays.
  kReplace,  // It updates that puzzle; it is removed.
};

ImportMode parse_import_mode(std::string_view name);
std::string_view name_of(ImportMode mode);

struct ImportOptions {
  static constexpr std::uint64_t kMostDeepByDefault = 100'000;

  std::string collection;
  Description defaults;  // Author, source and date for the puzzles that the file gives none.
  std::optional<IndexSet> indexes;  // By default all, but only the near ones for more puzzles.
  ReadOptions read;
  ImportMode mode = ImportMode::kAppend;
  bool dry_run = false;
  bool scratch = false;  // Only to be compared with, so its text need not be fit to keep.
  Actor by;
};

// What there is to say about a file that was read to be compared with.
struct ReadFile {
  std::string name;
  ReadNotes notes;
};

struct NamedInput {
  std::string name;
  InputFile file;
};

// What is checked, and against what: the stored puzzles, unless it says otherwise.
struct CheckRequest {
  const InputFile* file = nullptr;
  SearchOptions search;
  ReadOptions read;                   // For `against` too, but for its crops and corrections.
  std::optional<std::string> name;    // Of the file.
  Description about;                  // Of the file as a whole, and so a default for its puzzles.
  std::optional<std::string> stored;  // A collection, in place of the file.
  std::span<const NamedInput> against;
  bool alone = false;  // Against nothing but itself.

  bool needs_catalog() const { return !alone && against.empty(); }
};

}  // namespace kopi
