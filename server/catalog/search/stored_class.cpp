#include "catalog/search/stored_class.h"

#include <algorithm>

#include "core/support/key_sort.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

constexpr std::size_t kLargeClass = 256;
constexpr std::size_t kMostSmallClasses = 1 << 15;
constexpr std::size_t kMostKeptMembers = 1'000'000;

}  // namespace

void StoredClass::Copies::sort() {
  sort_stoppably(by_grid);
  by_age.reserve(by_grid.size());
  for (const Copy& copy : by_grid) by_age.push_back(copy.puzzle);
  sort_stoppably(by_age);
}

std::span<const StoredClass::Copy> StoredClass::Copies::identical_to(const GridBytes& grid) const {
  return items_with(by_grid, &Copy::grid, grid);
}

void StoredClass::sort() {
  for (auto& [name, copies] : by_collection_) {
    copies.sort();
    if (by_collection_.size() > 1)
      merged_.by_grid.insert(merged_.by_grid.end(), copies.by_grid.begin(), copies.by_grid.end());
  }
  merged_.sort();
  oldest_ = by_age().front();
}

void StoredClass::rank_copies(const GridBytes& grid, Strength strength, std::size_t keep,
                              Ranking& ranking) const {
  const std::span<const Copy> same = all().identical_to(grid);
  const std::span<const Copy> identical = same.first(std::min(keep, same.size()));
  for (const Copy& copy : identical)
    ranking.best.push_back({MatchKind::kIdentical, clues_, copy.puzzle, strength});
  // If room is left then `identical` is complete, and so tells the others apart.
  std::size_t room = keep - identical.size();
  for (auto puzzle = by_age().begin(); room > 0 && puzzle != by_age().end(); ++puzzle) {
    if (std::ranges::binary_search(identical, *puzzle, {}, &Copy::puzzle)) continue;
    ranking.best.push_back({MatchKind::kEquivalent, clues_, *puzzle, strength});
    --room;
  }
  ranking.total += by_age().size();
}

void ClassLoader::make_room() {
  if (small_.size() > kMostSmallClasses || kept_members_ > kMostKeptMembers) {
    for (const Key key : std::exchange(small_, {})) {
      kept_members_ -= classes_.at(key).front().by_age().size();
      classes_.erase(key);
    }
  }
  if (kept_members_ > kMostKeptMembers) {
    classes_.clear();
    kept_members_ = 0;
  }
}

void ClassLoader::load(std::vector<Key> keys) {
  make_room();
  std::erase_if(keys, [&](Key key) { return classes_.contains(key); });
  sort_distinct_by_key(keys);
  if (keys.empty()) return;
  std::vector<std::vector<StoredClass>*> loaded;
  StopTicker ticker;
  source_.visit_members(keys, [&](const Member& member) {
    ticker.tick();
    if (!scope_.includes(member)) return;
    std::vector<StoredClass>& known = classes_[member.key];
    if (known.empty()) loaded.push_back(&known);
    const auto same = std::find_if(known.begin(), known.end(), [&](const StoredClass& one) {
      return one.form() == member.canonical;
    });
    (same == known.end() ? known.emplace_back(member.key, member.canonical) : *same).add(member);
  });
  for (std::vector<StoredClass>* known : loaded) {
    for (StoredClass& one : *known) one.sort();
    const std::size_t members = known->front().by_age().size();
    kept_members_ += members;
    if (members < kLargeClass) small_.push_back(known->front().key());
  }
}

std::span<const StoredClass> ClassLoader::find(Key key) const {
  const auto found = classes_.find(key);
  if (found == classes_.end()) return {};
  return found->second;
}

}  // namespace kopi
