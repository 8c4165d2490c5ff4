#include "catalog/import/take_back.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "catalog/collections.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/search/class_entries.h"
#include "core/support/ordered_pipeline.h"
#include "core/text/text.h"

namespace kopi {
namespace {

[[noreturn]] void refuse_for_import(BatchId later, const char* did, PuzzleId record) {
  Conflict conflict(
      {"later_change",
       fmt::format("import {} has since {} record {}; take that back first", later, did, record)});
  conflict.counts = {{"import", later}, {"puzzle", record}};
  throw Conflict(conflict);
}

[[noreturn]] void refuse_for(const Change& later, const Change& own, PuzzleId record) {
  if (later.import) refuse_for_import(*later.import, "changed", record);
  Conflict conflict(
      {"later_change",
       fmt::format(
           "the {} of record {} was edited on {}, after the import; set it back to {} first",
           later.field, record, rfc3339(later.at), own.from ? excerpt(*own.from) : "nothing")});
  conflict.counts = {{"puzzle", record}};
  throw Conflict(conflict);
}

bool was_changed_by(BatchId import, const Puzzle& puzzle) {
  return std::ranges::count(puzzle.history, import, &Change::import) > 0;
}

// Takes an import's changes out of a record and its history. Later changes to other fields stay,
// and so does the history of a field that a person has already set back.
bool undo_import(BatchId import, Puzzle& puzzle) {
  FieldTexts texts = texts_of(puzzle.about);
  History kept;
  for (auto own = puzzle.history.begin(); own != puzzle.history.end(); ++own) {
    kept.push_back(*own);
    if (own->import != import) continue;
    auto& text = texts.at(std::ranges::find(kFieldNames, own->field) - kFieldNames.begin());
    const Change* later = nullptr;
    for (const Change& one : std::span(own + 1, puzzle.history.end())) {
      if (one.field == own->field && (later == nullptr || !later->import)) later = &one;
    }
    if (later == nullptr) {
      text = own->from;
      kept.pop_back();
    } else if (later->import || text != own->from) {
      refuse_for(*later, *own, puzzle.id);
    }
  }
  puzzle.about = description_of(std::move(texts));
  return std::exchange(puzzle.history, std::move(kept)) != puzzle.history;
}

// One taking back, while its writer keeps other imports away from the collection.
class Undoing {
 public:
  Undoing(Store& store, std::vector<ImportRecord> imports, const ImportRecord& own,
          const Progress& progress)
      : store_(store), imports_(std::move(imports)), own_(own.batch), progress_(progress) {
    revision_.taken_back = own_.id;
    revision_.edit = [id = own_.id](Puzzle& puzzle) { return undo_import(id, puzzle); };
  }

  void run(BulkWrite& writer, const Actor& by) {
    require_nothing_displaced();
    find_traces();
    bring_back(writer);
    writer.revise(std::move(revision_));
    writer.commit(0, by);
  }

 private:
  std::unique_ptr<StoreReader> read() { return store_.read(Store::View::kLatest); }

  void require_nothing_displaced() {
    for (const ImportRecord& later : imports_) {
      for (std::int64_t page = 0; later.batch.id > own_.id && later.removed > 0; ++page) {
        const std::vector<Puzzle> puzzles = read()->displaced(later.batch.id, page);
        if (puzzles.empty()) break;
        for (const Puzzle& one : puzzles) {
          if (one.batch == own_.id || was_changed_by(own_.id, one))
            refuse_for_import(later.batch.id, "removed", one.id);
        }
        progress_.report({"comparing"});
      }
    }
  }

  void find_traces() {
    StoredPuzzles stored({.collection = own_.collection});
    for (std::vector<Puzzle> some; stored.next(*read(), some); progress_.report({"comparing"})) {
      for (Puzzle& puzzle : some) {
        if (puzzle.batch != own_.id) {
          if (was_changed_by(own_.id, puzzle) && undo_import(own_.id, puzzle))
            revision_.edited.push_back(puzzle.id);
          continue;
        }
        for (const Change& change : puzzle.history) {
          if (change.import && std::ranges::count(imports_, change.import, id_of) > 0)
            refuse_for_import(*change.import, "changed", puzzle.id);
        }
        revision_.removed.push_back(puzzle.id);
      }
    }
  }

