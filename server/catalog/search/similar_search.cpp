#include "catalog/search/similar_search.h"

#include <algorithm>
#include <utility>

#include "core/match/similar.h"
#include "core/support/sorted.h"

namespace kopi {
namespace {

constexpr std::size_t kExaminedAtOnce = 256;

// The arguments are powers of two.
std::size_t share_of_work(std::uint64_t askers, int for_a_request, int least, int most) {
  const auto power = [](int exponent) { return std::uint64_t{1} << exponent; };
  return std::clamp(power(for_a_request) / std::max<std::uint64_t>(askers, 1), power(least),
                    power(most));
}

}  // namespace

SimilarSearch::SimilarSearch(ClassSource& source, const Scope& scope, std::uint64_t askers)
    : source_(source),
      classes_(source, scope),
      most_entries_(share_of_work(askers, 32, 14, 20)),
      most_examined_(share_of_work(askers, 28, 10, 16)),
      most_hits_(share_of_work(askers, 22, 5, 13)) {}

SimilarSearch::Result SimilarSearch::find(const Grid& form, const std::vector<IndexEntry>& parts,
                                          const std::function<bool(Key)>& is_stronger) {
  Result result;
  const std::vector<Key> screened = screen(parts, result);
  Explainer explainer(form);
  for (std::size_t start = 0; start < screened.size(); start += kExaminedAtOnce) {
    std::vector<Key> keys = source_.class_keys(
        IndexTable::kParts,
        std::span(screened).subspan(start, std::min(kExaminedAtOnce, screened.size() - start)));
    std::erase_if(keys, is_stronger);
    classes_.load(keys);
    for (const Key key : keys) {
      for (const StoredClass& stored : classes_.find(key)) {
        const auto match = explainer.explain(unpack_stored(stored.form()), MatchKind::kSimilar);
        if (!match) continue;
        if (result.hits.size() == most_hits_) return {std::move(result.hits), true};
        result.hits.push_back({key, stored.form(), match->shared, match->chance.value()});
      }
    }
  }
  return result;
}

std::vector<Key> SimilarSearch::screen(std::vector<IndexEntry> parts, Result& result) {
  // In the order of the parts, the rarest first, since a crowd may use up the entries.
  std::vector<Key> keys;
  for (const IndexEntry& own : parts) {
    if (std::ranges::find(keys, own.key) == keys.end()) keys.push_back(own.key);
  }
  const std::vector<IndexEntry> entries =
      source_.entries(IndexTable::kParts, keys, most_entries_ + 1);
  std::ranges::sort(parts);
  std::vector<Key> passed;
  for (const IndexEntry& entry : entries) {
    const auto fits = [&](const IndexEntry& own) {
      return may_be_similar(own.payload[0], entry.payload[0]);
    };
    if (std::ranges::any_of(items_with(parts, &IndexEntry::key, entry.key), fits))
      passed.push_back(entry.class_key);
  }
  std::ranges::sort(passed);
  std::vector<std::pair<std::ptrdiff_t, Key>> counted;
  for (auto first = passed.begin(); first != passed.end();) {
    const auto end = std::upper_bound(first, passed.end(), *first);
    counted.emplace_back(first - end, *first);
    first = end;
  }
  std::ranges::sort(counted);
  result.cut_short = entries.size() > most_entries_ || counted.size() > most_examined_;
  passed.resize(std::min(counted.size(), most_examined_));
  for (std::size_t i = 0; i < passed.size(); ++i) passed[i] = counted[i].second;
  return passed;
}

}  // namespace kopi
