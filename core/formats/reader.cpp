#include "core/formats/reader.h"

#include <fmt/core.h>

#include "core/formats/decoding.h"
#include "core/formats/text.h"
#include "core/formats/text_input.h"

namespace kopi {

Format parse_format(std::string_view name) {
  if (name == "list") return Format::kList;
  if (name == "blocks") return Format::kBlocks;
  throw InputError(fmt::format("unknown input format {}; use list or blocks", excerpt(name)));
}

class PuzzleReader::State {
 public:
  State(ByteSource& source, ReadOptions read_options)
      : options(std::move(read_options)), decoded(source, options.limits.bytes), input(decoded) {}

  bool next(Entry& entry) {
    std::string cells;
    for (Line line; input.next_line(line);) {
      const std::string_view text = trimmed(line.text);
      if (text.empty() || text[0] == '#' || (line.number == 1 && text.size() < kSide)) continue;
      if (cells.empty()) entry.line = line.number;
      cells += text;
      if (text.size() != kSide || cells.size() == kCells) break;
    }
    if (cells.empty() && count == 0) throw InputError("the file holds no puzzle");
    if (cells.empty()) return false;
    if (++count > options.limits.puzzles) {
      throw LimitError(fmt::format("over the limit of {} puzzles", options.limits.puzzles));
    }
    try {
      entry.grid = Grid::parse(cells);
    } catch (const InputError& error) {
      throw InputError(error.cause(), {entry.line});
    }
    return true;
  }

  ReadOptions options;
  DecodedSource decoded;
  TextInput input;
  ReadNotes notes;
  std::uint64_t count = 0;
};

PuzzleReader::PuzzleReader(ByteSource& source, ReadOptions options)
    : state_(std::make_unique<State>(source, std::move(options))) {}

PuzzleReader::~PuzzleReader() = default;

bool PuzzleReader::read(std::vector<Entry>& entries, std::size_t most) {
  entries.clear();
  for (Entry entry; entries.size() < most && state_->next(entry);) entries.push_back(entry);
  return !entries.empty();
}

const ReadNotes& PuzzleReader::notes() const {
  return state_->notes;
}

Grid read_single_grid(std::string_view text) {
  std::string cells(text);
  std::erase_if(cells, is_space);
  return Grid::parse(cells);
}

void filter_puzzles(ByteSource& source, const ReadOptions& options,
                    const std::function<bool(std::uint64_t)>& keep, const ByteSink& out) {
  PuzzleReader reader(source, options);
  std::uint64_t index = 0;
  for (std::vector<Entry> entries; reader.read(entries, 1);) {
    if (keep(index++)) out(entries[0].grid.text() + '\n');
  }
}

}  // namespace kopi
