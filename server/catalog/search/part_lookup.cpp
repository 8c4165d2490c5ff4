#include "catalog/search/part_lookup.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/match/similar.h"
#include "core/support/key_sort.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// More than these mean a crowd, which is read a key at a time.
constexpr std::size_t kMostPartsAtOnce = 1 << 17;
constexpr std::size_t kMostSolutionPartsAtOnce = 1 << 12;

// Each key once.
std::vector<Key> commonest_first(std::vector<Key> keys) {
  std::vector<Key> spare(keys.size());
  sort_by_key<Key>(keys, spare);
  std::vector<std::vector<Key>> by_count;
  for (std::size_t first = 0, last = 0; first < keys.size(); first = ++last) {
    while (last + 1 < keys.size() && keys[last + 1] == keys[first]) ++last;
    by_count.resize(std::max(by_count.size(), last - first + 1));
    by_count[last - first].push_back(keys[first]);
  }
  keys.clear();
  for (auto some = by_count.rbegin(); some != by_count.rend(); ++some)
    keys.insert(keys.end(), some->begin(), some->end());
  return keys;
}

}  // namespace

struct PartLookup::Asked {
  Key key = 0;
  std::size_t probe = 0;
  std::uint64_t sketch = 0;

  friend auto operator<=>(const Asked&, const Asked&) = default;
};

void PartLookup::prepare(std::span<const Probe> probes) {
  constexpr std::size_t kKeysAtOnce = 2048;
  constexpr std::size_t kMostAtOnce = 1 << 20;
  ready_.clear();
  if (probes.size() < 2) return;
  std::vector<Asked> asked;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (probes[i].padded_from) return;
    for (const IndexEntry& own : probes[i].entries[IndexTable::kParts])
      asked.push_back({own.key, i, own.payload[0]});
  }
  if (asked.empty()) return;
  sort_distinct_by_key(asked);
  prepared_ = probes.data();
  ready_.resize(probes.size());
  std::vector<Key> keys;
  for (auto next = asked.cbegin(); next != asked.cend(); keys.clear()) {
    const auto first = next;
    for (; next != asked.cend(); ++next) {
      if (!keys.empty() && keys.back() == next->key) continue;
      if (keys.size() == kKeysAtOnce) break;
      keys.push_back(next->key);
    }
    std::vector<IndexEntry> entries = source_.entries(IndexTable::kParts, keys, kMostAtOnce);
    if (entries.size() == kMostAtOnce) return ready_.clear();
    sort_stoppably(entries, &IndexEntry::key);
    hand_out({first, next}, entries);
  }
}

void PartLookup::hand_out(std::span<const Asked> asked, std::span<const IndexEntry> entries) {
  const std::size_t most_likely = (1 << 22) / ready_.size();
  std::size_t size = 0;  // Of the entries in front that have the present key.
  StopTicker ticker;
  for (const auto& [key, probe, sketch] : asked) {
    if (size > 0 && entries.front().key != key) entries = entries.subspan(std::exchange(size, 0));
    while (size < entries.size() && entries[size].key == key) ++size;
    if (size == 0) continue;
    Ready& ready = ready_[probe];
    const bool of_solution = (key & kPartOfSolution) != 0;
    const std::size_t most = of_solution ? kMostSolutionPartsAtOnce : kMostPartsAtOnce;
    ready.is_crowded |= (ready.read[of_solution ? 1 : 0] += size) > std::min(most, most_entries_);
    for (std::size_t i = 0; i < size && !ready.is_crowded; ++i) {
      ticker.tick();
      if (!may_be_similar({key, sketch}, entries[i].payload[0])) continue;
      ready.likely.push_back(entries[i].class_key);
      ready.is_crowded = ready.likely.size() > most_likely;
    }
  }
}

PartLookup::Found PartLookup::find(const Probe& probe,
                                   const std::function<bool(Key)>& is_needless) {
  std::vector<Key> likely;
  if (!ready_.empty() && !ready_[&probe - prepared_].is_crowded) {
    std::ranges::remove_copy_if(ready_[&probe - prepared_].likely, std::back_inserter(likely),
                                std::cref(is_needless));
    return {commonest_first(std::move(likely))};
  }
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
        likely.push_back(entry.class_key);
    }
  };
  const bool is_whole = read_at_once(of_puzzle, kMostPartsAtOnce, screen) ||
                        read_in_turn(std::move(of_puzzle), {}, screen);
  if (of_solution != near_.keys) read_near_solutions(std::move(of_solution), probe.solved.profile);
  screen(near_.entries);
  return {commonest_first(std::move(likely)), !is_whole || !near_.is_whole};
}

bool PartLookup::read_at_once(std::span<const Key> keys, std::size_t most, const Visit& visit) {
  if (keys.empty()) return true;
  most = std::min(most, most_entries_);
  const std::vector<IndexEntry> entries = source_.entries(IndexTable::kParts, keys, most + 1);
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
