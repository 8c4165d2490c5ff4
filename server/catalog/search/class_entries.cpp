#include "catalog/search/class_entries.h"

#include "core/match/similar.h"

namespace kopi {

SolvedForm add_class(IndexEntries& entries, const Grid& form, IndexSet wanted) {
  if (wanted.empty()) return {};
  const Key class_key = key_of(form);
  if (wanted.has(IndexTable::kEdits)) {
    for (const Key key : edit_keys(form)) entries[IndexTable::kEdits].push_back({key, class_key});
  }
  if (wanted.has(IndexTable::kParts)) {
    std::vector<IndexEntry>& parts = entries[IndexTable::kParts];
    const Key shortened = class_key >> definition_of(IndexTable::kParts).class_shift;
    parts.push_back({class_key, shortened});
    for (const PartKey& part : part_keys(form, KeyUse::kStore))
      parts.push_back({part.key, shortened, {part.sketch}});
  }
  if (!wanted.has(IndexTable::kSolutions)) return {};
  SolvedForm solved = solve_form(form);
  if (solved.profile) add_solution(entries, class_key, *solved.profile);
  return solved;
}

SolvedForm add_lookups(IndexEntries& entries, const Grid& form, IndexSet wanted) {
  if (wanted.has(IndexTable::kParts)) {
    for (const PartKey& part : part_keys(form, KeyUse::kLookUp))
      entries[IndexTable::kParts].push_back({part.key, 0, {part.sketch}});
  }
  return add_class(entries, form, wanted.without(IndexSet::of({IndexTable::kParts})));
}

void add_solution(IndexEntries& entries, Key class_key, const SolutionProfile& profile) {
  entries[IndexTable::kSolutions].push_back(
      {profile.key, class_key, profile.placements.front().words});
}

}  // namespace kopi
