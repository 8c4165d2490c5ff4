#include "catalog/import/update.h"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/edit.h"
#include "catalog/pipeline/carried.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/validation.h"
#include "core/formats/corrections.h"

namespace kopi {
namespace {

// Each detail is a column of its own.
Details updated_details(Details details, const Details& given,
                        const std::vector<std::string>& columns) {
  const auto named = [](auto& among, const std::string& name) {
    return std::ranges::find(among, name, &Details::value_type::first);
  };
  std::erase_if(details, [&](const auto& detail) {
    return std::ranges::count(columns, detail.first) > 0 &&
           named(given, detail.first) == given.end();
  });
  for (const auto& [name, value] : given) {
    if (const auto old = named(details, name); old != details.end()) {
      old->second = value;
    } else {
      details.emplace_back(name, value);
    }
  }
  return details;
}

std::string label_of(const Puzzle& puzzle) {
  return puzzle.about.title.value_or(std::to_string(puzzle.position));
}

bool was_set_by_hand(const std::string& field, const History& history) {
  const auto last = std::ranges::find(history.rbegin(), history.rend(), field, &Change::field);
  return last != history.rend() && !last->import;
}

std::vector<PuzzleId> ids_of(const Update::Rows& rows) {
  std::vector<PuzzleId> ids;
  ids.reserve(rows.size());
  for (const auto& row : rows) ids.push_back(row.first);
  return ids;
}

}  // namespace

Update::Update(Store& store, const ImportOptions& options) : store_(store), options_(options) {
  if (options.appends()) return;
  for (const Batch& batch : store.read(Store::View::kLatest)->batches({options.collection}))
    given_[batch.id] = decode_details(batch.options.value_or("{}"));
}

// An empty cell clears its field, and a column that the file lacks leaves it alone. Defaults are
// only for new records, but a cell that was empty all along does not clear the one that filled it.
Description Update::updated(const std::shared_ptr<const Metadata>& row,
                            const Puzzle& puzzle) const {
  static const Metadata nothing;
  const Metadata& given = row ? *row : nothing;
  const Metadata::Columns& has = given.columns;
  const auto options = given_.find(puzzle.batch);
  const auto is_default = [&](const std::string& field, const std::optional<std::string>& value) {
    return value && options != given_.end() &&
           std::ranges::count(options->second, std::pair(field, *value)) > 0;
  };
  Description about = puzzle.about;
  if (given.title || has.title) about.title = given.title;
  if (given.author || (has.author && !is_default("author", about.author)))
    about.author = given.author;
  if (given.source || (has.source && !is_default("source", about.source)))
    about.source = given.source;
  if (given.published ||
      (has.published && !given.unread_date && !is_default("published", text_of(about.published))))
    about.published = given.published;
  about.details =
      has.all_details ? given.details : updated_details(about.details, given.details, has.names);
  // This database's own export states the time of receipt that it already has.
  if (given.first_received_at && given.first_received_at < rfc3339(puzzle.received_at))
    about.first_received_at = given.first_received_at;
  check_detail_count(about.details);
  return about;
}

void Update::compare(Rows rows) {
  for (const Puzzle& puzzle : store_.read(Store::View::kLatest)->puzzles(ids_of(rows))) {
    const std::shared_ptr<const Metadata> row = rows.at(puzzle.id);
    if (row && row->carried.history && !carried_of(puzzle).history) ++histories_;
    const History changes = changes_between(puzzle.about, updated(row, puzzle), 0);
    if (!changes.empty()) changing_.insert(rows.extract(puzzle.id));
    for (const Change& change : changes) {
      const bool by_hand = was_set_by_hand(change.field, puzzle.history);
      corrections_ += by_hand ? 1 : 0;
      dates_ += change.field == "published" && change.from ? 1 : 0;
      if (first_changes_.size() < Imported::kMaxChanges)
        first_changes_.push_back({puzzle.id, change, by_hand});
    }
  }
}

void Update::note_new(const Puzzle& row) {
  if (new_rows_.size() < 10'000 && new_rows_.count(label_of(row)) < 4)
    new_rows_.emplace(label_of(row), row);
}

void Update::note_if_mended(const Puzzle& stored) {
  constexpr int kMostMendedCells = 6;
  const auto [first, end] = new_rows_.equal_range(label_of(stored));
  for (auto one = first; one != end && mended_.size() < Imported::kMaxChanges; ++one) {
    const Puzzle& row = one->second;
    if (row.grid.side() != stored.grid.side()) continue;
    const auto cells = std::ssize(corrected_cells(row.grid, stored.grid));
    if ((cells == 0 && row.grid != stored.grid) ||
        cells > std::min(kMostMendedCells, row.grid.side() - 3))
      continue;
    mended_.push_back(
        {{"mended_grid",
          fmt::format("this looks like record {} with {} {} mended; it becomes a new "
                      "record, since a stored grid never changes, and the old one {}",
                      stored.id, cells, cells == 1 ? "cell" : "cells",
                      options_.mode == ImportMode::kReplace ? "is removed" : "stays")},
         row.line,
         row.origin.part});
  }
}

void Update::look_at_unpaired(const StoredGrids& grids, PuzzleId end, const Progress& progress) {
  const bool replaces = options_.mode == ImportMode::kReplace;
  if (!replaces && new_rows_.empty()) return;
  StoredPuzzles stored({.collection = options_.collection});
  for (std::vector<Puzzle> some; stored.next(*store_.read(Store::View::kLatest), some);) {
    for (const Puzzle& puzzle : some) {
      if (puzzle.id >= end || grids.is_paired(puzzle.id)) continue;
      note_if_mended(puzzle);
      if (!replaces) continue;
      removed_.push_back(puzzle.id);
      corrections_ +=
          std::ranges::any_of(puzzle.history, [](const Change& one) { return !one.import; }) ? 1
                                                                                             : 0;
      if (first_removals_.size() < Imported::kMaxChanges) first_removals_.push_back(puzzle);
    }
    progress.report({"comparing"});
  }
}

void Update::sum_up(Imported& result) const {
  result.updated = changing_.size();
  result.unchanged -= result.updated;
  result.removed = removed_.size();
  result.changes = first_changes_;
  result.removals = first_removals_;
  std::vector<Notice>& notices = result.notes.notices;
  if (dates_ > 0) {
    notices.push_back({{"dates_changed", fmt::format("the file changes {} stated {} of publication",
                                                     dates_, dates_ == 1 ? "date" : "dates")}});
  }
  if (corrections_ > 0) {
    notices.push_back(
        {{"corrections_undone",
          fmt::format("the file overwrites or removes {} {} made by hand", corrections_,
                      corrections_ == 1 ? "correction" : "corrections")}});
  }
  if (histories_ > 0) {
    notices.push_back({{"history_not_taken",
                        fmt::format("for {} of the stored records the file has a history of "
                                    "changes that they lack; an update leaves each record its own",
                                    histories_)}});
  }
  notices.insert(notices.end(), mended_.begin(), mended_.end());
}

Revision Update::revision(const BulkWrite& writer) const {
  const auto edit = [this, &writer](Puzzle& puzzle) {
    return describe_anew(puzzle, updated(changing_.at(puzzle.id), puzzle), options_.by,
                         writer.id());
  };
  return {ids_of(changing_), edit, removed_};
}

}  // namespace kopi
