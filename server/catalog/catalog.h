#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "catalog/check/report.h"
#include "catalog/requests.h"
#include "catalog/results.h"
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
// throws.
class Catalog {
 public:
  // Opens the database and finishes any upgrade. `text_length` bounds every text field.
  explicit Catalog(const StoreOptions& options, std::size_t text_length = ReadLimits().text_length,
                   const Progress& progress = {});
  ~Catalog();

  AddedPuzzle add(const Grid& grid, const Description& about,
                  const std::optional<std::string>& collection, const SearchOptions& copies = {});
  SolvedPuzzle get(PuzzleId id);
  SolvedPuzzle edit(PuzzleId id, const Patch& patch, const Expected& expected = {});
  HistoryPage history(PuzzleId id, const Page& page);
  void remove(PuzzleId id, const Expected& expected = {});
  // `words` is text as a user typed it, and sets those of the filter. Without them or
  // `count_all`, the puzzles of an author or a hash get no total if they are more than a full page.
  PuzzlePage list(PuzzleFilter filter, const Page& page,
                  const std::optional<std::string>& words = {}, bool count_all = false);

  Matches search(const Grid& grid, const SearchOptions& options, const Page& page);
  // The matches of a stored puzzle, without itself.
  Matches duplicates(PuzzleId id, const SearchOptions& options, const Page& page);

  Imported import(const InputFile& file, const ImportOptions& options, const Progress& progress);
  // The report does not need `file` any more, but `progress` must outlive it.
  std::unique_ptr<Report> check(const InputFile& file, const CheckOptions& options,
                                const Progress& progress);

  CollectionPage collections(const Page& page);
  Collection collection(const std::string& name);
  void remove_collection(const std::string& name, const Progress& progress);
  Collection rename_collection(const std::string& from, const std::string& to,
                               const Progress& progress);
  // Those that added a puzzle which is still there, oldest first.
  ImportPage imports(const std::string& collection, const Page& page);
  // Removes the puzzles that an import added.
  void take_back(const std::string& collection, BatchId id, const Progress& progress);
  // Writes one collection, or all puzzles. NotFound comes before any output.
  void export_puzzles(const std::optional<std::string>& collection, ExportFormat format,
                      const ByteSink& out, const Progress& progress);

  // Throws unless the database answers.
  void require_answer();
  Stats stats();

  // For the work in check/, survey/ and maintenance/.
  Store& store() { return *store_; }

 private:
  std::unique_ptr<Store> store_;
  std::unique_ptr<SearchCache> searches_;
  std::size_t text_length_;
};

// Replays `transform` on `from`, and tells whether that gives `to`.
Verification verify(const Grid& from, const Operations& transform, const Grid& to);

}  // namespace kopi
