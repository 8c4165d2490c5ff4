#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "catalog/collections.h"
#include "catalog/maintenance/maintenance.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "core/support/sorted.h"
#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

// A page of puzzles, with what should be stored for each.
struct Examination {
  std::vector<Puzzle> puzzles;
  std::vector<NearEntries> near;
  std::vector<std::string> faults;

  void note(const Puzzle& puzzle, std::string_view fault) {
    faults.push_back(fmt::format("puzzle {}: {}", puzzle.id, fault));
  }
};

void recompute(const std::set<BatchId>& indexed, Examination& page) {
  page.faults.clear();
  page.near.assign(page.puzzles.size(), {});
  for (std::size_t i = 0; i < page.puzzles.size(); ++i) {
    const Puzzle& puzzle = page.puzzles[i];
    const Grid form = canonical_form(puzzle.grid);
    if (form != puzzle.canonical) page.note(puzzle, "its canonical form is not that of its grid");
    if (hash_of(form) != puzzle.hash) page.note(puzzle, "its hash is not that of its grid");
    if (indexed.contains(puzzle.batch)) page.near[i].add_class(form);
  }
}

// Remembers what large classes and families hold, or every page would read them again.
template <typename Entry>
class IndexView {
 public:
  using Read = std::function<std::vector<Entry>(std::span<const Key>)>;

  explicit IndexView(Read read) : read_(std::move(read)) {}

  void load(std::vector<Key> keys) {
    sort_distinct(keys);
    std::erase_if(keys, [&](Key key) { return large_.contains(key); });
    latest_ = keys.empty() ? std::vector<Entry>() : read_(keys);
    std::sort(latest_.begin(), latest_.end());
    for (const Key key : keys) {
      const std::span<const Entry> entries = items_with(latest_, &Entry::key, key);
      if (entries.size() > 1000) large_[key].assign(entries.begin(), entries.end());
    }
  }

  bool contains(const Entry& entry) const {
    const auto large = large_.find(entry.key);
    const std::vector<Entry>& entries = large == large_.end() ? latest_ : large->second;
    return std::binary_search(entries.begin(), entries.end(), entry);
  }

 private:
  Read read_;
  std::vector<Entry> latest_;
  std::map<Key, std::vector<Entry>> large_;
};

struct HashEntry {
  Key key = 0;
  PuzzleId id = 0;

  friend auto operator<=>(const HashEntry&, const HashEntry&) = default;
};

// Looks up everything that a page's puzzles should be found by.
class IndexAudit {
 public:
  explicit IndexAudit(StoreReader& reader)
      : hashes_([&reader](std::span<const Key> keys) {
          std::vector<HashEntry> found;
          reader.visit_members(keys, [&](const Member& one) {
            found.push_back({one.key, one.id});
          });
          return found;
        }),
        edits_([&reader](std::span<const Key> keys) { return reader.edit_entries(keys); }),
        solutions_([&reader](std::span<const Key> keys) { return reader.solution_entries(keys); }) {
  }

  void examine(Examination& page) {
    std::vector<Key> keys;
    keys.reserve(page.puzzles.size());
    for (const Puzzle& puzzle : page.puzzles) keys.push_back(key_of(puzzle.hash));
    hashes_.load(keys);
    for (const Puzzle& puzzle : page.puzzles) {
      if (!hashes_.contains({key_of(puzzle.hash), puzzle.id})) {
        page.note(puzzle, "it is missing from the index by hash");
      }
    }
    examine_near(edits_, &NearEntries::edits, "it is missing from the index of edits", page);
    examine_near(solutions_, &NearEntries::solutions, "it is missing from the index of solutions",
                 page);
  }

 private:
  template <typename Entry>
  static void examine_near(IndexView<Entry>& view, std::vector<Entry> NearEntries::*part,
                           std::string_view fault, Examination& page) {
    std::vector<Key> keys;
    for (const NearEntries& near : page.near) {
      for (const Entry& entry : near.*part) keys.push_back(entry.key);
    }
    view.load(std::move(keys));
    for (std::size_t i = 0; i < page.puzzles.size(); ++i) {
      const std::vector<Entry>& wanted = page.near[i].*part;
      const auto is_stored = [&](const Entry& entry) { return view.contains(entry); };
      if (!std::all_of(wanted.begin(), wanted.end(), is_stored)) page.note(page.puzzles[i], fault);
    }
  }

  IndexView<HashEntry> hashes_;
  IndexView<EditEntry> edits_;
  IndexView<SolutionEntry> solutions_;
};

void add_faults(const std::vector<std::string>& faults, Diagnosis& diagnosis) {
  for (const std::string& fault : faults) {
    if (diagnosis.fault_count++ < Diagnosis::kMaxListed) diagnosis.faults.push_back(fault);
  }
}

void examine_puzzles(Store& store, const Progress& progress, Diagnosis& diagnosis) {
  const std::unique_ptr<StoreReader> reader = store.read(Store::View::kSnapshot);
  const std::set<BatchId> indexed = near_indexed(reader->batches());
  const std::uint64_t total = reader->totals().puzzles;
  StoredPuzzles stored;
  IndexAudit audit(*reader);
  std::mutex reading;
  const auto read = [&](Examination& page) {
    const std::lock_guard lock(reading);
    return stored.next(*reader, page.puzzles, 1024);
  };
  const auto work = [&](Examination& page) { recompute(indexed, page); };
  const auto judge = [&](Examination& page) {
    const std::lock_guard lock(reading);
    audit.examine(page);
    add_faults(page.faults, diagnosis);
    progress.report("recomputing keys", diagnosis.puzzles += page.puzzles.size(), total);
  };
  OrderedPipeline<Examination>::run({read, work, judge});
}

}  // namespace

Diagnosis diagnose(Store& store, const Progress& progress) {
  Diagnosis diagnosis;
  try {
    progress.report({"checking integrity"});
    add_faults(store.inspect(), diagnosis);
    examine_puzzles(store, progress, diagnosis);
  } catch (const StoreError& error) {
    if (error.kind() != StoreError::Kind::kDamaged) throw;
    add_faults({error.what()}, diagnosis);
  }
  return diagnosis;
}

}  // namespace kopi
