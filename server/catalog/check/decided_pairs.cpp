#include "catalog/check/decided_pairs.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "catalog/review/desk.h"
#include "core/support/sorted.h"

namespace kopi {
namespace {

std::vector<Review> decided_reviews(StoreReader& reader, std::span<const Batch> batches) {
  std::set<std::string> collections;
  for (const Batch& batch : batches) collections.insert(batch.collection.value_or(""));
  std::map<ReviewId, ReviewRecord> by_id;
  for (const std::string& name : collections) {
    for (const ReviewRecord& one : DeskTables(reader).with_decisions(name)) by_id[one.id] = one;
  }
  std::vector<ReviewRecord> records;
  records.reserve(by_id.size());
  for (auto& [id, one] : by_id) records.push_back(std::move(one));
  return explain_reviews(reader, records);
}

template <typename Item>
std::span<const Item> listed_for(Ordinal index, const std::map<Ordinal, std::vector<Item>>& lists) {
  const auto found = lists.find(index);
  return found == lists.end() ? std::span<const Item>() : found->second;
}

}  // namespace

DecidedPairs::DecidedPairs(StoreReader& reader, const ScannedFile& file, Overview& overview) {
  const std::vector<Batch> own =
      overview.is_collection ? reader.batches({overview.name}) : overview.left_out;
  const std::vector<Review> reviews = decided_reviews(reader, own);
  if (reviews.empty()) return;
  // A file's puzzles have no ids, but their records keep their lines.
  const auto mark_of = [&](const Puzzle& one) {
    return overview.is_collection ? std::to_string(one.id)
                                  : one.grid.text() + ' ' + std::to_string(one.line);
  };
  std::map<std::string, std::optional<Ordinal>> places;
  for (const Review& one : reviews)
    places.insert({{mark_of(one.puzzle), {}}, {mark_of(one.match.puzzle), {}}});
  for (Ordinal index; index < file.puzzle_count(); ++index) {
    if (const auto found = places.find(mark_of(file.puzzle(index))); found != places.end())
      found->second = index;
  }
  const auto place_of = [&](const Puzzle& one) {
    return items_with(own, &Batch::id, one.batch).empty() ? std::nullopt : places.at(mark_of(one));
  };
  for (auto [record, puzzle, match] : reviews) {
    if (!place_of(puzzle)) {
      std::swap(puzzle, match.puzzle);
      const auto back = Explainer(puzzle.grid).explain(match.puzzle.grid, match.explanation.kind);
      if (!back) continue;
      match.explanation = *back;
    }
    const std::optional<Ordinal> index = place_of(puzzle);
    const std::optional<Ordinal> other = place_of(match.puzzle);
    if (!index || !(other || overview.options.scope.includes(Member::of(match.puzzle)))) continue;
    if (record.decision->excuses() && other)
      within_[std::max(*index, *other)].push_back(std::min(*index, *other));
    if (record.decision->excuses() && !other) stored_[*index].push_back(match.puzzle.id);
    overview.decided.push_back({record.id, file.puzzle(*index), match, *record.decision});
  }
  for (auto& [index, ids] : stored_) sort_distinct(ids);
}

std::span<const PuzzleId> DecidedPairs::excused(Ordinal index) const {
  return listed_for(index, stored_);
}

std::span<const Ordinal> DecidedPairs::excused_within(Ordinal index) const {
  return listed_for(index, within_);
}

std::vector<KeyedOrdinal> DecidedPairs::unexcused(KeyedOrdinals members) const {
  const auto is_member = [&](Ordinal index) {
    return std::ranges::binary_search(members, index, {}, &KeyedOrdinal::index);
  };
  std::vector<KeyedOrdinal> left;
  for (const KeyedOrdinal& one : members) {
    if (std::ranges::none_of(excused_within(one.index), is_member)) left.push_back(one);
  }
  return left;
}

}  // namespace kopi
