#include "catalog/catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "catalog/check/check.h"
#include "catalog/collections.h"
#include "catalog/cursor.h"
#include "catalog/edit.h"
#include "catalog/import/import.h"
#include "catalog/import/take_back.h"
#include "catalog/pipeline/carried.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/seal/leaves.h"
#include "catalog/search/class_entries.h"
#include "catalog/search/search.h"
#include "catalog/validation.h"
#include "core/puzzle/board_solver.h"
#include "core/symmetry/canonical.h"
#include "core/text/search_words.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// Databases hold this digest, so what goes into it never changes.
// A submitter can repeat only their own request, or they would learn what others have stored.
Digest request_digest(const Puzzle& puzzle, const Actor& submitter) {
  std::string fields = puzzle.grid.text();
  const Description& about = puzzle.about;
  for (const std::optional<std::string>& field :
       {about.title, about.author, about.source, text_of(about.published), puzzle.collection}) {
    fields += field ? fmt::format(" {}:{}", field->size(), *field) : " -";
  }
  if (!about.details.empty()) fields += encode_details(about.details);
  if (submitter) fields += " by " + *submitter;
  return sha256(fields);
}

[[noreturn]] void no_such_puzzle(PuzzleId id) {
  throw NotFound(fmt::format("there is no puzzle {}", id));
}

Puzzle require_puzzle(StoreReader& reader, PuzzleId id) {
  std::vector<Puzzle> found = reader.puzzles({&id, 1});
  if (found.empty()) no_such_puzzle(id);
  note_seals(reader, found);
  return std::move(found.front());
}

SolvedPuzzle solved(Puzzle puzzle) {
  const Solutions solutions = solve(puzzle.canonical.board()).solutions;
  return {std::move(puzzle), solutions};
}

// The name as it is stored: as given, or else in another case. The index of words finds that.
std::string stored_spelling(const std::string& author, StoreReader& reader) {
  constexpr std::size_t kMostLookedAt = 10'000;
  const PuzzleFilter alike{.words = search_words(author)};
  if (alike.words.empty() || !reader.list({.author = author}, 0, 1).empty()) return author;
  const std::string wanted = folded_case(author);
  for (const Puzzle& puzzle : reader.list(alike, 0, kMostLookedAt)) {
    if (puzzle.about.author && folded_case(*puzzle.about.author) == wanted)
      return *puzzle.about.author;
  }
  return author;
}

std::optional<std::uint64_t> count_passing(const PuzzleFilter& filter, bool at_any_cost,
                                           StoreReader& reader) {
  if (filter.author || filter.hash || filter.published || !filter.words.empty() ||
      !filter.kind.empty()) {
    if (at_any_cost || !filter.words.empty()) return reader.count(filter, ClassSource::kAllEntries);
    const std::uint64_t count = reader.count(filter, Page::kMaxLimit + 1);
    return count <= Page::kMaxLimit ? std::optional(count) : std::nullopt;
  }
  if (!filter.collection && !filter.batch) return reader.totals().puzzles;
  std::uint64_t count = 0;
  for (const Batch& batch : reader.batches({.collection = filter.collection})) {
    if (filter.batch.value_or(batch.id) == batch.id) count += batch.puzzles;
  }
  return count;
}

}  // namespace

std::string_view version() {
  return KOPI_VERSION;
}

Catalog::Catalog(const StoreOptions& options, std::size_t text_length)
    : store_(open_store(add_class, options)),
      searches_(std::make_unique<SearchCache>()),
      desk_(std::make_unique<Desk>(*store_, text_length)),
      tokens_(std::make_unique<Tokens>(*store_)),
      text_length_(text_length) {}

Catalog::~Catalog() = default;
Catalog::Catalog(Catalog&&) noexcept = default;
Catalog& Catalog::operator=(Catalog&&) noexcept = default;

AddedPuzzle Catalog::add(const AnyGrid& grid, const Description& about,
                         const std::optional<std::string>& collection, const SearchOptions& copies,
                         const Actor& by, const Origin& origin, bool is_submission) {
  check_description(about, text_length_);
  if (collection) check_collection_name(*collection, text_length_);
  Puzzle puzzle{.grid = grid,
                .canonical = canonical_form(grid),
                .received_at = now(),
                .about = about,
                .collection = collection};
  puzzle.origin = origin;
  puzzle.hash = hash_of(puzzle.canonical);
  puzzle.request = request_digest(puzzle, is_submission ? by : Actor());
  IndexEntries entries;
  const Solutions solutions = add_class(entries, puzzle.canonical).solutions;
  Store::Added added = store_->add(std::move(puzzle), entries, by);
  if (!added.created) note_seals(*store_->read(Store::View::kLatest), {&added.puzzle, 1});
  Matches found = find_matches(*store_->read(Store::View::kLatest), *searches_, grid,
                               added.puzzle.id, copies, {});
  AddedPuzzle result{{std::move(added.puzzle), solutions}, added.created, std::move(found)};
  desk_->screen(result, copies);
  return result;
}

