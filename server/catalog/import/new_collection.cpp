#include "catalog/import/new_collection.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/support/sorted.h"
#include "core/text/search_words.h"
#include "core/text/text.h"

namespace kopi {

std::vector<Notice> doubts_about_new(const std::string& name, std::span<const Puzzle> first,
                                     StoreReader& reader) {
  std::vector<Notice> doubts;
  const auto doubt = [&](const char* code, const std::string& other, std::string_view cause) {
    doubts.push_back(
        {{code, fmt::format("this makes a new collection, though {} {}", excerpt(other), cause)}});
  };
  for (const Batch& batch : reader.batches()) {
    if (!batch.collection || folded_case(*batch.collection) != folded_case(name)) continue;
    doubt("similar_name", *batch.collection, "differs from its name only in case");
    break;
  }
  first = first.first(std::min<std::size_t>(first.size(), 100));
  std::vector<Key> keys;
  std::set<GridBytes> grids;
  for (const Puzzle& row : first) {
    keys.push_back(key_of(row.hash));
    grids.insert(GridBytes(row.grid));
  }
  sort_distinct(keys);
  std::map<std::string, std::set<GridBytes>> held;
  reader.visit_members(keys, [&](const Member& member) {
    if (!member.collection.empty() && grids.contains(member.grid))
      held[std::string(member.collection)].insert(member.grid);
  });
  const auto most =
      std::ranges::max_element(held, {}, [](const auto& one) { return one.second.size(); });
  if (most != held.end() && 2 * most->second.size() > grids.size()) {
    doubt("repeats_collection", most->first,
          fmt::format("already has {} of its first {} grids", most->second.size(), grids.size()));
  }
  return doubts;
}

}  // namespace kopi
