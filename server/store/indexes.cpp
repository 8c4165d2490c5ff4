#include "store/indexes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/match/similar.h"
#include "core/support/error.h"
#include "core/text/text.h"

namespace kopi {

std::string_view name_of(IndexSet indexes) {
  if (indexes.includes(kAllIndexes)) return "deep";
  return indexes.includes(kNearIndexes) ? "near" : "exact";
}

IndexSet parse_index_set(std::string_view name) {
  for (const IndexSet indexes : {kNoIndexes, kNearIndexes, kAllIndexes}) {
    if (name == name_of(indexes)) return indexes;
  }
  throw InputError(fmt::format("expected exact, near or deep, not {}", excerpt(name)));
}

std::string lacking_sql(IndexSet indexes) {
  std::vector<std::uint32_t> sets;
  for (IndexSet set; set.bits <= kAllIndexes.bits; ++set.bits) {
    if (!set.includes(indexes)) sets.push_back(set.bits);
  }
  return fmt::format("indexes IN ({})", fmt::join(sets, ", "));
}

SolvedForm IndexEntries::add_class(const Grid& form, IndexSet wanted) {
  if (wanted.empty()) return {};
  const Key class_key = key_of(form);
  if (wanted.has(Index::kEdits)) {
    for (const Key key : edit_keys(form)) (*this)[Index::kEdits].push_back({key, class_key});
  }
  if (wanted.has(Index::kParts)) {
    std::vector<IndexEntry>& parts = (*this)[Index::kParts];
    const Key shortened = class_key >> definition_of(Index::kParts).class_shift;
    parts.push_back({class_key, shortened});
    for (const PartKey& part : part_keys(form))
      parts.push_back({part.key, shortened, {part.sketch}});
  }
  if (!wanted.has(Index::kSolutions)) return {};
  SolvedForm solved = solve_form(form);
  if (solved.profile) add_solution(class_key, *solved.profile);
  return solved;
}

void IndexEntries::add_solution(Key class_key, const SolutionProfile& profile) {
  (*this)[Index::kSolutions].push_back({profile.key, class_key, profile.placements.front().words});
}

}  // namespace kopi