SolvedPuzzle Catalog::get(PuzzleId id) {
  Puzzle puzzle = require_puzzle(*store_->read(Store::View::kLatest), id);
  return solved(std::move(puzzle));
}

SolvedPuzzle Catalog::edit(PuzzleId id, const Patch& patch, const Expected& expected,
                           const Actor& by) {
  check_description(patched({}, patch), text_length_);
  std::optional<Puzzle> edited;
  store_->edit(
      id,
      [&](Puzzle& puzzle) {
        require_version(expected, version_of(puzzle));
        const bool changed = describe_anew(puzzle, patched(puzzle.about, patch), by);
        edited = puzzle;
        return changed;
      },
      by);
  if (!edited) no_such_puzzle(id);
  note_seals(*store_->read(Store::View::kLatest), {&*edited, 1});
  return solved(std::move(*edited));
}

HistoryPage Catalog::history(PuzzleId id, const Page& page) {
  auto next = static_cast<std::size_t>(cursor_of(page));
  const History all = require_puzzle(*store_->read(Store::View::kLatest), id).history;
  HistoryPage result;
  while (next < all.size() && result.changes.size() < page.limit)
    result.changes.push_back(all[next++]);
  if (next < all.size()) result.next_cursor = encode_cursor({static_cast<std::int64_t>(next)});
  return result;
}

void Catalog::remove(PuzzleId id, const Expected& expected, const Actor& by) {
  Guard guard;
  if (expected)
    guard = [&](const Puzzle& puzzle) { require_version(expected, version_of(puzzle)); };
  if (!store_->remove(id, guard, by)) no_such_puzzle(id);
}

PuzzlePage Catalog::list(PuzzleFilter filter, const Page& page,
                         const std::optional<std::string>& words, bool count_all) {
  const PuzzleId after = cursor_of(page);
  if (filter.author) check_lookup_text(*filter.author, "author");
  if (filter.collection) check_lookup_text(*filter.collection, "collection");
  if (words) {
    check_text(*words, text_length_, {.field = "q"});
    filter.words = search_words(*words);
  }
  const std::unique_ptr<StoreReader> reader = store_->read(Store::View::kLatest);
  if (filter.author) filter.author = stored_spelling(*filter.author, *reader);
  PuzzlePage result;
  if (!words || !filter.words.empty()) result.puzzles = reader->list(filter, after, page.limit + 1);
  if (result.puzzles.empty() && filter.collection)
    require_collections(*reader, {.only = {*filter.collection}});
  if (result.puzzles.size() > page.limit) {
    result.puzzles.pop_back();
    result.next_cursor = encode_cursor({result.puzzles.back().id});
  }
  note_seals(*reader, result.puzzles);
  if (page.cursor) return result;
  result.total =
      result.next_cursor ? count_passing(filter, count_all, *reader) : result.puzzles.size();
  return result;
}

Matches Catalog::search(const AnyGrid& grid, const SearchOptions& options, const Page& page) {
  return find_matches(*store_->read(Store::View::kLatest), *searches_, grid, 0, options, page);
}

Matches Catalog::duplicates(PuzzleId id, const SearchOptions& options, const Page& page) {
  const std::unique_ptr<StoreReader> reader = store_->read(Store::View::kLatest);
  return find_matches(*reader, *searches_, require_puzzle(*reader, id).grid, id, options, page);
}

Imported Catalog::import(const InputFile& file, const ImportOptions& options,
                         const Progress& progress) {
  check_collection_name(options.collection, text_length_);
  check_description(options.defaults, text_length_);
  if (options.name) check_text(*options.name, text_length_, {.field = "name"});
  Imported imported = import_file(*store_, file, options, progress);
  if (options.indexes_all && !options.appends() && !options.dry_run)
    reindex(options.collection, options.indexes, progress, options.by);
  if (imported.id) imported.reviews = desk_->screen(*imported.id, options.most_screened, progress);
  if (imported.screened) {
    for (const Batch& other :
         store_->read(Store::View::kLatest)->batches({.lacking = kAllIndexes})) {
      if (other.id == imported.id || !other.due_indexes.empty()) continue;
      imported.notes.notices.push_back(
          {{"screened_in_part",
            fmt::format("the screening may have missed changed copies, as {} lacks the deep index; "
                        "reindex it, and check this collection",
                        excerpt(other.collection.value_or("")))}});
      break;
    }
  }
  return imported;
}

