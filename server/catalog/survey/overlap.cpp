#include "catalog/survey/overlap.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/check/file_index.h"
#include "catalog/collections.h"
#include "catalog/search/shortfalls.h"

namespace kopi {
namespace {

constexpr std::size_t kExamplesInAll = 20'000;

void read_collections(Store& store, const Progress& progress, Overlap& overlap) {
  const std::unique_ptr<StoreReader> reader = store.read(Store::View::kSnapshot);
  const std::vector<Batch> batches = batches_in_scope(reader->batches(), overlap.options.scope);
  overlap.collections = collections_of(batches);
  overlap.unindexed = unsearched_among(batches, overlap.options.indexes());
  std::erase(overlap.unindexed, "");
  for (const Collection& collection : overlap.collections)
    overlap.puzzles.add(*reader, collection, false, progress);
  overlap.puzzles.finish(progress);
}

// `examples` is a heap, with the weakest on top.
void offer_example(const Overlap::Example& example, std::size_t most,
                   std::vector<Overlap::Example>& examples) {
  if (examples.size() == most && examples.front() < example) return;
  examples.push_back(example);
  std::ranges::push_heap(examples);
  if (examples.size() <= most) return;
  std::ranges::pop_heap(examples);
  examples.pop_back();
}

}  // namespace

Overlap Catalog::overlap(const SearchOptions& options, const Progress& progress) {
  Overlap overlap{options};
  read_collections(*store_, progress, overlap);
  const std::vector<Collection>& collections = overlap.collections;
  if (collections.size() < 2) return overlap;
  const ScannedFile& file = overlap.puzzles;
  const std::size_t most_examples =
      std::clamp<std::size_t>(kExamplesInAll / collections.size() / collections.size(), 1, 500);

  std::map<std::pair<std::size_t, std::size_t>, Overlap::Pair> pairs;
  bool ranking_cut_short = false;
  const auto count = [&](ClassNumber number, const ClassMatches& matches) {
    overlap.search_cut_short |= matches.search_cut_short;
    const auto found = matches.by_collection(1);
    if (found.size() < 2) return;
    for (const KeyedOrdinal& member : file.members(number)) {
      const std::size_t from = file.input_of(member.index);
      const GridBytes grid = file.bytes(member.index).grid;
      for (const auto& [name, match] : found) {
        if (name == collections[from].name) continue;
        const Candidate best = match.best_for(grid);
        const Overlap::Example example{best.strength.weak(), best.kind, member.index,
                                       Ordinal(best.puzzle.id)};
        ranking_cut_short |= match.has_unexamined;
        Overlap::Pair& pair = pairs[{from, file.input_of(example.to)}];
        ++pair.summary[example.kind];
        if (!example.weak) ++pair.strong[example.kind];
        offer_example(example, most_examples, pair.examples);
      }
    }
  };
  const FileProbes probes(file, options, progress);
  FileIndex index(file, FileIndex::Given::kAll);
  if (options.near()) index.build(probes, progress);
  const auto may_match = [&](ClassNumber number) {
    return index.shares_a_key(number) || file.input_of(file.first(number).index) !=
                                             file.input_of(file.members(number).back().index);
  };
  index.visit_matches(probes, may_match, progress, count);
  overlap.incomplete = shortfalls_of({{}, {}, ranking_cut_short, overlap.search_cut_short});

  for (auto& [ends, pair] : pairs) {
    pair.from = ends.first;
    pair.to = ends.second;
    std::ranges::sort(pair.examples);
    overlap.pairs.push_back(std::move(pair));
  }
  return overlap;
}

}  // namespace kopi
