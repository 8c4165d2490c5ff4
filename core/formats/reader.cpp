#include "core/formats/reader.h"

#include <fmt/core.h>

#include <deque>
#include <exception>
#include <iterator>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parse_driver.h"
#include "core/text/decoding.h"
#include "core/text/text.h"

namespace kopi {

Format parse_format(std::string_view name) {
  const std::string lower = lowercase(name);
  if (is_one_of(lower, {"list", "lines", "sdm"})) return Format::kList;
  if (is_one_of(lower, {"blocks", "block", "sdk", "ss", "pairwise"})) return Format::kBlocks;
  if (is_one_of(lower, {"csv", "tsv", "table"})) return Format::kTable;
  if (is_one_of(lower, {"json", "jsonl", "ndjson", "ipuz"})) return Format::kJson;
  if (is_one_of(lower, {"xml", "opensudoku"})) return Format::kXml;
  throw InputError(
      fmt::format("unknown input format {}; use list, blocks, csv, json or xml", excerpt(name)));
}

class PuzzleReader::State {
 public:
  State(ByteSource& source, ReadOptions options)
      : text_(source, options.limits.bytes), driver_(text_, std::move(options)) {}

  bool read(std::vector<Entry>& entries, std::size_t most) {
    if (failure_) std::rethrow_exception(failure_);
    entries.clear();
    for (; entries.size() < most && !surplus_.empty(); surplus_.pop_front()) {
      entries.push_back(std::move(surplus_.front()));
    }
    // The parser writes straight into the caller's vector.
    std::vector<Entry>& found = driver_.output().entries;
    found.swap(entries);
    try {
      for (bool more = true; more && found.size() < most;) more = driver_.advance();
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
    found.swap(entries);
    if (entries.size() > most) {
      std::move(entries.begin() + most, entries.end(), std::back_inserter(surplus_));
      entries.resize(most);
    }
    return !entries.empty();
  }

  const ReadNotes& notes() { return driver_.output().notes(); }

 private:
  DecodedSource text_;
  ParseDriver driver_;
  std::deque<Entry> surplus_;
  std::exception_ptr failure_;
};

PuzzleReader::PuzzleReader(ByteSource& source, ReadOptions options)
    : state_(std::make_unique<State>(source, std::move(options))) {}

PuzzleReader::~PuzzleReader() = default;

bool PuzzleReader::read(std::vector<Entry>& entries, std::size_t most) {
  return state_->read(entries, std::max<std::size_t>(most, 1));
}

const ReadNotes& PuzzleReader::notes() const {
  return state_->notes();
}

Grid read_single_grid(std::string_view text) {
  const std::string_view bare = trimmed(text);
  if (const auto clues = read_cells(bare)) return clues->grid;
  // On its own a word is a grid or a fault, never a count, a caption or several grids.
  if (bare.empty() || (bare.find_first_of(" \t\r\n,;:|/\"[") == bare.npos && is_ascii(bare[0]))) {
    throw InputError(bare.empty() ? "0 cells, expected 81" : why_not_grid(bare));
  }
  StringSource source(text);
  PuzzleReader reader(source, {.descriptions = false});
  std::vector<Entry> entries;
  reader.read(entries, 2);
  if (entries.size() > 1) throw InputError("more than one puzzle, expected one", {entries[1].line});
  return entries.at(0).grid;
}

}  // namespace kopi