std::unique_ptr<Report> check(Catalog* catalog, const CheckRequest& request,
                              const Progress& progress) {
  return run_check(catalog == nullptr ? nullptr : catalog->store_.get(), request, progress);
}

CollectionPage Catalog::collections(const Page& page) {
  check_page(page);
  const std::string after = page.cursor ? decode_name_cursor(*page.cursor) : "";
  check_lookup_text(after, "cursor");
  CollectionPage result{
      collections_of(store_->read(Store::View::kLatest)->batches_after(after, page.limit + 1))};
  if (result.collections.size() > page.limit) {
    result.collections.resize(page.limit);
    result.next_cursor = encode_name_cursor(result.collections.back().name);
  }
  return result;
}

Collection Catalog::collection(const std::string& name) {
  return require_collection(*store_->read(Store::View::kLatest), name);
}

void Catalog::remove_collection(const std::string& name, const Progress& progress,
                                const Actor& by) {
  check_lookup_text(name, "collection");
  if (!store_->remove_batches(name, std::nullopt, progress, by)) no_such_collection(name);
}

Collection Catalog::rename_collection(const std::string& from, const std::string& to,
                                      const Progress& progress, const Actor& by) {
  check_lookup_text(from, "collection");
  if (from == to) return collection(to);
  check_collection_name(to, text_length_, "name");
  const Store::Renamed renamed = store_->rename_collection(from, to, progress, by);
  if (renamed == Store::Renamed::kMissing) no_such_collection(from);
  if (renamed == Store::Renamed::kTaken)
    throw Conflict("there is already a collection " + excerpt(to));
  return collection(to);
}

ImportPage Catalog::imports(const std::string& collection, const Page& page) {
  const BatchId after = cursor_of(page);
  check_lookup_text(collection, "collection");
  ImportPage result{imports_of(*store_->read(Store::View::kSnapshot), collection)};
  std::erase_if(result.imports, [&](const ImportRecord& one) { return one.batch.id <= after; });
  if (result.imports.size() > page.limit) {
    result.imports.resize(page.limit);
    result.next_cursor = encode_cursor({result.imports.back().batch.id});
  }
  return result;
}

void Catalog::take_back(const std::string& collection, BatchId id, const Progress& progress,
                        const Actor& by) {
  check_lookup_text(collection, "collection");
  take_back_import(*store_, collection, id, progress, by);
}

EventPage Catalog::events(const Page& page) {
  const std::int64_t after = cursor_of(page);
  EventPage result{store_->read(Store::View::kLatest)->events(after, page.limit + 1)};
  if (result.events.size() > page.limit) {
    result.events.pop_back();
    result.next_cursor = encode_cursor({result.events.back().seq});
  }
  return result;
}

void Catalog::export_puzzles(const std::optional<std::string>& collection, ExportFormat format,
                             const ByteSink& out, const Progress& progress) {
  const std::unique_ptr<StoreReader> reader = store_->read(Store::View::kSnapshot);
  std::uint64_t total = 0;
  for (const Batch& batch : collection ? require_batches(*reader, *collection) : reader->batches())
    total += batch.puzzles;

  ExportWriter writer(format, out);
  StoredPuzzles stored({.collection = collection});
  std::uint64_t done = 0;
  for (std::vector<Puzzle> puzzles; stored.next(*reader, puzzles);) {
    for (Puzzle& puzzle : puzzles) {
      if (!puzzle.about.first_received_at)
        puzzle.about.first_received_at = rfc3339(puzzle.received_at);
      writer.write(puzzle.grid, puzzle.about, carried_of(puzzle));
    }
    progress.report("exporting", done += puzzles.size(), total);
  }
  writer.finish();
}

void Catalog::require_answer() {
  store_->read(Store::View::kLatest)->totals();
}

Stats Catalog::stats() {
  const std::unique_ptr<StoreReader> reader = store_->read(Store::View::kSnapshot);
  const Totals totals = reader->totals();
  Stats stats{totals.puzzles, totals.classes, reader->collection_count()};
  for (const Batch& batch : reader->batches({.lacking = kAllIndexes}))
    stats.awaiting_index += batch.due_indexes.empty() ? 0 : batch.puzzles;
  return stats;
}

}  // namespace kopi
