// Reads puzzles from any supported input. This is all that the rest of kopi needs of the formats;
// source.h is the other side, where a format plugs in. Faults throw InputError, and limits
// LimitError.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/grid/grid.h"
#include "core/puzzle/any_grid.h"
#include "core/puzzle/description.h"
#include "core/puzzle/origin.h"
#include "core/support/bytes.h"
#include "core/support/error.h"
#include "core/support/input_file.h"
#include "core/support/progress.h"
#include "core/text/dates.h"

namespace kopi {

// The families of text files. Other formats are always told by their content.
enum class Format : std::uint8_t { kList, kBlocks, kTable, kJson, kXml };

// Takes a name that users give to force a format; throws InputError listing the names otherwise.
Format parse_format(std::string_view name);
std::string_view name_of(Format format);

// Takes rules such as "diagonal,windows" or "boxes=3x2", and writes them as the notation does.
// Throws InputError.
std::string parse_rules(std::string_view text);

// What is read, which must outlive its reader. A stream is copied to disk only if its format seeks.
struct Input {
  // NOLINTBEGIN(google-explicit-constructor)
  Input(const InputFile& whole) : file(&whole), size(whole.size()) {}
  Input(ByteSource& bytes, std::uint64_t known_size = 0) : stream(&bytes), size(known_size) {}
  // NOLINTEND(google-explicit-constructor)

  const InputFile* file = nullptr;
  ByteSource* stream = nullptr;
  std::uint64_t size = 0;  // 0 if unknown.
};

struct ReadLimits {
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();  // After inflating.
  std::uint64_t puzzles = std::numeric_limits<std::uint64_t>::max();
  std::size_t text_length = 1000;  // Characters in a title, an author, a detail and the like.
  int json_depth = 32;
};

// The right grids for some that are read from pixels, by Entry::position.
using Corrections = std::map<std::uint64_t, AnyGrid>;

struct ReadOptions {
  std::optional<Format> format;       // Detected from the content unless given.
  std::optional<std::string> column;  // The column or field with the puzzles, if that is in doubt.
  bool skip_invalid = false;
  bool descriptions = true;  // False when only the grids are wanted.
  ReadLimits limits;
  std::optional<std::string> encoding;  // Of text that has no byte-order mark.
  DateOrder date_order = DateOrder::kUnknown;
  bool solutions = false;  // Fill Extras::solution.
  bool crops = false;      // Fill Origin::crop.
  bool columns = false;    // Fill Metadata::columns.
  bool stores = false;     // Text that cannot be decoded is a fault, and not just a notice.
  bool every_row = false;  // Positions also count the rows of a table that hold no puzzle.
  Corrections corrections;
  std::string rules;  // From parse_rules(): for the puzzles of which the file states none.
};

// What only kopi's own export says of a puzzle, each as the JSON that databases hold.
struct Carried {
  std::optional<std::string> reading;  // Its doubtful and corrected cells.
  std::optional<std::string> history;
};

// What a file says of a puzzle.
struct Metadata : Description {
  Carried carried;
  bool undecodable = false;  // It has U+FFFD in place of bytes that could not be decoded.
  bool unread_date = false;  // It has a date of its own, which is kept as typed among the details.

  // The columns or fields that the file has for this puzzle, though they may be empty.
  struct Columns {
    bool title = false;
    bool author = false;
    bool source = false;
    bool published = false;
    bool all_details = false;  // As in an export, where they share one column.
    std::vector<std::string> names;
  } columns;
};

// What only some puzzles have, kept apart so that those of a plain list pay nothing for it.
struct Extras : Origin {
  std::optional<Grid> solution;  // As the file states it, rightly or not.

  friend bool operator==(const Extras&, const Extras&) = default;
};

inline const Extras kNoExtras;

struct Entry {
  AnyGrid grid;
  std::uint64_t line = 0;                 // Where its cells start: a sheet's row, or 0 on a page.
  std::shared_ptr<const Metadata> about;  // Null when the file says nothing.
  std::shared_ptr<const Extras> more;     // Null when there are none.
  std::uint64_t position = 0;             // From 1, counting skipped entries too.

  const Extras& extras() const { return more ? *more : kNoExtras; }
  // With what `defaults` has where it states none.
  Description described(const Description& defaults = {}) const;
};

struct Skipped {
  std::uint64_t line = 0;
  std::string cause;
  Part part;
};

// Set for input that may hold puzzles and was not read: how many it is known to hold, or else 0.
using Unread = std::optional<std::uint64_t>;

struct Notice : Diagnostic {
  std::uint64_t line = 0;  // With `part`, the first place that it applies to.
  Part part;
  std::uint64_t count = 1;
  Unread unread;  // In all its places together.

  // "line 2 and 4 more: solutions were left out".
  std::string text(Spelling spelling = nullptr) const;
};

// What the user should hear about an input besides its puzzles.
struct ReadNotes {
  static constexpr std::size_t kMaxListed = 1000;

  std::vector<Notice> notices;
  std::vector<Skipped> skipped;  // The first kMaxListed.
  std::uint64_t skipped_total = 0;
  std::uint64_t skipped_files = 0;  // Of those: files of a zip or folder, or the rest of one.
  std::uint64_t idle_rows = 0;      // See ReadOptions::every_row.
  std::vector<Part> pages_without_grid;
  std::uint64_t doubtful_grids = 0;

  // Why some input that may hold puzzles was not read; empty if all was. Solutions, covers and
  // READMEs do not count.
  std::vector<Notice> incomplete() const;
  // How many grids or rows are known to be among that.
  std::uint64_t unread_puzzles() const;
};

// Streams the puzzles of an input. One thread at a time.
class PuzzleReader {
 public:
  // `progress` is called inside read(), and stops it by throwing.
  PuzzleReader(Input input, ReadOptions options, Progress progress = {});
  ~PuzzleReader();

  // Replaces `entries` with the next puzzles, at most `most`; false at the end of the input. A
  // fault such as a wrong count may show only at the end, and an input with no puzzle is a fault.
  bool read(std::vector<Entry>& entries, std::size_t most);

  // How much has been read, from 0 to 1; negative if unknown.
  double fraction() const;

  // Complete once read() has returned false.
  const ReadNotes& notes() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// Reads text that holds one grid in any form: the notation, nine lines, a framed block, a link.
AnyGrid read_single_grid(std::string_view text);

// True for text, gzipped or not; false for a workbook, a PDF, a picture, a zip or a folder.
bool can_filter(const InputFile& file);

// Writes such text again in its own format, with everything intact but the puzzles for which
// `keep` is false. `keep` gets each puzzle's index, from 0, as PuzzleReader would count it.
void filter_puzzles(Input input, const ReadOptions& options,
                    const std::function<bool(std::uint64_t)>& keep, const ByteSink& out);

}  // namespace kopi
