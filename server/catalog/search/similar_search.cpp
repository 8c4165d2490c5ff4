#include "catalog/search/similar_search.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "core/match/closest.h"
#include "core/match/similar.h"
#include "core/support/sorted.h"

namespace kopi {
namespace {

// The arguments are powers of two.
std::size_t share_of_work(std::uint64_t askers, int for_a_request, int least, int most) {
  const auto power = [](int exponent) { return std::uint64_t{1} << exponent; };
  return std::clamp(power(for_a_request) / std::max<std::uint64_t>(askers, 1), power(least),
                    power(most));
}

// Aligns one probe with many classes.
class ProbeAligner {
 public:
  explicit ProbeAligner(const Probe& probe)
      : probe_(probe), form_(*probe.form.classic()), explainer_(probe.form) {}

  std::optional<Explanation> explain(Key key, const AnyGrid& other) {
    return is_worth_aligning(key, other) ? explainer_.explain(other, MatchKind::kSimilar)
                                         : std::nullopt;
  }

  // Quicker, as it solves neither.
  bool is_similar(Key key, const AnyGrid& other) {
    return is_worth_aligning(key, other) &&
           closest_transform(form_, *other.classic(),
                             least_shared_if_similar(form_.clues(), other.clues()));
  }

 private:
  bool is_worth_aligning(Key key, const AnyGrid& other) {
    // A shortened key may stand for a class of any kind.
    if (other.classic() == nullptr) return false;
    const Grid& form = *other.classic();
    // Dense grids take long to align and fill their sketches, so their parts get a second look.
    constexpr int kManyClues = 40;
    return std::max(form.clues(), form_.clues()) < kManyClues ||
           std::ranges::binary_search(probe_.leads, key) || shares_a_part(form) ||
           is_padded_from(form);
  }

  bool shares_a_part(const Grid& form) {
    if (hashes_.empty()) hashes_ = part_hashes(form_);
    return std::ranges::any_of(part_hashes(form), [&](std::uint32_t hash) {
      return std::ranges::binary_search(hashes_, hash);
    });
  }

  // Asking for so many clues ends most alignments early.
  bool is_padded_from(const Grid& form) const {
    return probe_.padded_from && closest_transform(form_, form, form.clues() - kMostDropped);
  }

  const Probe& probe_;
  const Grid& form_;
  Explainer explainer_;
  std::vector<std::uint32_t> hashes_;
};

}  // namespace

SimilarSearch::SimilarSearch(ClassSource& source, const Scope& scope, std::uint64_t askers,
                             Links links)
    : source_(source),
      classes_(source, scope),
      lookup_(source, share_of_work(askers, 32, 14, 22)),
      most_examined_(share_of_work(askers, 28, 10, 16)),
      most_hits_(share_of_work(askers, 22, 5, 13)),
      links_(std::move(links)) {}

SimilarSearch::Result SimilarSearch::find(const Probe& probe,
                                          const std::function<bool(Key)>& is_stronger) {
  const auto is_needless = [&](Key key) {
    return links_.is_needless && links_.is_needless(probe.key, key);
  };
  const PartLookup::Found found = lookup_.find(probe, is_needless);
  std::vector<Key> leads = probe.leads;
  for (Key& lead : leads) lead >>= source_.class_shift(IndexTable::kParts);
  sort_distinct(leads);
  std::vector<Key> shortened = leads;
  std::ranges::remove_copy_if(found.shortened, std::back_inserter(shortened),
                              [&](Key key) { return std::ranges::binary_search(leads, key); });

  struct Spent {
    std::size_t examined = 0;
    std::size_t hits = 0;
  };
  std::unordered_map<std::size_t, Spent> spent;
  const auto has_room = [&](std::size_t collection) {
    return spent[collection].examined < most_examined_ && spent[collection].hits < most_hits_;
  };
  Result result{.cut_short = found.cut_short};
  ProbeAligner aligner(probe);
  // One link may spare all the rest.
  const std::size_t at_once = links_.add ? 16 : 1024;
  for (std::size_t i = 0, learnt = 0; i < shortened.size(); ++i) {
    if (is_needless(shortened[i])) continue;
    if (i >= learnt) {
      learnt = std::min(shortened.size(), i + at_once);
      learn(std::span(shortened).subspan(i, learnt - i));
    }
    for (const KnownClass& other : known_.at(shortened[i])) {
      if (is_stronger(other.key)) continue;
      if (std::ranges::none_of(other.collections, has_room)) {
        result.cut_short = true;
        continue;
      }
      if (links_.add && aligner.is_similar(other.key, other.form.grid())) {
        links_.add(probe.key, other.key);
        continue;
      }
      const std::optional<Explanation> match =
          links_.add ? std::nullopt : aligner.explain(other.key, other.form.grid());
      if (match)
        result.hits.push_back({other.key, other.form, match->shared, match->chance.value()});
      for (const std::size_t collection : other.collections) {
        ++spent[collection].examined;
        if (match) ++spent[collection].hits;
      }
    }
  }
  return result;
}

void SimilarSearch::learn(std::span<const Key> shortened) {
  constexpr std::size_t kMostKnown = 1 << 18;
  if (known_.size() > kMostKnown) known_.clear();
  std::vector<Key> unknown;
  for (const Key key : shortened) {
    if (known_.try_emplace(key).second) unknown.push_back(key);
  }
  if (unknown.empty()) return;
  const std::vector<Key> keys = source_.class_keys(IndexTable::kParts, unknown);
  classes_.load(keys);
  for (const Key key : keys) {
    for (const StoredClass& stored : classes_.find(key)) {
      KnownClass known{key, stored.form()};
      for (const auto& [name, copies] : stored.by_collection()) {
        known.collections.push_back(
            collection_numbers_.try_emplace(name, collection_numbers_.size()).first->second);
      }
      known_[key >> source_.class_shift(IndexTable::kParts)].push_back(std::move(known));
    }
  }
}

}  // namespace kopi
