#include "catalog/import/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "catalog/collections.h"
#include "catalog/edit.h"
#include "catalog/import/new_collection.h"
#include "catalog/import/repeat.h"
#include "catalog/import/stored_grids.h"
#include "catalog/import/update.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "catalog/search/class_entries.h"
#include "core/support/spill_sorter.h"
#include "core/symmetry/any_form.h"
#include "core/symmetry/canonical.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::array<std::string_view, 3> kModeNames{"append", "update", "replace"};

struct ImportPiece {
  std::vector<Puzzle> puzzles;
  std::vector<std::shared_ptr<const Metadata>> rows;  // What the file says of each, for an update.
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

  std::uint64_t finish(const Progress& progress) {
    std::uint64_t count = 0;
    prefixes_.drain(65536, [&](std::span<const Prefix> distinct) {
      count += distinct.size();
      progress.report({"counting classes"});
    });
    return count;
  }

 private:
  using Prefix = std::array<std::int64_t, 2>;
  SpillSorter<Prefix> prefixes_;
};

// One reading of a file into a collection. A dry run has no writer.
class Import {
 public:
  Import(Store& store, BulkWrite* writer, const ImportOptions& options, const Progress& progress)
      : store_(store),
        writer_(writer),
        options_(options),
        progress_(progress),
        update_(store, options) {
    const std::unique_ptr<StoreReader> reader = store.read(Store::View::kLatest);
    const bool exists =
        !reader->batches({.collection = options.collection, .any_one = true}).empty();
    if (options.expected) {
      require_version(
          options.expected,
          exists ? version_of(require_collection(*reader, options.collection)) : "none");
    }
    if (!exists) return;
    updates_ = !options.appends();
    grids_.emplace(store, options.collection, updates_);
    next_id_ = reader->totals().next_id;
  }

  // Nothing if the same request got there first.
  std::optional<Imported> run(const InputFile& file, Timestamp received_at) {
    read(file, received_at);
    if (!options_.mode && 2 * result_.already_present > result_.stored) refuse_doubling();
    std::ranges::copy(doubts_, std::back_inserter(result_.notes.notices));
    result_.classes = classes_.finish(progress_);
    result_.indexes = options_.indexes;
    if (updates_) finish_update(grids_.value());
    if (writer_ == nullptr) return std::move(result_);
    writer_->name_file(options_.name);
    result_.screened = options_.screen && result_.stored > 0;
    if (result_.screened) writer_->ask_for_screening();
    if (!writer_->commit(result_.classes, options_.by)) return std::nullopt;
    if (writer_->id() != 0) result_.id = writer_->id();
    return std::move(result_);
  }

 private:
  void read(const InputFile& file, Timestamp received_at) {
    // Entries cost far more than forms, so an update first learns which rows are new.
    const bool finds_entries = writer_ != nullptr && !updates_ && options_.indexes != kNoIndexes;
    const auto prepare = [&](std::span<const Entry> entries, std::uint64_t /*first*/,
                             ImportPiece& piece) {
      piece.puzzles.resize(entries.size());
      piece.rows.clear();
      for (std::vector<IndexEntry>& list : piece.entries.values) list.clear();
      for_each_any_form(entries, &Entry::grid, [&](const Entry& entry, const AnyGrid& form) {
        const std::size_t i = &entry - entries.data();
        Puzzle& puzzle = piece.puzzles[i] = puzzle_of(entry, options_.defaults);
        puzzle.canonical = form;
        puzzle.hash = hash_of(puzzle.canonical);
        puzzle.received_at = received_at;
        if (updates_) piece.rows.push_back(entry.about);
        if (finds_entries) add_class(piece.entries, puzzle.canonical, options_.indexes);
      });
    };
    ReadOptions read = options_.read;
    read.columns = updates_;
    read.stores = !options_.scratch;
    const PuzzleStream stream{file, read, progress_, "importing",
                              finds_entries ? kNearJobSize : kExactJobSize};
    result_.notes = stream.run<ImportPiece>(prepare, [this](ImportPiece& piece) { write(piece); });
    result_.incomplete = result_.notes.incomplete();
  }

  // A dry run tells of the refusal beside its counts.
  void refuse_doubling() {
    Conflict conflict(
        {"already_present",
         fmt::format(
             "the collection {} already has {} of the file's {} grids, so the file is refused",
             excerpt(options_.collection), result_.already_present, result_.stored),
         {"mode", "update", "corrects their records, and the mode append stores them again"}});
    conflict.counts = {{"already_present", result_.already_present}, {"puzzles", result_.stored}};
    if (!options_.dry_run) throw Conflict(conflict);
    result_.notes.notices.push_back({conflict.diagnostic});
  }

  void write(ImportPiece& piece) {
    if (!grids_ && result_.stored == 0 && !options_.scratch)
      doubts_ =
          doubts_about_new(options_.collection, piece.puzzles, *store_.read(Store::View::kLatest));
    for (const Puzzle& puzzle : piece.puzzles) classes_.add(puzzle.hash);
    if (grids_) {
      const std::vector<StoredGrids::Found> found = grids_->find(piece.puzzles);
      result_.already_present += std::ranges::count(found, true, &StoredGrids::Found::present);
      if (updates_) keep_new(piece, found);
    }
    store(piece);
  }

