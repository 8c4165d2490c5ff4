#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/description.h"
#include "core/grid/grid.h"
#include "core/support/bytes.h"

// Reads puzzles from any supported file. Faults throw InputError, and limits LimitError.
namespace kopi {

enum class Format : std::uint8_t { kList, kBlocks, kTable, kJson, kXml };

// Takes a name that users give to force a format; throws InputError listing the names otherwise.
Format parse_format(std::string_view name);

struct ReadLimits {
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();  // After inflating.
  std::uint64_t puzzles = std::numeric_limits<std::uint64_t>::max();
  std::size_t text_length = 1000;  // Characters in a title, an author, a detail and the like.
  int json_depth = 32;
};

struct ReadOptions {
  std::optional<Format> format;       // Detected from the content unless given.
  std::optional<std::string> column;  // The column or field with the puzzles, if that is in doubt.
  bool skip_invalid = false;
  bool descriptions = true;  // False when only the grids are wanted.
  ReadLimits limits;
};

struct Entry {
  Grid grid;
  std::uint64_t line = 0;                    // Where its cells start.
  std::shared_ptr<const Description> about;  // Null when the file says nothing.
};

struct Skipped {
  std::uint64_t line = 0;
  std::string cause;
};

// What the user should hear about a file besides its puzzles.
struct ReadNotes {
  static constexpr std::size_t kMaxListed = 1000;

  std::vector<std::string> notices;
  std::vector<Skipped> skipped;  // The first kMaxListed.
  std::uint64_t skipped_total = 0;
};

// Streams the puzzles of `source`, which must outlive it. One thread at a time.
class PuzzleReader {
 public:
  PuzzleReader(ByteSource& source, ReadOptions options);
  ~PuzzleReader();

  // Replaces `entries` with the next puzzles, at most `most`; false at the end of the file. A
  // fault such as a wrong count may show only at the end, and a file with no puzzle is a fault.
  bool read(std::vector<Entry>& entries, std::size_t most);

  // Complete once read() has returned false.
  const ReadNotes& notes() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// Reads text that holds one grid in any form: 81 characters, nine lines, a framed block, a link.
Grid read_single_grid(std::string_view text);

// Writes `source` again in its own format, with everything intact but the puzzles for which
// `keep` is false. `keep` gets each puzzle's index, from 0, as PuzzleReader would count it.
void filter_puzzles(ByteSource& source, const ReadOptions& options,
                    const std::function<bool(std::uint64_t)>& keep, const ByteSink& out);

}  // namespace kopi
