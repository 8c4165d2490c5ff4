#include "catalog/collections.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "core/text/text.h"

namespace kopi {
namespace {

// PostgreSQL would refuse any other text.
bool could_be_stored(const std::string& name) {
  return is_utf8(name) && name.find('\0') == std::string::npos;
}

}  // namespace

bool Scope::includes(std::string_view collection, BatchId batch) const {
  const auto among = [&](const std::vector<std::string>& names) {
    return std::find(names.begin(), names.end(), collection) != names.end();
  };
  return (only.empty() || among(only)) && !among(exclude) &&
         !std::ranges::binary_search(left_out, batch);
}

bool Scope::includes(const Member& one) const {
  return one.id < before && includes(one.collection, one.batch) &&
         !std::ranges::binary_search(excused, one.id);
}

std::vector<Collection> collections_of(std::span<const Batch> batches) {
  std::map<std::string, Collection> by_name;
  for (const Batch& batch : batches) {
    if (!batch.collection) continue;
    const Collection first{.name = *batch.collection, .received_at = batch.received_at};
    Collection& collection = by_name.try_emplace(first.name, first).first->second;
    collection.puzzles += batch.puzzles;
    collection.indexes.bits &= batch.indexes.bits;
    collection.received_at = std::min(collection.received_at, batch.received_at);
  }
  std::vector<Collection> collections;
  collections.reserve(by_name.size());
  for (auto& named : by_name) collections.push_back(std::move(named.second));
  return collections;
}

void no_such_collection(const std::string& name) {
  throw NotFound("there is no collection " + excerpt(name));
}

void require_collections(StoreReader& reader, const Scope& scope) {
  for (const auto* names : {&scope.only, &scope.exclude}) {
    for (const std::string& name : *names) {
      if (!could_be_stored(name) || reader.batches({.collection = name, .any_one = true}).empty())
        no_such_collection(name);
    }
  }
}

std::vector<Batch> require_batches(StoreReader& reader, const std::string& collection) {
  std::vector<Batch> batches;
  if (could_be_stored(collection)) batches = reader.batches({.collection = collection});
  if (batches.empty()) no_such_collection(collection);
  return batches;
}

Collection require_collection(StoreReader& reader, const std::string& name) {
  Collection found = collections_of(require_batches(reader, name)).at(0);
  found.last_change = reader.last_change_of(name);
  return found;
}

std::vector<Batch> batches_in_scope(std::vector<Batch> batches, const Scope& scope) {
  for (const auto* names : {&scope.only, &scope.exclude}) {
    for (const std::string& name : *names) {
      const auto has_name = [&](const Batch& batch) { return batch.collection == name; };
      if (std::none_of(batches.begin(), batches.end(), has_name)) no_such_collection(name);
    }
  }
  std::erase_if(batches, [&](const Batch& batch) { return !scope.includes(batch); });
  return batches;
}

std::uint64_t puzzles_in(StoreReader& reader, const Scope& scope) {
  const auto count = [&](const std::vector<std::string>& names, bool in_scope) {
    std::uint64_t puzzles = 0;
    for (const std::string& name : std::set(names.begin(), names.end())) {
      for (const Batch& batch : reader.batches({name}))
        puzzles += scope.includes(batch) == in_scope ? batch.puzzles : 0;
    }
    return puzzles;
  };
  if (!scope.only.empty()) return count(scope.only, true);
  const std::uint64_t all = reader.totals().puzzles;
  return all - std::min(all, count(scope.exclude, false));
}

std::map<BatchId, IndexSet> indexes_by_batch(std::span<const Batch> batches) {
  std::map<BatchId, IndexSet> indexes;
  for (const Batch& batch : batches) indexes[batch.id] = batch.indexes;
  return indexes;
}

std::vector<std::string> unsearched_among(std::span<const Batch> batches, IndexSet wanted) {
  std::set<std::string> names;
  for (const Batch& batch : batches) {
    if (!batch.indexes.includes(wanted)) names.insert(batch.collection.value_or(""));
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> unsearched_in(StoreReader& reader, const Scope& scope, IndexSet wanted) {
  std::vector<Batch> lacking;
  if (scope.only.empty()) lacking = reader.batches({.lacking = wanted});
  for (const std::string& name : scope.only)
    std::ranges::move(reader.batches({name, wanted, true}), std::back_inserter(lacking));
  std::erase_if(lacking, [&](const Batch& batch) { return !scope.includes(batch); });
  return unsearched_among(lacking, wanted);
}

}  // namespace kopi
