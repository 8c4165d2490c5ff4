#include "catalog/import/stored_grids.h"

#include <algorithm>
#include "core/support/sorted.h"

namespace kopi {

std::vector<StoredGrids::Found> StoredGrids::find(std::span<const Puzzle> rows, bool last) {
  load(rows);
  std::vector<Found> found(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto own = classes_.find(key_of(rows[i].hash));
    if (own == classes_.end()) continue;
    const auto copies = own->second.unpaired.find(GridBytes(rows[i].grid));
    found[i].present = copies != own->second.unpaired.end();
    if (!found[i].present || copies->second.by_id.empty()) continue;
    auto& [by_id, by_title] = copies->second;
    const Title& title = rows[i].about.title;
    const auto same = by_title.lower_bound({title, 0});
    const bool is_named = same != by_title.end() && same->first == title;
    found[i].waits = !is_named && title && !last;
    if (found[i].waits) continue;
    found[i].partner = is_named ? same->second : by_id.begin()->first;
    by_title.erase({by_id.extract(found[i].partner).mapped(), found[i].partner});
    paired_.insert(found[i].partner);
  }
  return found;
}

void StoredGrids::load(std::span<const Puzzle> rows) {
  for (const Key key : small_) classes_.erase(key);
  std::vector<Key> keys;
  for (const Puzzle& row : rows) {
    if (!classes_.contains(key_of(row.hash))) keys.push_back(key_of(row.hash));
  }
  sort_distinct(keys);
  const std::unique_ptr<StoreReader> reader = store_.read(Store::View::kLatest);
  std::vector<PuzzleId> unpaired;
  reader->visit_members(keys, [&](const Member& member) {
    Class& own = classes_[member.key];
    ++own.members;
    if (member.collection != collection_) return;
    own.unpaired.try_emplace(member.grid);
    if (pairs_ && !is_paired(member.id)) unpaired.push_back(member.id);
  });
  for (const Puzzle& puzzle :
       unpaired.empty() ? std::vector<Puzzle>() : reader->puzzles(unpaired)) {
    Copies& copies = classes_[key_of(puzzle.hash)].unpaired[GridBytes(puzzle.grid)];
    copies.by_id.emplace(puzzle.id, puzzle.about.title);
    copies.by_title.emplace(puzzle.about.title, puzzle.id);
  }
  std::erase_if(keys, [&](Key key) {
    const auto own = classes_.find(key);
    return own == classes_.end() || own->second.members > StoreReader::kSmallClass;
  });
  small_ = std::move(keys);
}

}  // namespace kopi
