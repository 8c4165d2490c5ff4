#include "catalog/import/update.h"

#include <algorithm>

#include "catalog/edit.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/validation.h"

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

// An empty cell clears its field, and a column that the file lacks leaves it alone.
Description updated_by(const std::shared_ptr<const Metadata>& row, const Description& defaults,
                       const Puzzle& puzzle) {
  static const Metadata::Columns none;
  const Metadata::Columns& has = row ? row->columns : none;
  const Description given = Entry{.about = row}.described(defaults);
  Description about = puzzle.about;
  if (given.title || has.title) about.title = given.title;
  if (given.author || has.author) about.author = given.author;
  if (given.source || has.source) about.source = given.source;
  if (given.published || has.published) about.published = given.published;
  about.details =
      has.all_details ? given.details : updated_details(about.details, given.details, has.names);
  // This database's own export states the time of receipt that it already has.
  if (given.first_received_at && given.first_received_at < rfc3339(puzzle.received_at))
    about.first_received_at = given.first_received_at;
  check_detail_count(about.details);
  return about;
}

std::vector<PuzzleId> ids_of(const Update::Rows& rows) {
  std::vector<PuzzleId> ids;
  ids.reserve(rows.size());
  for (const auto& row : rows) ids.push_back(row.first);
  return ids;
}

}  // namespace

void Update::compare(Rows rows) {
  for (const Puzzle& puzzle : store_.read(Store::View::kLatest)->puzzles(ids_of(rows))) {
    if (updated_by(rows.at(puzzle.id), options_.defaults, puzzle) != puzzle.about)
      changing_.insert(rows.extract(puzzle.id));
  }
}

void Update::remove_unpaired(const StoredGrids& grids, PuzzleId end, const Progress& progress) {
  StoredPuzzles stored({.collection = options_.collection});
  for (std::vector<Puzzle> some; stored.next(*store_.read(Store::View::kLatest), some);) {
    for (const Puzzle& puzzle : some) {
      if (puzzle.id < end && !grids.is_paired(puzzle.id)) removed_.push_back(puzzle.id);
    }
    progress.report({"comparing"});
  }
}

Revision Update::revision() const {
  const auto edit = [this](Puzzle& puzzle) {
    return describe_anew(puzzle, updated_by(changing_.at(puzzle.id), options_.defaults, puzzle));
  };
  return {ids_of(changing_), edit, removed_};
}

}  // namespace kopi
