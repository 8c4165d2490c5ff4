#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/support/progress.h"
#include "store/entry_sorter.h"
#include "store/records.h"
#include "store/sql.h"
#include "store/store_error.h"

// The database, whichever it is. A Store hands out readers, and writers for bulk work; the catalog
// decides what is stored and how matches are found. Failures throw StoreError. A write that returns
// is on disk, and if it changed anything it has added one event to the journal in the same step.
namespace kopi {

// Where matches are looked for: a database, or the file that is being checked. Keys must be
// distinct, and results come in no set order.
class ClassSource {
 public:
  static constexpr std::size_t kAllEntries = std::numeric_limits<std::int64_t>::max();

  virtual ~ClassSource() = default;

  // `visit` must not use the source.
  virtual void visit_members(std::span<const Key> class_keys,
                             const std::function<void(const Member&)>& visit) = 0;
  // Takes the keys in turn, and stops at `most` entries. An entry may come more than once.
  virtual std::vector<IndexEntry> entries(IndexTable index, std::span<const Key> keys,
                                          std::size_t most) = 0;
  // The keys of the classes that entries of this index name by these shortened keys.
  virtual std::vector<Key> class_keys(IndexTable index, std::span<const Key> shortened) = 0;
  // By how many bits those are shortened.
  virtual int class_shift(IndexTable index) const { return definition_of(index).class_shift; }
};

// Reads visible puzzles through one pooled connection. One thread at a time; it must not outlive
// its Store. Hold one at a time, and none while writing, so that the pool cannot run dry.
class StoreReader : public ClassSource, public Sql {
 public:
  static constexpr std::size_t kSmallClass = 32;

  // visit_members() for any of these ascending keys. It is quicker for a large file, whose classes
  // are asked for in another order than that of the index.
  using VisitMembers =
      std::function<void(std::span<const Key>, const std::function<void(const Member&)>&)>;
  virtual VisitMembers members_among(std::span<const Key> /*class_keys*/) {
    return std::bind_front(&StoreReader::visit_members, this);
  }

  // In the order asked for, leaving out those that do not exist.
  virtual std::vector<Puzzle> puzzles(std::span<const PuzzleId> ids) = 0;
  // The first `limit` with an id above `after`, by id.
  virtual std::vector<Puzzle> list(const PuzzleFilter& filter, PuzzleId after,
                                   std::size_t limit) = 0;
  // Reads all that pass, but stops at `most`.
  virtual std::uint64_t count(const PuzzleFilter& filter, std::size_t most) = 0;

  // By id.
  std::vector<Batch> batches(const BatchFilter& filter = {});
  // Those of the first `collections` or more whose names sort after `name`, in no set order.
  virtual std::vector<Batch> batches_after(const std::string& name, std::size_t collections) = 0;
  // Kept as counters.
  virtual Totals totals() = 0;
  // The first `limit` of the journal after that one.
  virtual std::vector<Event> events(std::int64_t after, std::size_t limit) = 0;
  // The number of the last event that changed its records. It reads the journal back to there.
  virtual std::int64_t last_change_of(const std::string& collection) = 0;
  // Those of one collection, or of all, by id.
  virtual std::vector<ImportRecord> imports(const std::optional<std::string>& collection) = 0;
  // Some of the records that an import removed, by id. Pages count from 0, up to an empty one.
  virtual std::vector<Puzzle> displaced(BatchId import, std::int64_t page) = 0;
  // Reads an index of the batches.
  virtual std::uint64_t collection_count() = 0;

 protected:
  virtual std::vector<Batch> unsorted_batches(const BatchFilter& filter) = 0;
};

// Adds a stored batch to indexes, which count as complete once commit() returns. Reads and single
// writes go on meanwhile. One thread at a time.
class IndexWrite {
 public:
  using Commit = std::function<void(EntrySorter&, const Actor&)>;

  explicit IndexWrite(Commit commit) : commit_(std::move(commit)) {}

  // Entries may repeat, and may be stored already.
  void index(const IndexEntries& entries) { entries_.add(entries); }
  void commit(const Actor& by) { commit_(entries_, by); }

 private:
  Commit commit_;
  EntrySorter entries_;
};

// Gets a puzzle as it is stored, while nobody else can change it. It may change `about` and
// `history`, and returns whether it did. By throwing, it calls off the whole write.
using Edit = std::function<bool(Puzzle&)>;
// Likewise, but it only looks.
using Guard = std::function<void(const Puzzle&)>;

// What an import does to the puzzles that its collection already has. Ids ascend, and those of
// puzzles that have gone meanwhile are passed over.
struct Revision {
  std::vector<PuzzleId> edited;
  Edit edit;
  std::vector<PuzzleId> removed;  // They are kept for taking it back, unless it takes one back.

  // Puzzles that were written with the ids that they once had, and the batch that they return to.
  struct Home {
    Batch batch;
    std::vector<PuzzleId> ids;
  };
  std::optional<BatchId> taken_back;
  std::vector<Home> homes;

  bool empty() const { return edited.empty() && removed.empty() && !taken_back; }
};

// New puzzles and their entries, which show only once commit() returns. Destroying it before then,
// or a crash, leaves nothing visible. Reads and single writes go on meanwhile. One thread at a
// time.
class BulkWrite {
 public:
  virtual ~BulkWrite() = default;

