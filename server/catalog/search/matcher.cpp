#include "catalog/search/matcher.h"

#include <algorithm>
#include <utility>

#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

Candidate first_of(const Neighbour& neighbour) {
  return {neighbour.kind, neighbour.shared, neighbour.stored->oldest()};
}

void sort_by_strength(std::vector<Neighbour>& neighbours) {
  std::sort(neighbours.begin(), neighbours.end(),
            [](const Neighbour& a, const Neighbour& b) { return first_of(a) < first_of(b); });
}

void add_closest(CollectionMatch& match, std::span<const AgeKey> puzzles, std::size_t keep) {
  const std::size_t room = keep - match.closest.size();
  match.cut_short |= puzzles.size() > room;
  for (const AgeKey& puzzle : puzzles.first(std::min(room, puzzles.size())))
    match.closest.push_back(puzzle.id);
}

CollectionMatch closest_in_family(const FamilyMatch& family, std::span<const Family::Placed> placed,
                                  std::size_t keep) {
  stop_point();
  const std::size_t window =
      std::max<std::size_t>(1, family.window / family.members->by_collection().size());
  CollectionMatch match;
  int most = -1;
  for (const Family::Placed& one : placed.first(std::min(window, placed.size()))) {
    const int shared = family.profile->most_shared(one.placement);
    if (shared > most) match = {MatchKind::kSameSolution};
    most = std::max(most, shared);
    if (shared == most) add_closest(match, {&one.puzzle, 1}, keep);
  }
  match.cut_short |= placed.size() > window;
  return match;
}

}  // namespace

std::optional<PuzzleId> CollectionMatch::identical_to(const Grid& grid) const {
  if (copies == nullptr) return std::nullopt;
  const auto same = copies->identical_to(grid);
  return same.empty() ? std::nullopt : std::optional(same.front().puzzle.id);
}

std::map<std::string_view, CollectionMatch> ClassMatches::by_collection(std::size_t keep) const {
  std::map<std::string_view, CollectionMatch> found;
  if (own != nullptr) {
    for (const auto& [name, copies] : own->by_collection())
      add_closest(found[name] = {.copies = &copies}, copies.by_age, keep);
  }
  std::map<std::string_view, int> most_shared;
  const auto add_neighbours = [&](MatchKind kind) {
    for (const Neighbour& neighbour : neighbours) {
      if (neighbour.kind != kind) continue;
      for (const auto& [name, copies] : neighbour.stored->by_collection()) {
        CollectionMatch& match = found.try_emplace(name, CollectionMatch{kind}).first->second;
        // A clue added to the one is as small an edit as a clue dropped from it.
        if (match.kind == kind &&
            (kind == MatchKind::kEdited ||
             most_shared.try_emplace(name, neighbour.shared).first->second == neighbour.shared))
          add_closest(match, copies.by_age, keep);
      }
    }
  };
  add_neighbours(MatchKind::kEdited);
  if (family.members != nullptr) {
    for (const auto& [name, placed] : family.members->by_collection()) {
      if (!found.contains(name)) found[name] = closest_in_family(family, placed, keep);
    }
  }
  add_neighbours(MatchKind::kSimilar);
  return found;
}

Ranking ClassMatches::rank_near(std::size_t keep, AgeKey before) const {
  Ranking ranking{.search_cut_short = search_cut_short};
  // The best puzzles lie in the `keep` best classes.
  std::size_t taken = 0;
  for (const Neighbour& neighbour : neighbours) {
    const std::span<const AgeKey> puzzles = neighbour.stored->by_age();
    ranking.total += puzzles.size();
    if (puzzles.front() < before && taken++ < keep) {
      ranking.add(neighbour.kind, neighbour.shared, puzzles, keep);
    }
  }
  if (family.members != nullptr) family.members->rank(family, keep, before, ranking);
  ranking.settle(keep);
  return ranking;
}

Ranking ClassMatches::rank_all(const Grid& grid, const Ranking& near, std::size_t keep) const {
  Ranking ranking{
      .total = near.total, .cut_short = near.cut_short, .search_cut_short = search_cut_short};
  if (own != nullptr) own->rank_copies(grid, keep, ranking);
  const std::size_t room = std::min(keep - ranking.best.size(), near.best.size());
  ranking.best.insert(ranking.best.end(), near.best.begin(), near.best.begin() + room);
  return ranking;
}

