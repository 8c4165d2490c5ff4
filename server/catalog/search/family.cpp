#include "catalog/search/family.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "core/match/board_strength.h"
#include "core/match/chance.h"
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
    std::string collection;
    Dating dating;
  };
  std::vector<Keyed> members;
  StopTicker ticker;
  source.visit_members(class_keys, [&](const Member& member) {
    ticker.tick();
    if (scope.includes(member))
      members.push_back({member.key, std::string(member.collection), Dating::of(member)});
  });
  sort_stoppably(members, [](const Keyed& one) {
    return std::tie(one.key, one.collection, one.dating.oldest);
  });

  for (const IndexEntry& entry : entries) {
    ticker.tick();
    const std::span<const Keyed> own = items_with(members, &Keyed::key, entry.class_key);
    if (own.empty()) continue;
    Family& family = families[entry.key];
    const CellSet placement{entry.payload};
    Class& added = family.classes_.emplace_back(Class{placement,
                                                      entry.class_key,
                                                      placement.size(),
                                                      0,
                                                      {family.holdings_.size()},
                                                      AgeKey::latest()});
    for (const auto& [key, name, dating] : own) {
      const std::size_t collection =
          family.collections_.try_emplace(name, family.collections_.size()).first->second;
      if (added.holdings.size == 0 || family.holdings_.back().collection != collection) {
        family.holdings_.push_back({collection, {family.puzzles_.size()}});
        ++added.holdings.size;
      }
      ++family.holdings_.back().puzzles.size;
      family.holdings_.back().dating.add(dating);
      family.puzzles_.push_back(dating.oldest);
      added.oldest = std::min(added.oldest, dating.oldest);
    }
  }
  for (auto& [key, family] : families) family.take_turns();
  return families;
}

void Family::take_turns() {
  by_turn_ = classes_;
  sort_stoppably(by_turn_, &Class::oldest);
  std::vector<std::size_t> turns(collections_.size());
  for (Class& one : by_turn_) {
    one.turn = by_turn_.size();
    for (const Holding& holding : part(holdings_, one.holdings))
      one.turn = std::min(one.turn, turns[holding.collection]++);
  }
  sort_stoppably(by_turn_, [](const Class& one) { return std::pair(one.turn, one.oldest); });
  last_turns_.resize(collections_.size());
  for (std::size_t place = 0; place < by_turn_.size(); ++place) {
    for (const Holding& holding : part(holdings_, by_turn_[place].holdings))
      last_turns_[holding.collection] = place;
  }
}

std::vector<Key> Family::class_keys() const {
  std::vector<Key> keys(classes_.size());
  std::ranges::transform(classes_, keys.begin(), &Class::key);
  return keys;
}

bool Family::is_reused(const SolutionProfile& profile, std::span<const CellSet> siblings,
                       std::size_t innocent) const {
  if (profile.is_symmetric || classes_.size() > kMostEditions) return true;
  if (classes_.size() + siblings.size() < innocent) return false;
  std::vector<CellSet> placements = profile.placements;
  placements.insert(placements.end(), siblings.begin(), siblings.end());
  for (const Class& one : classes_) placements.push_back(one.placement);
  return unrelated_groups(std::move(placements)) > innocent;
}

// Compares one puzzle with classes of its family, and works out each chance only once.
class Family::Weigher {
 public:
  explicit Weigher(const FamilyMatch& match) : match_(match) {
    // They differ if the placements are a sample of a larger board.
    for (const CellSet& one : match.profile->placements) clues_ = std::max(clues_, one.size());
  }

  bool is_stronger(const Class& one) const {
    return std::ranges::binary_search(match_.stronger, one.key);
  }

  Candidate weigh(const Class& one) {
    const int shared = match_.profile->most_shared(one.placement);
    const auto symmetries = static_cast<int>(match_.profile->placements.size());
    std::vector<double>& known = chances_.at(one.clues);
    known.resize(clues_ + 1);
    double& chance = known[shared];
    const Board* board = match_.scales.board;
    if (chance == 0) {
      chance = board != nullptr
                   ? chance_on_one_solution(*board, shared, clues_, one.clues, symmetries)
                   : chance_on_one_solution(shared, clues_, one.clues, symmetries);
    }
    Strength strength = match_.scales.weigh(match_.is_reused ? chance : chance / solutions_);
    const bool may_fold = match_.is_reused && !strength.weak() && board == nullptr;
    if (const int fold = may_fold ? fold_with(one) : 1; fold > 1) {
      strength = match_.scales.weigh(
          std::max(chance, chance_on_folded_patterns(shared, clues_, one.clues, symmetries, fold)));
    }
    strength.reused_solution = match_.is_reused;
    return {MatchKind::kSameSolution, shared, one.oldest, strength};
  }

 private:
  int fold_with(const Class& one) {
    if (fold_ == 0) fold_ = fold_of(match_.profile->placements.front());
    if (fold_ == 1) return 1;
    if (one.fold == 0) one.fold = fold_of(one.placement);
    return std::min(fold_, one.fold);
  }

  const FamilyMatch& match_;
  int clues_ = 0;
  double solutions_ =
      match_.scales.board != nullptr ? solution_classes(*match_.scales.board) : kSolutionClasses;
  int fold_ = 0;
  std::array<std::vector<double>, kCells + 1> chances_;  // By its clues, and by those shared.
};

void Family::rank(const FamilyMatch& match, std::size_t keep, AgeKey before,
                  Ranking& ranking) const {
  stop_point();
  ranking.total += puzzles_.size();
  for (const Key key : match.stronger) {
    for (const Class& one : items_with(classes_, &Class::key, key)) {
      for (const Holding& holding : part(holdings_, one.holdings))
        ranking.total -= holding.puzzles.size;
    }
  }
  // Only a file asks for older classes, and it is one collection, whose turns go by age.
  const auto is_older = [&](const Class& one) { return one.oldest < before; };
  const std::size_t older = std::ranges::partition_point(by_turn_, is_older) - by_turn_.begin();
  ranking.cut_short = older > examined_of(match);

  // The best puzzles lie in the `keep` best classes. The worst of those so far is on top.
  std::priority_queue<std::pair<Candidate, const Class*>> best;
  Weigher weigher(match);
  for (const Class& one : std::span(by_turn_).first(std::min(older, examined_of(match)))) {
    const Candidate found = weigher.weigh(one);
    if ((best.size() == keep && best.top().first < found) || weigher.is_stronger(one)) continue;
    best.emplace(found, &one);
    if (best.size() > keep) best.pop();
  }
  for (; !best.empty(); best.pop()) {
    const auto& [found, one] = best.top();
    for (const Holding& holding : part(holdings_, one->holdings))
      ranking.add(found, part(puzzles_, holding.puzzles), keep);
  }
}

void Family::share_out(const FamilyMatch& match, std::size_t keep,
                       std::map<std::string_view, CollectionMatch>& found) const {
  stop_point();
  std::vector<CollectionMatch*> by_number(collections_.size());
  for (const auto& [name, number] : collections_) {
    by_number[number] = &found[name];
    by_number[number]->has_unexamined = last_turns_[number] >= examined_of(match);
  }
  Weigher weigher(match);
  for (const Class& one : std::span(by_turn_).first(examined_of(match))) {
    if (weigher.is_stronger(one)) continue;
    const Candidate like = weigher.weigh(one);
    for (const auto& [collection, puzzles, dating] : part(holdings_, one.holdings))
      by_number[collection]->add(like, part(puzzles_, puzzles), dating, keep);
  }
}

}  // namespace kopi
