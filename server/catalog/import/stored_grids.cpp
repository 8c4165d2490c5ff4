#include "catalog/import/stored_grids.h"

#include "core/support/sorted.h"

namespace kopi {

std::vector<StoredGrids::Found> StoredGrids::find(std::span<const Puzzle> rows) {
  load(rows);
  std::vector<Found> found(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto own = classes_.find(key_of(rows[i].hash));
    if (own == classes_.end()) continue;
    const auto copies = own->second.unpaired.find(pack(rows[i].grid));
    found[i].present = copies != own->second.unpaired.end();
    if (!pairs_ || !found[i].present || copies->second.empty()) continue;
    found[i].partner = copies->second.extract(copies->second.begin()).value();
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
  store_.read(Store::View::kLatest)->visit_members(keys, [&](const Member& member) {
    Class& own = classes_[member.key];
    ++own.members;
    if (member.collection != collection_) return;
    std::set<PuzzleId>& copies = own.unpaired[member.grid];
    if (pairs_ && !is_paired(member.id)) copies.insert(member.id);
  });
  std::erase_if(keys, [&](Key key) {
    const auto own = classes_.find(key);
    return own == classes_.end() || own->second.members > StoreReader::kSmallClass;
  });
  small_ = std::move(keys);
}

}  // namespace kopi
