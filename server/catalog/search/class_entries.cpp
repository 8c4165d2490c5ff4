#include "catalog/search/class_entries.h"

#include "core/match/board_keys.h"
#include "core/match/similar.h"
#include "core/symmetry/any_form.h"

namespace kopi {

SolvedForm add_class(IndexEntries& entries, const AnyGrid& form, IndexSet wanted) {
  if (wanted.empty()) return {};
  const Key class_key = key_of(form);
  const Grid* classic = form.classic();
  if (wanted.has(IndexTable::kEdits)) {
    for (const Key key : classic != nullptr ? edit_keys(*classic) : edit_keys(*form.other()))
      entries[IndexTable::kEdits].push_back({key, class_key});
  }
  if (wanted.has(IndexTable::kParts)) {
    std::vector<IndexEntry>& parts = entries[IndexTable::kParts];
    const Key shortened = class_key >> definition_of(IndexTable::kParts).class_shift;
    parts.push_back({class_key, shortened});
    for (const PartKey& part :
         classic != nullptr ? part_keys(*classic, KeyUse::kStore) : std::vector<PartKey>())
      parts.push_back({part.key, shortened, {part.sketch}});
  }
  if (!wanted.has(IndexTable::kSolutions)) return {};
  SolvedForm solved = solve_form(form);
  if (solved.profile) add_solution(entries, class_key, *solved.profile);
  return solved;
}

SolvedForm add_lookups(IndexEntries& entries, const AnyGrid& form, IndexSet wanted) {
  if (wanted.has(IndexTable::kParts) && form.classic() != nullptr) {
    for (const PartKey& part : part_keys(*form.classic(), KeyUse::kLookUp))
      entries[IndexTable::kParts].push_back({part.key, 0, {part.sketch}});
  }
  return add_class(entries, form, wanted.without(IndexSet::of({IndexTable::kParts})));
}

void add_other_regions(Probe& probe, const AnyGrid& grid) {
  if (!grid.has_boxes()) {
    if (const auto key = key_under_other_regions(grid))
      probe.entries[IndexTable::kEdits].push_back({*key, probe.key});
  } else if (probe.solved.solutions != Solutions::kOne || grid.side() < kSide) {
    // Only in a small grid do a jigsaw's cells ever have one solution in boxes too.
    probe.as_irregular = key_under_other_regions(grid);
  }
}

void add_solution(IndexEntries& entries, Key class_key, const SolutionProfile& profile) {
  entries[IndexTable::kSolutions].push_back(
      {profile.key, class_key, profile.placements.front().words});
}

}  // namespace kopi