Matcher::Matcher(ClassSource& source, const Scope& scope, std::size_t confirmed,
                 std::uint64_t askers)
    : source_(source),
      scope_(scope),
      confirmed_(confirmed),
      askers_(askers),
      classes_(source, scope),
      similar_(source, scope, askers) {}

std::vector<ClassMatches> Matcher::find(std::span<const Probe> probes) {
  const std::vector<std::vector<Key>> edits = edit_candidates(probes);
  load_families(probes);
  std::vector<SimilarSearch::Result> similar(probes.size());
  std::vector<Key> class_keys;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    stop_point();
    class_keys.push_back(probes[i].key);
    class_keys.insert(class_keys.end(), edits[i].begin(), edits[i].end());
    similar[i] = find_similar(probes[i], edits[i]);
    for (const SimilarSearch::Hit& hit : similar[i].hits) class_keys.push_back(hit.key);
  }
  classes_.load(std::move(class_keys));

  std::vector<ClassMatches> found(probes.size());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Probe& probe = probes[i];
    for (const StoredClass& stored : classes_.find(probe.key)) {
      if (stored.form() == pack(probe.form)) found[i].own = &stored;
    }
    add_edits(probe, edits[i], found[i]);
    if (const std::optional<SolutionProfile>& profile = probe.solved.profile) {
      found[i].family = {
          &families_.at(profile->key), &*profile, ranking_window(*profile, askers_), {probe.key}};
      for (const Neighbour& edit : found[i].neighbours)
        found[i].family.stronger.push_back(edit.stored->key());
      sort_distinct(found[i].family.stronger);
    }
    add_similar(similar[i], found[i]);
  }
  return found;
}

std::vector<std::vector<Key>> Matcher::edit_candidates(std::span<const Probe> probes) {
  std::vector<std::vector<Key>> candidates(probes.size());
  std::vector<Key> keys;
  for (const Probe& probe : probes) {
    for (const IndexEntry& own : probe.entries[IndexTable::kEdits]) keys.push_back(own.key);
  }
  if (keys.empty()) return candidates;
  sort_distinct(keys);
  std::vector<IndexEntry> entries =
      source_.entries(IndexTable::kEdits, keys, ClassSource::kAllEntries);
  std::sort(entries.begin(), entries.end());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    for (const IndexEntry& own : probes[i].entries[IndexTable::kEdits]) {
      for (const IndexEntry& entry : items_with(entries, &IndexEntry::key, own.key)) {
        candidates[i].push_back(entry.class_key);
      }
    }
    sort_distinct(candidates[i]);
  }
  return candidates;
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
  families_.merge(Family::load(source_, keys, scope_));
  // So that a large family with nothing in scope is not read again for every batch.
  for (const Key key : keys) families_.try_emplace(key);
}

SimilarSearch::Result Matcher::find_similar(const Probe& probe, const std::vector<Key>& edits) {
  if (probe.entries[IndexTable::kParts].empty()) return {};
  const std::optional<SolutionProfile>& profile = probe.solved.profile;
  return similar_.find(probe.form, probe.entries[IndexTable::kParts], [&](Key key) {
    return key == probe.key || std::ranges::binary_search(edits, key) ||
           (profile && families_.at(profile->key).has_class(key));
  });
}

void Matcher::add_similar(const SimilarSearch::Result& similar, ClassMatches& found) const {
  found.search_cut_short = similar.cut_short;
  for (const SimilarSearch::Hit& hit : similar.hits) {
    for (const StoredClass& stored : classes_.find(hit.key)) {
      if (stored.form() == hit.form)
        found.neighbours.push_back({MatchKind::kSimilar, hit.shared, &stored});
    }
  }
  if (!similar.hits.empty()) sort_by_strength(found.neighbours);
}

void Matcher::add_edits(const Probe& probe, std::span<const Key> candidates,
                        ClassMatches& found) const {
  const int clues = probe.form.clues();
  std::vector<Neighbour> edits;
  for (const Key key : candidates) {
    for (const StoredClass& stored : classes_.find(key)) {
      if (&stored == found.own) continue;
      edits.push_back({MatchKind::kEdited, std::max(clues, stored.clues()) - 1, &stored});
    }
  }
  if (edits.empty()) return;
  sort_by_strength(edits);
  Explainer explainer(probe.form);
  for (const Neighbour& edit : edits) {
    if (found.neighbours.size() >= confirmed_ ||
        explainer.explain(unpack(edit.stored->form()), MatchKind::kEdited)) {
      found.neighbours.push_back(edit);
    }
  }
}

}  // namespace kopi
