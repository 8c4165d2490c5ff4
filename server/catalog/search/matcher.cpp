#include "catalog/search/matcher.h"

#include <algorithm>
#include <utility>

#include "core/support/sorted.h"

namespace kopi {

Ranking ClassMatches::ranking_for(const Grid& grid, std::size_t keep) const {
  Ranking ranking{.total = near.total, .cut_short = near.cut_short};
  if (own != nullptr) own->rank_copies(grid, keep, ranking);
  const std::size_t room = std::min(keep - ranking.best.size(), near.best.size());
  ranking.best.insert(ranking.best.end(), near.best.begin(), near.best.begin() + room);
  return ranking;
}

Matcher::Matcher(StoreReader& reader, const SearchOptions& options, std::size_t keep,
                 std::uint64_t askers)
    : reader_(reader),
      options_(options),
      keep_(keep),
      askers_(askers),
      classes_(reader, options.scope) {}

std::vector<ClassMatches> Matcher::find(std::span<const Probe> probes) {
  std::vector<EditEntry> edits;
  if (options_.near) {
    edits = read_edit_entries(probes);
    load_families(probes);
  }
  std::vector<Key> class_keys;
  class_keys.reserve(probes.size() + edits.size());
  for (const Probe& probe : probes) class_keys.push_back(probe.key);
  for (const EditEntry& entry : edits) class_keys.push_back(entry.class_key);
  classes_.load(std::move(class_keys));

  std::vector<ClassMatches> found(probes.size());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    for (const StoredClass& stored : classes_.find(probes[i].key)) {
      if (stored.form() == pack(probes[i].form)) found[i].own = &stored;
    }
    if (options_.near) found[i].near = rank_near(probes[i], edits);
  }
  return found;
}

std::vector<EditEntry> Matcher::read_edit_entries(std::span<const Probe> probes) {
  std::vector<Key> keys;
  for (const Probe& probe : probes) {
    keys.insert(keys.end(), probe.edit_keys.begin(), probe.edit_keys.end());
  }
  sort_distinct(keys);
  std::vector<EditEntry> entries = reader_.edit_entries(keys);
  std::sort(entries.begin(), entries.end());
  return entries;
}

void Matcher::load_families(std::span<const Probe> probes) {
  std::vector<Key> keys;
  for (const Probe& probe : probes) {
    if (probe.solved.profile) keys.push_back(probe.solved.profile->key);
  }
  sort_distinct(keys);
  std::erase_if(families_, [&](const auto& loaded) {
    return !std::binary_search(keys.begin(), keys.end(), loaded.first);
  });
  std::erase_if(keys, [&](Key key) { return families_.contains(key); });
  families_.merge(Family::load(reader_, keys, options_.scope));
  // So that a large family with nothing in scope is not read again for every batch.
  for (const Key key : keys) families_.try_emplace(key);
}

Ranking Matcher::rank_near(const Probe& probe, const std::vector<EditEntry>& edits) const {
  std::vector<Key> neighbours;
  for (const Key key : probe.edit_keys) {
    for (const EditEntry& entry : items_with(edits, &EditEntry::key, key)) {
      neighbours.push_back(entry.class_key);
    }
  }
  sort_distinct(neighbours);

  Ranking ranking;
  std::vector<Key> stronger{probe.key};
  Explainer explainer(probe.form);
  for (const Key key : neighbours) {
    for (const StoredClass& stored : classes_.find(key)) {
      const Grid form = unpack_stored(stored.form());
      if (form == probe.form) continue;
      const std::optional<Explanation> edit = explainer.explain(form, MatchKind::kEdited);
      if (!edit) continue;
      ranking.add(MatchKind::kEdited, edit->shared, stored.by_age(), keep_);
      ranking.total += stored.by_age().size();
      stronger.push_back(key);
    }
  }
  if (const std::optional<SolutionProfile>& profile = probe.solved.profile) {
    sort_distinct(stronger);
    families_.at(profile->key)
        .rank(*profile, stronger, ranking_window(*profile, askers_), keep_, ranking);
  }
  ranking.settle(keep_);
  return ranking;
}

}  // namespace kopi
