#include "catalog/search/matcher.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/match/board_keys.h"
#include "core/match/board_strength.h"
#include "core/match/chance.h"
#include "core/support/key_sort.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

void sort_by_strength(std::vector<Neighbour>& neighbours) {
  std::sort(neighbours.begin(), neighbours.end(),
            [](const Neighbour& a, const Neighbour& b) { return a.first < b.first; });
}

}  // namespace

std::map<std::string_view, CollectionMatch> ClassMatches::by_collection(std::size_t keep) const {
  std::map<std::string_view, CollectionMatch> found;
  const auto add = [&](const Candidate& like, const StoredClass& stored) {
    for (const auto& [name, copies] : stored.by_collection()) {
      CollectionMatch& match = found[name];
      match.add(like, copies.by_age, copies.dating, keep);
      if (&stored == own) match.copies = &copies;
    }
  };
  if (own != nullptr) add({MatchKind::kEquivalent, own->clues(), {}, scales.weigh(0)}, *own);
  for (const auto& [first, stored] : neighbours) add(first, *stored);
  if (family.members != nullptr) family.members->share_out(family, keep, found);
  std::erase_if(found, [](const auto& named) { return !named.second.best; });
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
      ranking.add(neighbour.first, puzzles, keep);
    }
  }
  if (family.members != nullptr) family.members->rank(family, keep, before, ranking);
  ranking.settle(keep);
  return ranking;
}

Ranking ClassMatches::rank_all(const GridBytes& grid, const Ranking& near, std::size_t keep) const {
  Ranking ranking{
      .total = near.total, .cut_short = near.cut_short, .search_cut_short = search_cut_short};
  if (own != nullptr) own->rank_copies(grid, scales.weigh(0), keep, ranking);
  const std::size_t room = std::min(keep - ranking.best.size(), near.best.size());
  ranking.best.insert(ranking.best.end(), near.best.begin(), near.best.begin() + room);
  return ranking;
}

double stored_rivals(StoreReader& reader, std::uint64_t searched, int side) {
  return static_cast<double>(counts_its_side(side) ? reader.count({.kind = {side}}, searched)
                                                   : searched);
}

Matcher::Matcher(ClassSource& source, const Scope& scope, std::size_t confirmed,
                 std::uint64_t askers, CountPairs pairs, Links links)
    : source_(source),
      scope_(scope),
      confirmed_(confirmed),
      askers_(askers),
      count_pairs_(std::move(pairs)),
      classes_(source, scope),
      similar_(source, scope, askers, std::move(links)) {}

std::vector<ClassMatches> Matcher::find(std::span<const Probe> probes) {
  const std::vector<std::vector<Key>> edits = edit_candidates(probes);
  load_families(probes);
  similar_.prepare(probes);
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
      if (stored.form() == GridBytes(probe.form)) found[i].own = &stored;
    }
    // Those of a small grid take a count and a solver, so they wait until they are needed.
    if (!counts_its_side(probe.form.side()) || found[i].own != nullptr || !edits[i].empty())
      found[i].scales = scales_of(probe, found[i].own);
    add_edits(probe, edits[i], found[i]);
    if (const std::optional<SolutionProfile>& profile = probe.solved.profile) {
      const Family& family = families_.at(profile->key);
      found[i].family = {&family,
                         &*profile,
                         ranking_window(*profile, askers_),
                         {probe.key},
                         family.is_reused(*profile, probe.siblings, 2),
                         found[i].scales};
      for (const Neighbour& edit : found[i].neighbours)
        found[i].family.stronger.push_back(edit.stored->key());
      sort_distinct(found[i].family.stronger);
    }
    add_similar(probe, similar[i], found[i]);
  }
  return found;
}

Scales Matcher::scales_of(const Probe& probe, const StoredClass* own) {
  double& pairs = pairs_.at(probe.form.side());
  if (pairs == 0) pairs = std::max(count_pairs_(probe.form.side()), 1.0);
  const bool is_identical =
      own != nullptr && probe.printed && own->count_identical(*probe.printed) > probe.own_records;
  return {pairs, is_identical ? chance_of_identical(probe.form) : chance_of_copy(probe.form),
          probe.form.other()};
}