  void bring_back(BulkWrite& writer) {
    struct Job {
      std::vector<Puzzle> puzzles;
      std::vector<IndexSet> indexes;
      IndexEntries entries;
    };
    std::map<BatchId, Revision::Home> homes;
    std::int64_t page = 0;
    const auto next = [&](Job& job) {
      job = {read()->displaced(own_.id, page++)};
      for (const Puzzle& puzzle : job.puzzles) {
        Revision::Home& home = homes[puzzle.batch];
        if (home.ids.empty()) home.batch = batch_of(puzzle);
        home.ids.push_back(puzzle.id);
        home.batch.puzzles = home.ids.size();
        job.indexes.push_back(home.batch.indexes);
      }
      return !job.puzzles.empty();
    };
    const auto find_keys = [](Job& job) {
      for (std::size_t i = 0; i < job.puzzles.size(); ++i)
        add_class(job.entries, job.puzzles[i].canonical, job.indexes[i]);
    };
    const auto write = [&](Job& job) {
      writer.write(job.puzzles);
      writer.index(job.entries);
      progress_.report({"bringing back"});
    };
    OrderedPipeline<Job>::run({next, find_keys, write});
    for (auto& [id, home] : homes) revision_.homes.push_back(std::move(home));
  }

  // A batch that no import made holds puzzles that came alone.
  Batch batch_of(const Puzzle& puzzle) {
    for (const ImportRecord& import : read()->imports(own_.collection)) {
      if (import.batch.id != puzzle.batch) continue;
      const auto listed = std::ranges::find(imports_, puzzle.batch, id_of);
      Batch batch = listed != imports_.end() ? listed->batch : import.batch;
      batch.indexes.bits |= std::exchange(batch.due_indexes, {}).bits;
      return batch;
    }
    return {.id = puzzle.batch, .collection = own_.collection, .received_at = puzzle.received_at};
  }

  static BatchId id_of(const ImportRecord& import) { return import.batch.id; }

  Store& store_;
  std::vector<ImportRecord> imports_;
  Batch own_;
  const Progress& progress_;
  Revision revision_;
};

ImportRecord require_import(const std::vector<ImportRecord>& imports, const std::string& collection,
                            BatchId id) {
  for (const ImportRecord& import : imports) {
    if (import.batch.id == id) return import;
  }
  throw NotFound(fmt::format("the collection {} has no import {}", excerpt(collection), id));
}

}  // namespace

std::vector<ImportRecord> imports_of(StoreReader& reader, const std::string& collection) {
  std::vector<ImportRecord> imports = reader.imports(collection);
  const std::vector<Batch> batches = reader.batches({collection});
  for (ImportRecord& import : imports) {
    const auto present = std::ranges::lower_bound(batches, import.batch.id, {}, &Batch::id);
    if (present != batches.end() && present->id == import.batch.id) import.batch = *present;
  }
  // Puzzles that a later import removed can come back, but not those that were deleted.
  bool is_displaced = false;
  std::vector<ImportRecord> listed;
  for (auto import = imports.rbegin(); import != imports.rend(); ++import) {
    is_displaced |= import->removed > 0;
    if (is_displaced || import->batch.puzzles + import->updated > 0) listed.push_back(*import);
  }
  if (batches.empty() && !is_displaced) no_such_collection(collection);
  return {listed.rbegin(), listed.rend()};
}

void take_back_import(Store& store, const std::string& collection, BatchId id,
                      const Progress& progress, const Actor& by) {
  const auto list = [&] { return imports_of(*store.read(Store::View::kSnapshot), collection); };
  std::vector<ImportRecord> imports = list();
  require_import(imports, collection, id);
  const auto revised = [&](const ImportRecord& one) {
    return one.batch.id >= id && one.updated + one.removed > 0;
  };
  // A plain addition, which nothing has touched since, vanishes at once whatever its size.
  if (std::ranges::none_of(imports, revised) && store.remove_batches(collection, id, progress, by))
    return;
  const std::unique_ptr<BulkWrite> writer =
      store.begin_update({.collection = collection}, progress);
  imports = list();
  Undoing(store, imports, require_import(imports, collection, id), progress).run(*writer, by);
}

}  // namespace kopi