  // For an import, the store sets `batch`, `collection` and, if it is 0, `id` (ascending). A
  // restore keeps them.
  virtual void write(std::span<const Puzzle> puzzles) = 0;
  void index(const IndexEntries& entries) { entries_.add(entries); }

  void name_file(std::optional<std::string> name) { file_name_ = std::move(name); }
  // Has the commit leave its puzzles to be screened.
  void ask_for_screening() { screens_ = true; }
  // Of an import, from when its revision is made. 0 if it changes nothing.
  BatchId id() const { return id_; }

  // Only after begin_update(). The commit makes these changes too, in the same step.
  void revise(Revision revision) { revision_ = std::move(revision); }
  // Only after begin_restore(). The commit copies the imports, seals, desk and journal of this
  // database, and then appends its own event.
  void carry_journal(StoreReader& from) { journal_ = &from; }

  // For an import, `classes` becomes Batch::classes. False, with nothing stored, if the same
  // request reached the collection from elsewhere in the meantime.
  virtual bool commit(std::uint64_t classes, const Actor& by) = 0;

 protected:
  EntrySorter& entries() { return entries_; }
  const Revision& revision() const { return revision_; }
  // Gives an import its id, its record and its event.
  std::pair<ImportRecord, Event> settle(const Batch& batch, const Actor& by);
  StoreReader* carried() const { return journal_; }
  void visit_carried(const std::function<void(const Event&)>& visit) const;

 private:
  EntrySorter entries_;
  Revision revision_;
  std::optional<std::string> file_name_;
  bool screens_ = false;
  BatchId id_ = 0;
  StoreReader* journal_ = nullptr;
};

// Thread-safe, and safe beside other processes on the same database.
class Store {
 public:
  enum class View : std::uint8_t {
    kLatest,    // Each call may see later writes than the call before.
    kSnapshot,  // All calls see one state.
  };

  struct Added {
    Puzzle puzzle;
    bool created = false;
  };

  enum class Renamed : std::uint8_t { kDone, kMissing, kTaken };

  virtual ~Store() = default;

  virtual std::unique_ptr<StoreReader> read(View view) = 0;
  // How many quick reads at once get the most out of it. More would only crowd the cores.
  virtual int reads_at_once() const = 0;

  // Stores a puzzle that came alone, unless a visible one has its `request`: then that is returned.
  // `entries` are those of every index.
  virtual Added add(Puzzle puzzle, const IndexEntries& entries, const Actor& by) = 0;
  // Calls `edit` unless there is no such puzzle.
  virtual void edit(PuzzleId id, const Edit& edit, const Actor& by) = 0;
  // False if there is no such puzzle. A class's index entries go with its last puzzle.
  virtual bool remove(PuzzleId id, const Guard& guard, const Actor& by) = 0;

  // All its puzzles, or those of only one batch, vanish in one step with their imports. False if
  // there are none. If it is cancelled after that step it returns, and the store goes on clearing
  // their rows away.
  virtual bool remove_batches(const std::string& collection, std::optional<BatchId> only,
                              const Progress& progress, const Actor& by) = 0;
  virtual Renamed rename_collection(const std::string& from, const std::string& to,
                                    const Progress& progress, const Actor& by) = 0;

  // `batch` gives the collection, file, options, indexes and received_at. Null if the collection
  // already has that file with those options. `progress` must outlive the result, here and below.
  std::unique_ptr<BulkWrite> begin_import(const Batch& batch, const Progress& progress) {
    return begin_batch(batch, /*is_update=*/false, progress);
  }
  // An import that may revise(), and is never taken for a repeat. While it lasts, only single
  // writes change its collection.
  std::unique_ptr<BulkWrite> begin_update(const Batch& batch, const Progress& progress) {
    return begin_batch(batch, /*is_update=*/true, progress);
  }
  virtual std::unique_ptr<IndexWrite> begin_reindex(BatchId batch, IndexSet added,
                                                    const Progress& progress) = 0;
  // Fills a database that holds no puzzle (else kRefused) with another's batches, keeping all ids.
  // An empty batch only reserves its id.
  virtual std::unique_ptr<BulkWrite> begin_restore(std::span<const Batch> batches, PuzzleId next_id,
                                                   const Progress& progress) = 0;

  // Runs `work` as one short write, and appends the event that it returns. It may return none only
  // if no answer changes by it.
  virtual void transact(const std::function<std::optional<Event>(Sql&)>& work) = 0;

  // Writes a consistent copy to a new file.
  virtual void backup(const std::string& destination, const Progress& progress) = 0;
  // The faults that the database's own checks find, in words.
  virtual std::vector<std::string> inspect() = 0;

 protected:
  virtual std::unique_ptr<BulkWrite> begin_batch(const Batch& batch, bool is_update,
                                                 const Progress& progress) = 0;
};

struct StoreOptions {
  std::string database = "kopi.db";  // A file, or a postgresql:// URL.
  bool create = true;                // Otherwise a database that does not exist yet is refused.
  int connections = 16;              // The most that are open for requests at once.
  bool durable = true;               // False for a scratch database.
};

// Migrates the database, and clears what a crashed bulk write left. One that is not kopi's, or is
// from a newer version, is refused untouched.
std::unique_ptr<Store> open_store(const FindEntries& find_entries, const StoreOptions& options);

// `database` without its password, for messages.
std::string display_name(const std::string& database);

}  // namespace kopi
