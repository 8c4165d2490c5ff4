#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "catalog/check/report.h"
#include "catalog/requests.h"
#include "catalog/results.h"
#include "catalog/review/desk.h"
#include "catalog/review/tokens.h"
#include "catalog/seal/sealing.h"
#include "catalog/survey/overlap.h"
#include "catalog/survey/profile.h"
#include "core/formats/write/export.h"
#include "core/support/input_file.h"
#include "core/support/progress.h"
#include "store/store.h"

namespace kopi {

std::string_view version();

struct SearchCache;

// The use cases that HTTP and the command line share. Thread-safe. Throws InputError, LimitError,
// NotFound, Conflict, StaleVersion, StoreError, and std::system_error for its temporary files. The
// calls that take a Progress are the heavy ones: they use every core, and stop when its listener
// throws. `by` is for the journal.
class Catalog {
 public:
  // Opens the database and migrates it. `text_length` bounds every text field.
  explicit Catalog(const StoreOptions& options, std::size_t text_length = ReadLimits().text_length);
  ~Catalog();
  Catalog(Catalog&&) noexcept;
  Catalog& operator=(Catalog&&) noexcept;

  AddedPuzzle add(const AnyGrid& grid, const Description& about,
                  const std::optional<std::string>& collection, const SearchOptions& copies = {},
                  const Actor& by = {}, const Origin& origin = {}, bool is_submission = false);
  SolvedPuzzle get(PuzzleId id);
  SolvedPuzzle edit(PuzzleId id, const Patch& patch, const Expected& expected = {},
                    const Actor& by = {});
  HistoryPage history(PuzzleId id, const Page& page);
  void remove(PuzzleId id, const Expected& expected = {}, const Actor& by = {});
  // `words` is text as a user typed it, and sets those of the filter. Without them or
  // `count_all`, the puzzles of an author or a hash get no total if they are more than a full page.
  PuzzlePage list(PuzzleFilter filter, const Page& page,
                  const std::optional<std::string>& words = {}, bool count_all = false);

  Matches search(const AnyGrid& grid, const SearchOptions& options, const Page& page);
  // The matches of a stored puzzle, without itself.
  Matches duplicates(PuzzleId id, const SearchOptions& options, const Page& page);

  Imported import(const InputFile& file, const ImportOptions& options, const Progress& progress);
  // Of the collections, with each other and each by itself.
  Overlap overlap(const SearchOptions& options, const Progress& progress);
  Profile profile(const std::string& collection, const SearchOptions& options,
                  const Progress& progress);

  CollectionPage collections(const Page& page);
  Collection collection(const std::string& name);
  void remove_collection(const std::string& name, const Progress& progress, const Actor& by = {});
  Collection rename_collection(const std::string& from, const std::string& to,
                               const Progress& progress, const Actor& by = {});
  // Those that changed anything, oldest first.
  ImportPage imports(const std::string& collection, const Page& page);
  // Undoes all that an import did. Throws Conflict if a later change stands in the way.
  void take_back(const std::string& collection, BatchId id, const Progress& progress,
                 const Actor& by = {});
  // The journal, oldest first.
  EventPage events(const Page& page);
  // Writes one collection, or all puzzles. NotFound comes before any output.
  void export_puzzles(const std::optional<std::string>& collection, ExportFormat format,
                      const ByteSink& out, const Progress& progress);

  Sealing sealing() { return Sealing(*store_); }
  Desk& desk() { return *desk_; }
  Tokens& tokens() { return *tokens_; }

  // Throws unless the database answers.
  void require_answer();
  Stats stats();

  // These are safe beside a running server. This one adds indexes to the batches that lack them,
  // and returns the number of puzzles indexed.
  std::uint64_t reindex(const std::optional<std::string>& collection, IndexSet wanted,
                        const Progress& progress, const Actor& by = {});
  // Adds the indexes that a migration left due.
  void finish_upgrade(const Progress& progress);
  // Copies one state into `other`, which holds no puzzle, all or nothing. Returns the number of
  // puzzles.
  std::uint64_t copy_to(Catalog& other, const Progress& progress, const Actor& by = {});
  // Runs the database's own checks, then recomputes every form, hash and key and looks each up.
  Diagnosis diagnose(const Progress& progress);
  // Writes a consistent copy to a new file.
  void backup(const std::string& destination, const Progress& progress);

 private:
  friend std::unique_ptr<Report> check(Catalog* catalog, const CheckRequest& request,
                                       const Progress& progress);

  std::unique_ptr<Store> store_;
  std::unique_ptr<SearchCache> searches_;
  std::unique_ptr<Desk> desk_;
  std::unique_ptr<Tokens> tokens_;
  std::size_t text_length_;
};

// Every check, whatever is checked against whatever. `catalog` may be null unless the request needs
// it. The report does not need the files any more, but `progress` must outlive it.
std::unique_ptr<Report> check(Catalog* catalog, const CheckRequest& request,
                              const Progress& progress);

}  // namespace kopi
