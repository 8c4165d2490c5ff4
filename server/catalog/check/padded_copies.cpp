#include "catalog/check/padded_copies.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <utility>

#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/search/similar_search.h"
#include "core/match/similar.h"
#include "core/support/ordered_pipeline.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

constexpr std::size_t kCopiesInAJob = 32;

// A file as a source of originals, with all the parts of its puzzles in memory. Thread-safe.
class FileOriginals final : public FileSource {
 public:
  FileOriginals(const ScannedFile& file, Given given, const Progress& progress)
      : FileSource(file, given) {
    const auto find_parts = [&](Slice slice, std::vector<Entry>& found) {
      for (ClassNumber number(slice.begin); number < slice.end; ++number) {
        const AnyGrid form = file.form(number);
        if (form.classic() == nullptr) continue;
        for (const PartKey& part : part_keys(*form.classic(), KeyUse::kStore)) {
          if ((part.key & kPartOfSolution) == 0) found.push_back({part.key, part.sketch, number});
        }
      }
    };
    const auto keep = [&](Slice slice, std::vector<Entry>& found) {
      std::ranges::copy(found, std::back_inserter(entries_));
      for (ClassNumber number(slice.begin); number < slice.end; ++number) {
        const AnyGrid form = file.form(number);
        if (form.classic() != nullptr) fewest_clues_ = std::min(fewest_clues_, form.clues());
      }
    };
    Sliced<std::vector<Entry>>{.work = find_parts, .drain = keep}.run(
        file.class_count(), kNearJobSize, "indexing", progress);
    sort_stoppably(entries_, [](const Entry& one) { return std::pair(one.key, +one.number); });
  }

  std::vector<IndexEntry> entries(IndexTable /*index*/, std::span<const Key> keys,
                                  std::size_t most) override {
    std::vector<IndexEntry> found;
    for (const Key key : keys) {
      for (const Entry& one : items_with(entries_, &Entry::key, key)) {
        if (found.size() == most) return found;
        found.push_back({key, one.number, {one.sketch}});
      }
    }
    return found;
  }

  // Adds a pair for each class that `form` is a padded copy of.
  void search(SimilarSearch& similar, const AnyGrid& form, Key key,
              const std::function<bool(Key)>& is_stronger, PaddedCopies& found) const {
    if (form.classic() == nullptr) return;
    const SimilarSearch::Result result =
        similar.find({.form = form, .padded_from = fewest_clues_}, is_stronger);
    found.cut_short |= result.cut_short;
    for (const SimilarSearch::Hit& hit : result.hits) found.pairs.push_back({hit.key, key});
  }

 private:
  struct Entry {
    Key key = 0;
    std::uint64_t sketch = 0;
    ClassNumber number;
  };

  std::vector<Entry> entries_;
  int fewest_clues_ = kCells;
};

void append_copies(PaddedCopies& all, const PaddedCopies& more) {
  all.cut_short |= more.cut_short;
  std::ranges::copy(more.pairs, std::back_inserter(all.pairs));
}

}  // namespace

std::vector<Key> PaddedCopies::of(ClassNumber class_number) const {
  std::vector<Key> keys;
  for (const Pair& pair : items_with(pairs, &Pair::from, Key{class_number}))
    keys.push_back(pair.to);
  return keys;
}

PaddedCopies find_padded_copies(const ScannedFile& file, FileSource::Given given,
                                const std::vector<std::optional<Key>>& solutions,
                                const Progress& progress) {
  FileOriginals originals(file, given, progress);
  const Scope everything;
  const auto search = [&](Slice slice, PaddedCopies& found) {
    SimilarSearch similar(originals, everything, file.class_count());
    for (ClassNumber number(slice.begin); number < slice.end; ++number) {
      const auto is_stronger = [&](Key other) {
        return other == number || (solutions[number] && solutions[other] == solutions[number]);
      };
      originals.search(similar, file.form(number), number, is_stronger, found);
    }
  };
  PaddedCopies all;
  const auto keep = [&](Slice /*slice*/, PaddedCopies& found) {
    append_copies(all, found);
    for (const auto [from, to] : found.pairs) all.pairs.push_back({to, from});
  };
  Sliced<PaddedCopies>{.work = search, .drain = keep}.run(file.class_count(), kCopiesInAJob,
                                                          "seeking copies", progress);
  sort_distinct(all.pairs);
  return all;
}

PaddedCopies find_padded_copies(const ScannedFile& file, StoreReader& others,
                                const Progress& progress) {
  struct Job {
    std::vector<Puzzle> puzzles;
    PaddedCopies found;
  };
  FileOriginals originals(file, FileSource::Given::kFirst, progress);
  const Scope everything;
  const std::uint64_t count = others.totals().puzzles;
  StoredPuzzles stored;
  std::uint64_t done = 0;
  PaddedCopies all;
  const auto read = [&](Job& job) { return stored.next(others, job.puzzles, kCopiesInAJob); };
  const auto search = [&](Job& job) {
    job.found = {};
    SimilarSearch similar(originals, everything, count);
    for (const Puzzle& puzzle : job.puzzles) {
      originals.search(
          similar, puzzle.canonical, key_of(puzzle.hash), [](Key) { return false; }, job.found);
    }
  };
  const auto keep = [&](Job& job) {
    append_copies(all, job.found);
    progress.report("seeking copies", done += job.puzzles.size(), count);
  };
  OrderedPipeline<Job>::run({read, search, keep});
  sort_distinct(all.pairs);
  return all;
}

}  // namespace kopi
