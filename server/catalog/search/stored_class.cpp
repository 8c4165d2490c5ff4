#include "catalog/search/stored_class.h"

#include <algorithm>

#include "core/support/sorted.h"

namespace kopi {
namespace {

constexpr std::size_t kLargeClass = 256;
constexpr std::size_t kMostKeptMembers = 1'000'000;

}  // namespace

void StoredClass::Copies::sort() {
  std::sort(by_grid.begin(), by_grid.end());
  by_age.reserve(by_grid.size());
  for (const Copy& copy : by_grid) by_age.push_back(copy.puzzle);
  std::sort(by_age.begin(), by_age.end());
}

std::span<const StoredClass::Copy> StoredClass::Copies::identical_to(const Grid& grid) const {
  return items_with(by_grid, &Copy::grid, pack(grid));
}

void StoredClass::sort() {
  for (auto& [name, copies] : by_collection_) {
    copies.sort();
    if (by_collection_.size() > 1)
      merged_.by_grid.insert(merged_.by_grid.end(), copies.by_grid.begin(), copies.by_grid.end());
  }
  merged_.sort();
}

void StoredClass::rank_copies(const Grid& grid, std::size_t keep, Ranking& ranking) const {
  const std::span<const Copy> same = all().identical_to(grid);
  std::vector<AgeKey> identical;
  for (const Copy& copy : same.first(std::min(keep, same.size()))) identical.push_back(copy.puzzle);
  const int clues = grid.clues();
  ranking.add(MatchKind::kIdentical, clues, identical, keep);
  // If room is left then `identical` is complete, and so tells the others apart.
  std::size_t room = keep - identical.size();
  for (auto puzzle = by_age().begin(); room > 0 && puzzle != by_age().end(); ++puzzle) {
    if (std::binary_search(identical.begin(), identical.end(), *puzzle)) continue;
    ranking.best.push_back({MatchKind::kEquivalent, clues, *puzzle});
    --room;
  }
  ranking.total += by_age().size();
}

void ClassLoader::forget_small_classes() {
  if (kept_members_ > kMostKeptMembers) {
    classes_.clear();
    kept_members_ = 0;
  }
  for (const Key key : latest_) {
    const std::span<const StoredClass> found = find(key);
    const std::size_t members = found.empty() ? 0 : found.front().by_age().size();
    if (members < kLargeClass) {
      classes_.erase(key);
    } else {
      kept_members_ += members;
    }
  }
}

void ClassLoader::load(std::vector<Key> keys) {
  forget_small_classes();
  sort_distinct(keys);
  std::erase_if(keys, [&](Key key) { return classes_.contains(key); });
  latest_ = std::move(keys);
  if (latest_.empty()) return;
  source_.visit_members(latest_, [&](const Member& member) {
    if (!scope_.includes(member.collection)) return;
    std::vector<StoredClass>& known = classes_[member.key];
    const auto same = std::find_if(known.begin(), known.end(), [&](const StoredClass& one) {
      return one.form() == member.canonical;
    });
    (same == known.end() ? known.emplace_back(member.key, member.canonical) : *same).add(member);
  });
  for (const Key key : latest_) {
    const auto found = classes_.find(key);
    if (found == classes_.end()) continue;
    for (StoredClass& one : found->second) one.sort();
  }
}

std::span<const StoredClass> ClassLoader::find(Key key) const {
  const auto found = classes_.find(key);
  if (found == classes_.end()) return {};
  return found->second;
}

}  // namespace kopi