std::vector<std::vector<Key>> Matcher::edit_candidates(std::span<const Probe> probes) {
  std::vector<std::vector<Key>> candidates(probes.size());
  std::vector<Key> keys;
  const auto visit_keys = [](const Probe& probe, const auto& visit) {
    for (const IndexEntry& own : probe.entries[IndexTable::kEdits]) visit(own.key);
    if (probe.as_irregular) visit(*probe.as_irregular);
  };
  for (const Probe& probe : probes) visit_keys(probe, [&](Key key) { keys.push_back(key); });
  if (keys.empty()) return candidates;
  sort_distinct_by_key(keys);
  std::vector<IndexEntry> entries =
      source_.entries(IndexTable::kEdits, keys, ClassSource::kAllEntries);
  std::sort(entries.begin(), entries.end());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    visit_keys(probes[i], [&](Key key) {
      for (const IndexEntry& entry : items_with(entries, &IndexEntry::key, key))
        candidates[i].push_back(entry.class_key);
    });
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
  return similar_.find(probe, [&](Key key) {
    return key == probe.key || std::ranges::binary_search(edits, key) ||
           (profile && families_.at(profile->key).has_class(key));
  });
}

double Matcher::chance_with_a_slip(const Probe& probe, const SimilarSearch::Hit& hit,
                                   const ClassMatches& found) {
  if (probe.solved.profile && !found.family.is_reused) return 0;
  const AnyGrid other = hit.form.grid();
  const SolvedForm solved = solve_form(other);
  if (solved.profile.has_value() == probe.solved.profile.has_value()) return 0;
  const SolutionProfile& profile = solved.profile ? *solved.profile : probe.solved.profile.value();
  if (solved.profile) {
    const auto [known, is_new] = reused_.try_emplace(profile.key);
    if (is_new) {
      known->second =
          Family::load(source_, std::span(&profile.key, 1), scope_)[profile.key].is_reused(profile,
                                                                                           {}, 1);
    }
    if (!known->second) return 0;
  }
  return chance_on_one_solution(hit.shared, probe.form.clues(), other.clues(),
                                static_cast<int>(profile.placements.size()));
}

void Matcher::add_similar(const Probe& probe, const SimilarSearch::Result& similar,
                          ClassMatches& found) {
  found.search_cut_short = similar.cut_short;
  for (const SimilarSearch::Hit& hit : similar.hits) {
    const Strength strength =
        found.scales.weigh(std::max(hit.chance, chance_with_a_slip(probe, hit, found)));
    for (const StoredClass& stored : classes_.find(hit.key)) {
      if (stored.form() == hit.form)
        found.neighbours.push_back(
            {{MatchKind::kSimilar, hit.shared, stored.oldest(), strength}, &stored});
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
      // A key that is shared by coincidence may bring any grid.
      const AnyGrid other = stored.form().grid();
      if (other.side() != probe.form.side() || std::abs(clues - stored.clues()) > 1) continue;
      // Under other regions, a key does not tell whether all the clues are the same.
      if (other.has_boxes() != probe.form.has_boxes() &&
          !explain(probe.form, other, MatchKind::kEdited))
        continue;
      const int shared = std::max({clues, stored.clues(), 1}) - 1;
      const Strength strength = found.scales.weigh(chance_of_edit(probe.form, other));
      edits.push_back({{MatchKind::kEdited, shared, stored.oldest(), strength}, &stored});
    }
  }
  if (edits.empty()) return;
  sort_by_strength(edits);
  Explainer explainer(probe.form);
  for (const Neighbour& edit : edits) {
    if (found.neighbours.size() >= confirmed_ ||
        explainer.explain(edit.stored->form().grid(), MatchKind::kEdited)) {
      found.neighbours.push_back(edit);
    }
  }
}

}  // namespace kopi
