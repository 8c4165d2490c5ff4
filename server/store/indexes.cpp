#include "store/indexes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

}  // namespace kopi