  void store(const ImportPiece& piece) {
    result_.stored += piece.puzzles.size();
    if (writer_ == nullptr) return;
    writer_->write(piece.puzzles);
    writer_->index(piece.entries);
  }

  void keep_new(ImportPiece& piece, const std::vector<StoredGrids::Found>& found) {
    std::vector<Puzzle> fresh;
    Update::Rows paired;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i].partner != 0) {
        paired[found[i].partner] = piece.rows[i];
      } else if (found[i].waits) {
        waiting_.puzzles.push_back(std::move(piece.puzzles[i]));
        waiting_.rows.push_back(piece.rows[i]);
      } else {
        if (!found[i].present) update_.note_new(piece.puzzles[i]);
        const AnyGrid& form = piece.puzzles[i].canonical;
        if (form.classic() != nullptr) new_forms_.add(pack(*form.classic()));
        if (form.classic() == nullptr) new_boards_.emplace_back(form);
        fresh.push_back(std::move(piece.puzzles[i]));
      }
    }
    result_.unchanged += paired.size();
    update_.compare(std::move(paired));
    piece.puzzles = std::move(fresh);
  }

  void finish_update(StoredGrids& grids) {
    const std::vector<Notice> unread = result_.notes.incomplete();
    if (options_.mode == ImportMode::kReplace && !unread.empty()) {
      throw InputError(
          Diagnostic{"incomplete_replacement",
                     "not all of the input was read, so replacing might remove its records: " +
                         unread[0].message,
                     {"mode", "update", "removes nothing"}},
          {.line = unread[0].line, .part = unread[0].part});
    }
    keep_new(waiting_, grids.find(waiting_.puzzles, true));
    store(waiting_);
    update_.look_at_unpaired(grids, next_id_, progress_);
    update_.sum_up(result_);
    if (writer_ == nullptr) return;
    writer_->revise(update_.revision(*writer_));
    const auto index = [this](auto forms) {
      const auto find = [&](Slice slice, IndexEntries& entries) {
        for (std::size_t i = slice.begin; i < slice.end; ++i)
          add_class(entries, GridBytes(forms[i]).grid(), result_.indexes);
      };
      const auto hand_over = [&](Slice, IndexEntries& entries) { writer_->index(entries); };
      Sliced<IndexEntries>{{}, find, hand_over}.run(forms.size(), kNearJobSize, "finding keys",
                                                    progress_);
    };
    new_forms_.drain(65536, index);
    index(std::span(new_boards_));
  }

  Store& store_;
  BulkWrite* writer_;
  const ImportOptions& options_;
  const Progress& progress_;
  Imported result_{.collection = options_.collection,
                   .mode = options_.mode.value_or(ImportMode::kAppend),
                   .dry_run = options_.dry_run};
  ClassCounter classes_;
  std::optional<StoredGrids> grids_;  // Only if the collection exists.
  bool updates_ = false;              // Likewise.
  Update update_;
  ImportPiece waiting_;  // See StoredGrids::Found::waits.
  std::vector<Notice> doubts_;
  SpillSorter<PackedGrid> new_forms_;
  std::vector<GridBytes> new_boards_;  // The forms that are not classic.
  PuzzleId next_id_ = 0;  // Puzzles that are posted during the import are not for it to remove.
};

}  // namespace

ImportMode parse_import_mode(std::string_view name) {
  const auto* known = std::ranges::find(kModeNames, name);
  if (known != kModeNames.end()) return static_cast<ImportMode>(known - kModeNames.begin());
  throw InputError(fmt::format("unknown mode {}; use append, update or replace", excerpt(name)));
}

std::string_view name_of(ImportMode mode) {
  return kModeNames.at(static_cast<std::size_t>(mode));
}

Imported import_file(Store& store, const InputFile& file, const ImportOptions& options,
                     const Progress& progress) {
  const Batch batch{.collection = options.collection,
                    .file = file.sha256(),
                    .indexes = options.indexes,
                    .received_at = now(),
                    .options = options_text(options)};
  const bool appends = options.appends();
  // A second round finds the same request, which another writer stored during the first.
  for (;;) {
    if (appends) {
      if (auto repeat = answer_if_repeat(store, batch, file, options, progress)) return *repeat;
    }
    std::unique_ptr<BulkWrite> writer;
    if (!options.dry_run) {
      writer = appends ? store.begin_import(batch, progress) : store.begin_update(batch, progress);
      if (!writer) continue;
    }
    try {
      auto result = Import(store, writer.get(), options, progress).run(file, batch.received_at);
      if (result) return std::move(*result);
    } catch (const Conflict&) {
      // The grids that it would double may be those of that same request.
      writer.reset();
      if (!appends || !answer_if_repeat(store, batch, file, options, progress)) throw;
    }
  }
}

}  // namespace kopi
