#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "catalog/catalog.h"
#include "catalog/collections.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/seal/prover.h"
#include "catalog/search/class_entries.h"
#include "core/support/sorted.h"
#include "core/symmetry/canonical.h"
#include "core/text/dates.h"

namespace kopi {
namespace {

// A page of puzzles, with what should be stored for each.
struct Examination {
  std::vector<Puzzle> puzzles;
  std::vector<IndexEntries> entries;
  std::vector<std::string> faults;

  void note(const Puzzle& puzzle, std::string_view fault) {
    faults.push_back(fmt::format("puzzle {}: {}", puzzle.id, fault));
  }
};

void recompute(const std::map<BatchId, IndexSet>& indexes, Examination& page) {
  page.faults.clear();
  page.entries.assign(page.puzzles.size(), {});
  for (std::size_t i = 0; i < page.puzzles.size(); ++i) {
    const Puzzle& puzzle = page.puzzles[i];
    const AnyGrid form = canonical_form(puzzle.grid);
    if (form != puzzle.canonical) page.note(puzzle, "its canonical form is not that of its grid");
    if (hash_of(form) != puzzle.hash) page.note(puzzle, "its hash is not that of its grid");
    if (!leads_to(puzzle.history, puzzle.about))
      page.note(puzzle, "its history does not lead to what it holds");
    const std::optional<std::string>& stated = puzzle.about.first_received_at;
    if (stated && read_time(*stated) != stated)
      page.note(puzzle, "its first_received_at is not a time");
    add_class(page.entries[i], form, indexes.at(puzzle.batch));
  }
}

// Remembers what large classes and families hold, or every page would read them again.
class IndexView {
 public:
  using Read = std::function<std::vector<IndexEntry>(std::span<const Key>)>;

  explicit IndexView(Read read) : read_(std::move(read)) {}

  void load(std::vector<Key> keys) {
    sort_distinct(keys);
    std::erase_if(keys, [&](Key key) { return large_.contains(key); });
    latest_ = keys.empty() ? std::vector<IndexEntry>() : read_(keys);
    std::sort(latest_.begin(), latest_.end());
    for (const Key key : keys) {
      const std::span<const IndexEntry> entries = items_with(latest_, &IndexEntry::key, key);
      if (entries.size() > 1000) large_[key].assign(entries.begin(), entries.end());
    }
  }

  bool contains(const IndexEntry& entry) const {
    const auto large = large_.find(entry.key);
    const std::vector<IndexEntry>& entries = large == large_.end() ? latest_ : large->second;
    return std::binary_search(entries.begin(), entries.end(), entry);
  }

 private:
  Read read_;
  std::vector<IndexEntry> latest_;
  std::map<Key, std::vector<IndexEntry>> large_;
};

// Looks up everything that a page's puzzles should be found by.
class IndexAudit {
 public:
  // The index by hash is taken as one whose entries have an id for their class.
  explicit IndexAudit(StoreReader& reader)
      : hashes_([&reader](std::span<const Key> keys) {
          std::vector<IndexEntry> found;
          reader.visit_members(keys, [&](const Member& one) {
            found.push_back({one.key, one.id});
          });
          return found;
        }) {
    for (const IndexDefinition& definition : kIndexes) {
      views_.emplace_back([&reader, index = definition.index](std::span<const Key> keys) {
        return reader.entries(index, keys, ClassSource::kAllEntries);
      });
    }
  }

  void examine(Examination& page) {
    look_up(hashes_, "by hash", page, [&](std::size_t i) {
      return std::vector<IndexEntry>{{key_of(page.puzzles[i].hash), page.puzzles[i].id}};
    });
    for (std::size_t n = 0; n < kIndexes.size(); ++n) {
      look_up(views_[n], fmt::format("of {}", kIndexes.at(n).name), page,
              [&](std::size_t i) { return page.entries[i].values.at(n); });
    }
  }

 private:
  static void look_up(IndexView& view, std::string_view name, Examination& page,
                      const std::function<std::vector<IndexEntry>(std::size_t)>& entries_of) {
    std::vector<Key> keys;
    for (std::size_t i = 0; i < page.puzzles.size(); ++i) {
      for (const IndexEntry& entry : entries_of(i)) keys.push_back(entry.key);
    }
    view.load(std::move(keys));
    for (std::size_t i = 0; i < page.puzzles.size(); ++i) {
      if (!std::ranges::all_of(entries_of(i),
                               [&](const auto& one) { return view.contains(one); })) {
        page.note(page.puzzles[i], fmt::format("it is missing from the index {}", name));
      }
    }
  }

  IndexView hashes_;
  std::vector<IndexView> views_;
};

void add_faults(const std::vector<std::string>& faults, Diagnosis& diagnosis) {
  for (const std::string& fault : faults) {
    if (diagnosis.fault_count++ < Diagnosis::kMaxListed) diagnosis.faults.push_back(fault);
  }
}

void examine_puzzles(Store& store, const Progress& progress, Diagnosis& diagnosis) {
  const std::unique_ptr<StoreReader> reader = store.read(Store::View::kSnapshot);
  const std::vector<Batch> batches = reader->batches();
  for (const Batch& batch : batches) {
    if (batch.options) decode_details(*batch.options);  // Throws if they are damaged.
  }
  const std::map<BatchId, IndexSet> indexes = indexes_by_batch(batches);
  const std::uint64_t total = reader->totals().puzzles;
  StoredPuzzles stored;
  IndexAudit audit(*reader);
  Prover prover(*reader);
  add_faults(prover.faults_of_seals(), diagnosis);
  std::mutex reading;
  const auto read = [&](Examination& page) {
    const std::lock_guard lock(reading);
    return stored.next(*reader, page.puzzles, 1024);
  };
  const auto work = [&](Examination& page) { recompute(indexes, page); };
  const auto judge = [&](Examination& page) {
    const std::lock_guard lock(reading);
    audit.examine(page);
    add_faults(page.faults, diagnosis);
    add_faults(prover.faults_of(page.puzzles), diagnosis);
    progress.report("recomputing keys", diagnosis.puzzles += page.puzzles.size(), total);
  };
  OrderedPipeline<Examination>::run({read, work, judge});
}

}  // namespace

Diagnosis Catalog::diagnose(const Progress& progress) {
  Diagnosis diagnosis;
  try {
    progress.report({"checking integrity"});
    add_faults(store_->inspect(), diagnosis);
    examine_puzzles(*store_, progress, diagnosis);
  } catch (const StoreError& error) {
    if (error.kind() != StoreError::Kind::kDamaged) throw;
    add_faults({error.what()}, diagnosis);
  }
  return diagnosis;
}

}  // namespace kopi
