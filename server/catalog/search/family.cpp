#include "catalog/search/family.h"

#include <algorithm>
#include <queue>
#include <utility>

#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {

std::size_t ranking_window(const SolutionProfile& profile, std::uint64_t askers) {
  // In comparisons of two sets of cells.
  constexpr std::uint64_t kForARequest = std::uint64_t{1} << 28;
  constexpr std::uint64_t kLeastForAPuzzle = std::uint64_t{1} << 12;
  constexpr std::uint64_t kMostForAPuzzle = std::uint64_t{1} << 24;
  return std::clamp(kForARequest / askers, kLeastForAPuzzle, kMostForAPuzzle) /
         profile.placements.size();
}

std::map<Key, Family> Family::load(ClassSource& source, std::span<const Key> solution_keys,
                                   const Scope& scope) {
  std::map<Key, Family> families;
  if (solution_keys.empty()) return families;
  std::vector<IndexEntry> entries =
      source.entries(IndexTable::kSolutions, solution_keys, ClassSource::kAllEntries);
  if (entries.empty()) return families;
  sort_distinct(entries);

  std::vector<Key> class_keys;
  class_keys.reserve(entries.size());
  for (const IndexEntry& entry : entries) class_keys.push_back(entry.class_key);
  sort_distinct(class_keys);
  struct Keyed {
    Key key;
    AgeKey puzzle;
    std::string collection;
  };
  std::vector<Keyed> members;
  StopTicker ticker;
  source.visit_members(class_keys, [&](const Member& member) {
    ticker.tick();
    if (!scope.includes(member.collection)) return;
    members.push_back(
        {member.key, {member.first_recorded, member.id}, std::string(member.collection)});
  });
  sort_stoppably(members, [](const Keyed& one) { return std::pair(one.key, one.puzzle); });

  for (const IndexEntry& entry : entries) {
    ticker.tick();
    const std::span<const Keyed> own = items_with(members, &Keyed::key, entry.class_key);
    if (own.empty()) continue;
    Family& family = families[entry.key];
    family.by_key_.push_back(
        {{entry.payload}, entry.class_key, family.puzzles_.size(), own.size()});
    for (const Keyed& member : own) {
      family.puzzles_.push_back(member.puzzle);
      family.by_collection_[member.collection].push_back({member.puzzle, {entry.payload}});
    }
  }
  for (auto& keyed : families) {
    Family& family = keyed.second;
    family.by_age_ = family.by_key_;
    sort_stoppably(family.by_age_, [&](const Class& one) { return family.puzzles_[one.first]; });
    for (auto& [name, placed] : family.by_collection_) sort_stoppably(placed, &Placed::puzzle);
  }
  return families;
}

std::vector<Key> Family::class_keys() const {
  std::vector<Key> keys(by_key_.size());
  std::ranges::transform(by_key_, keys.begin(), &Class::key);
  return keys;
}

void Family::rank(const FamilyMatch& match, std::size_t keep, AgeKey before,
                  Ranking& ranking) const {
  stop_point();
  const std::vector<Key>& stronger = match.stronger;
  ranking.total += puzzles_.size();
  for (const Key key : stronger) {
    for (const Class& one : items_with(by_key_, &Class::key, key)) ranking.total -= one.size;
  }
  const auto is_older = [&](const Class& one) { return puzzles_[one.first] < before; };
  const std::size_t older =
      std::partition_point(by_age_.begin(), by_age_.end(), is_older) - by_age_.begin();
  ranking.cut_short = older > match.window;
  const auto is_edit = [](const Candidate& one) { return one.kind == MatchKind::kEdited; };
  if (static_cast<std::size_t>(std::ranges::count_if(ranking.best, is_edit)) >= keep) return;

  // The best puzzles lie in the `keep` best classes. The worst of those so far is on top.
  std::priority_queue<std::pair<int, std::size_t>> best;
  for (std::size_t age = 0; age < std::min(match.window, older); ++age) {
    const std::pair standing(-match.profile->most_shared(by_age_[age].placement), age);
    if (best.size() == keep && standing > best.top()) continue;
    if (std::binary_search(stronger.begin(), stronger.end(), by_age_[age].key)) continue;
    best.push(standing);
    if (best.size() > keep) best.pop();
  }
  for (; !best.empty(); best.pop()) {
    ranking.add(MatchKind::kSameSolution, -best.top().first, puzzles_of(by_age_[best.top().second]),
                keep);
  }
}

}  // namespace kopi
