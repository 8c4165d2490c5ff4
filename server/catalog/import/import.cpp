#include "catalog/import/import.h"

#include <cstring>
#include <utility>

#include "catalog/pipeline/puzzle_stream.h"
#include "core/support/spill_sorter.h"
#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

struct ImportPiece {
  std::vector<Puzzle> puzzles;
  IndexEntries entries;
};

// Counts classes by 128 bits of their hashes, which no two are known or expected to share.
class ClassCounter {
 public:
  void add(const Digest& hash) {
    Prefix prefix;
    std::memcpy(&prefix, hash.data(), sizeof prefix);
    prefixes_.add(prefix);
  }

  std::uint64_t finish() {
    std::uint64_t count = 0;
    prefixes_.drain(65536, [&](std::span<const Prefix> distinct) { count += distinct.size(); });
    return count;
  }

 private:
  using Prefix = std::array<std::uint64_t, 2>;
  SpillSorter<Prefix> prefixes_;
};

Imported already_imported(Store& store, const Batch& wanted, IndexSet expected) {
  Imported result{.collection = wanted.collection.value()};
  result.notes.notices.emplace_back("the collection already has this file; nothing was stored");
  for (const Batch& batch : store.read(Store::View::kLatest)->batches()) {
    if (batch.collection != wanted.collection || batch.file != wanted.file) continue;
    result.classes = batch.classes;
    result.indexes = batch.indexes;
    if (batch.indexes.includes(expected)) continue;
    result.notes.notices.emplace_back(
        expected == kAllIndexes ? "it lacks the deep index; `kopi reindex --deep` adds it"
                                : "it was imported exact-only; `kopi reindex` adds the rest");
  }
  return result;
}

// Nothing if the same file got there first.
std::optional<Imported> write_puzzles(BulkWrite& writer, const InputFile& file,
                                      const ImportOptions& options, Timestamp received_at,
                                      const Progress& progress) {
  const auto indexes_for = [&](std::uint64_t puzzles) {
    return options.indexes.value_or(puzzles <= ImportOptions::kMostDeepByDefault ? kAllIndexes
                                                                                 : kNearIndexes);
  };
  const auto prepare = [&](std::span<const Entry> entries, std::uint64_t first,
                           ImportPiece& piece) {
    piece.puzzles.resize(entries.size());
    piece.entries = {};
    for (std::size_t i = 0; i < entries.size(); ++i) {
      Puzzle& puzzle = piece.puzzles[i];
      puzzle.grid = entries[i].grid;
      puzzle.canonical = canonical_form(puzzle.grid);
      puzzle.hash = hash_of(puzzle.canonical);
      puzzle.received_at = received_at;
      puzzle.about = entries[i].described(options.defaults);
      puzzle.position = entries[i].position;
      puzzle.line = entries[i].line;
      puzzle.origin = Origin::of(entries[i]);
      piece.entries.add_class(puzzle.canonical, indexes_for(first + i + 1));
    }
  };
  Imported result{.collection = options.collection};
  ClassCounter classes;
  const auto write = [&](ImportPiece& piece) {
    writer.write(piece.puzzles);
    writer.index(piece.entries);
    for (const Puzzle& puzzle : piece.puzzles) classes.add(puzzle.hash);
    result.stored += piece.puzzles.size();
  };
  const PuzzleStream stream{file, options.read, progress, "importing",
                            options.indexes == kNoIndexes ? kExactJobSize : kNearJobSize};
  result.notes = stream.run<ImportPiece>(prepare, write);
  result.classes = classes.finish();
  // Only now is it known whether the file is too large for the default.
  result.indexes = indexes_for(result.stored);
  writer.leave_out(kAllIndexes.without(result.indexes));
  if (!writer.commit(result.classes)) return std::nullopt;
  return result;
}

}  // namespace

Imported import_file(Store& store, const InputFile& file, const ImportOptions& options,
                     const Progress& progress) {
  const Batch batch{.collection = options.collection,
                    .file = file.sha256(),
                    .indexes = options.indexes.value_or(kAllIndexes),
                    .received_at = now()};
  if (const std::unique_ptr<BulkWrite> writer = store.begin_import(batch, progress)) {
    if (auto imported = write_puzzles(*writer, file, options, batch.received_at, progress)) {
      return std::move(*imported);
    }
  }
  return already_imported(store, batch, options.indexes.value_or(kNearIndexes));
}

}  // namespace kopi
