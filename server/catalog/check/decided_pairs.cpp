#include "catalog/check/decided_pairs.h"

#include <algorithm>
#include <iterator>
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
  std::vector<Review> reviews = explain_reviews(reader, records);
  // One review stands for all the reruns of its match that the collection had by then.
  constexpr std::size_t kMostReruns = 1000;
  records.clear();
  for (const auto& [record, puzzle, match] : reviews) {
    const PuzzleFilter reruns{.collection = match.puzzle.collection, .hash = match.puzzle.hash};
    for (const Puzzle& rerun : reader.list(reruns, 0, kMostReruns)) {
      if (rerun.id == record.earlier || rerun.id >= puzzle.id || rerun.batch == puzzle.batch ||
          rerun.collection != reruns.collection)
        continue;
      records.push_back(record);
      records.back().earlier = rerun.id;
      records.back().kind = name_of(std::max(match.explanation.kind, MatchKind::kEquivalent));
    }
  }
  std::ranges::move(explain_reviews(reader, records), std::back_inserter(reviews));
  return reviews;
}

// Where the records of some reviews stand on the checked side.
class OwnPlaces {
 public:
  OwnPlaces(const ScannedFile& file, const Overview& overview, const std::vector<Batch>& own,
            std::span<const Review> reviews)
      : file_(file), overview_(overview), own_(own) {
    for (const Review& one : reviews)
      places_.insert({{mark_of(one.puzzle), {}}, {mark_of(one.match.puzzle), {}}});
    for (Ordinal index; index < file.puzzle_count(); ++index) {
      if (const auto found = places_.find(mark_of(file.puzzle(index))); found != places_.end())
        found->second.push_back(index);
    }
  }

  std::optional<Ordinal> of(const Puzzle& record) const {
    const auto import = items_with(own_, &Batch::id, record.batch);
    const std::vector<Ordinal>& places = places_.at(mark_of(record));
    if (places.empty() ||
        (import.empty() && !std::ranges::binary_search(overview_.options.scope.excused, record.id)))
      return std::nullopt;
    std::string name = record.origin.part.file;
    for (const Fingerprint& one : overview_.files) {
      if (name.empty() && !import.empty() && import[0].file == one.sha256) name = one.name;
    }
    // A file's puzzles have no ids, but their records keep their files and lines.
    return std::ranges::max(places, {}, [&](Ordinal index) {
      const Puzzle puzzle = file_.puzzle(index);
      return std::pair(puzzle.origin.part.file == name, puzzle.line == record.line);
    });
  }

 private:
  std::string mark_of(const Puzzle& one) const {
    return overview_.is_collection ? std::to_string(one.id) : one.grid.text();
  }

  const ScannedFile& file_;
  const Overview& overview_;
  const std::vector<Batch>& own_;
  std::map<std::string, std::vector<Ordinal>> places_;
};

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
  const OwnPlaces places(file, overview, own, reviews);
  // If the file was imported twice, one paper's licence does not clear the other's copy.
  std::set<std::pair<std::optional<Ordinal>, PuzzleId>> copied;
  for (const auto& [record, puzzle, match] : reviews) {
    if (!record.decision->excuses()) copied.emplace(places.of(puzzle), match.puzzle.id);
  }
  for (auto [record, puzzle, match] : reviews) {
    if (!places.of(puzzle)) {
      std::swap(puzzle, match.puzzle);
      const auto back = Explainer(puzzle.grid).explain(match.puzzle.grid, match.explanation.kind);
      if (!back) continue;
      match.explanation = *back;
    }
    const std::optional<Ordinal> index = places.of(puzzle);
    const std::optional<Ordinal> other = places.of(match.puzzle);
    if (!index || !(other || overview.options.scope.includes(Member::of(match.puzzle)))) continue;
    if (record.decision->excuses() && copied.contains({index, match.puzzle.id})) continue;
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
