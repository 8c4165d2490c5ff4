#include "catalog/search/part_lookup.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "core/match/similar.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// More than these mean a crowd, which is read a key at a time.
constexpr std::size_t kMostPartsAtOnce = 1 << 17;
constexpr std::size_t kMostSolutionPartsAtOnce = 1 << 12;

std::vector<Key> most_counted_first(const std::unordered_map<Key, int>& counts) {
  std::vector<std::pair<int, Key>> sorted;
  sorted.reserve(counts.size());
  for (const auto& [key, count] : counts) sorted.emplace_back(-count, key);
  std::ranges::sort(sorted);
  std::vector<Key> keys;
  keys.reserve(sorted.size());
  for (const auto& [count, key] : sorted) keys.push_back(key);
  return keys;
}

}  // namespace

void PartLookup::prepare(std::span<const Probe> probes) {
  constexpr std::size_t kMostReady = 1 << 20;
  is_ready_ = false;
  if (probes.size() < 2) return;
  std::vector<Key> keys;
  for (const Probe& probe : probes) {
    if (probe.padded_from) return;
    for (const IndexEntry& own : probe.entries[IndexTable::kParts]) keys.push_back(own.key);
  }
  if (keys.empty()) return;
  sort_distinct(keys);
  ready_ = source_.entries(IndexTable::kParts, keys, kMostReady);
  if (!std::ranges::is_sorted(ready_, {}, &IndexEntry::key))
    std::ranges::sort(ready_, {}, &IndexEntry::key);
  is_ready_ = ready_.size() < kMostReady;
}

PartLookup::Found PartLookup::find(const Probe& probe,
                                   const std::function<bool(Key)>& is_needless) {
  const std::vector<IndexEntry>& whole = probe.entries[IndexTable::kParts];
  const std::vector<PartKey> thinned =
      probe.padded_from ? thinned_part_keys(*probe.form.classic(), *probe.padded_from)
                        : std::vector<PartKey>();
  std::vector<Key> of_puzzle;
  std::vector<Key> of_solution;
  for (const IndexEntry& own : whole)
    ((own.key & kPartOfSolution) != 0 ? of_solution : of_puzzle).push_back(own.key);
  for (const PartKey& own : thinned) of_puzzle.push_back(own.key);
  sort_distinct(of_puzzle);
  sort_distinct(of_solution);

  std::unordered_map<Key, int> counts;
  const Visit screen = [&](std::span<const IndexEntry> entries) {
    std::span<const IndexEntry> own_whole;
    std::span<const PartKey> own_thinned;
    std::optional<Key> key;
    for (const IndexEntry& entry : entries) {
      if (is_needless(entry.class_key)) continue;
      if (std::exchange(key, entry.key) != entry.key) {
        own_whole = items_with(whole, &IndexEntry::key, entry.key);
        own_thinned = items_with(thinned, &PartKey::key, entry.key);
      }
      const auto fits = [&](const IndexEntry& own) {
        return may_be_similar({own.key, own.payload[0]}, entry.payload[0]);
      };
      const auto fits_padded = [&](const PartKey& own) {
        return may_be_padded(own, entry.payload[0]);
      };
      if (std::ranges::any_of(own_whole, fits) || std::ranges::any_of(own_thinned, fits_padded))
        ++counts[entry.class_key];
    }
  };
  const bool is_whole = read_at_once(of_puzzle, kMostPartsAtOnce, screen) ||
                        read_in_turn(std::move(of_puzzle), {}, screen);
  if (of_solution != near_.keys) read_near_solutions(std::move(of_solution), probe.solved.profile);
  screen(near_.entries);
  return {most_counted_first(counts), !is_whole || !near_.is_whole};
}

bool PartLookup::read_at_once(std::span<const Key> keys, std::size_t most, const Visit& visit) {
  if (keys.empty()) return true;
  most = std::min(most, most_entries_);
  std::vector<IndexEntry> entries;
  if (!is_ready_) entries = source_.entries(IndexTable::kParts, keys, most + 1);
  for (std::size_t i = 0; is_ready_ && i < keys.size() && entries.size() <= most; ++i)
    std::ranges::copy(items_with(ready_, &IndexEntry::key, keys[i]), std::back_inserter(entries));
  if (entries.size() > most) return false;
  visit(entries);
  return true;
}

// So that a crowd under some keys hides nothing under the others, each key gets an equal share of
// the limit. Those that need more then share what is left.
bool PartLookup::read_in_turn(std::vector<Key> keys, const std::vector<Key>& ignored,
                              const Visit& visit) {
  std::size_t left = most_entries_;
  std::vector<Key> crowded;
  for (const bool is_last : {false, true}) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      stop_point();
      const std::size_t most = left / (keys.size() - i) + ignored.size();
      std::vector<IndexEntry> entries =
          source_.entries(IndexTable::kParts, {&keys[i], 1}, most + 1);
      if (entries.size() > most) {
        crowded.push_back(keys[i]);
        if (!is_last) continue;
      }
      std::erase_if(entries, [&](const IndexEntry& entry) {
        return std::ranges::binary_search(ignored, entry.class_key);
      });
      left -= std::min(left, entries.size());
      visit(entries);
    }
    keys = std::exchange(crowded, {});
  }
  return keys.empty();
}

// The probe's own family is under all these keys. It matches more strongly, so it is no crowd.
void PartLookup::read_near_solutions(std::vector<Key> keys,
                                     const std::optional<SolutionProfile>& own) {
  NearSolutions near{std::move(keys)};
  const Visit keep = [&](std::span<const IndexEntry> entries) {
    std::ranges::copy(entries, std::back_inserter(near.entries));
  };
  near.is_whole = read_at_once(near.keys, kMostSolutionPartsAtOnce, keep) ||
                  read_in_turn(near.keys, own ? family_of(*own) : std::vector<Key>(), keep);
  near_ = std::move(near);
}

std::vector<Key> PartLookup::family_of(const SolutionProfile& solution) {
  const int shift = source_.class_shift(IndexTable::kParts);
  std::vector<Key> members;
  std::vector<Key> shortened;
  for (const IndexEntry& entry :
       source_.entries(IndexTable::kSolutions, {&solution.key, 1}, ClassSource::kAllEntries)) {
    members.push_back(entry.class_key);
    shortened.push_back(entry.class_key >> shift);
  }
  sort_distinct(members);
  sort_distinct(shortened);
  for (const Key key : source_.class_keys(IndexTable::kParts, shortened)) {
    if (!std::ranges::binary_search(members, key)) std::erase(shortened, key >> shift);
  }
  return shortened;
}

}  // namespace kopi
