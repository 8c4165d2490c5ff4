#include "catalog/check/own_imports.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "catalog/collections.h"
#include "catalog/import/repeat.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// The same bytes that were stored under another author or date are someone else's submission.
bool is_claimed_by_another(StoreReader& reader, const Batch& batch, const CheckResult& result) {
  const Description& typed = result.overview.about;
  const Description first = result.file.puzzle(Ordinal()).about;
  return std::ranges::any_of(reader.list({.batch = batch.id}, 0, 1), [&](const Puzzle& stored) {
    const auto differs = [&](auto field) {
      return typed.*field && first.*field == typed.*field && stored.about.*field &&
             stored.about.*field != typed.*field;
    };
    return differs(&Description::author) || differs(&Description::published);
  });
}

// An update pairs each row with one earlier record of its collection that has the same grid.
void leave_out_paired(StoreReader& reader, const ScannedFile& file, const Batch& update,
                      Scope& scope) {
  constexpr std::size_t kAtOnce = 4096;
  for (ClassNumber number; number < file.class_count();) {
    stop_point();
    std::vector<Key> keys;
    std::map<std::string, int> rows;
    for (; number < file.class_count() && keys.size() < kAtOnce; ++number) {
      keys.push_back(file.first(number).key);
      for (const KeyedOrdinal& row : file.members(number)) ++rows[file.grid(row.index).text()];
    }
    sort_distinct(keys);
    std::map<PuzzleId, std::string> earlier;
    reader.visit_members(keys, [&](const Member& one) {
      if (one.collection != update.collection) return;
      if (!scope.includes(one.collection, one.batch)) {
        --rows[one.grid.grid().text()];
      } else if (one.batch < update.id) {
        earlier[one.id] = one.grid.grid().text();
      }
    });
    for (const auto& [id, grid] : earlier) {
      if (rows[grid]-- > 0) scope.excused.push_back(id);
    }
  }
}

}  // namespace

// A file that was imported alone is also known among several that are checked together.
void leave_out_own_imports(StoreReader& reader, CheckResult& result) {
  Overview& overview = result.overview;
  std::set<Digest> own{overview.input_sha256};
  for (const Fingerprint& file : overview.files) own.insert(file.sha256);
  Scope& scope = overview.options.scope;
  // An update that added nothing has no batch.
  std::map<BatchId, Batch> imports;
  for (const ImportRecord& import : reader.imports(std::nullopt)) {
    if (was_update(import.batch)) imports[import.batch.id] = import.batch;
  }
  for (const Batch& batch : reader.batches()) imports[batch.id] = batch;
  for (const auto& [id, batch] : imports) {
    if (!batch.file || !own.contains(*batch.file) || !scope.includes(batch) ||
        is_claimed_by_another(reader, batch, result))
      continue;
    scope.left_out.push_back(id);
    overview.left_out.push_back(batch);
  }
  for (const Batch& batch : overview.left_out) {
    if (was_update(batch)) leave_out_paired(reader, result.file, batch, scope);
  }
  sort_distinct(scope.excused);
}

}  // namespace kopi
