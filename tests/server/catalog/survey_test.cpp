#include <numeric>

#include "catalog/survey/dedupe.h"
#include "catalog/survey/overlap.h"
#include "catalog/survey/profile.h"
#include "catalog_fixture.h"

namespace kopi::test {
namespace {

// Compares every pair of a tangle, with no index, at each depth.
class Survey : public CatalogTest, public testing::WithParamInterface<int> {
 protected:
  static constexpr std::size_t kCount = 45;

  Survey() {
    for (int i = 0; i < 4; ++i) {
      grids_.push_back(random_puzzle(random_));
      grids_.push_back(disguise(with_changed_clues(grids_.back(), 2, 2, random_), random_));
    }
    std::shuffle(grids_.begin(), grids_.end(), random_);
  }

  std::optional<MatchKind> kind_of(std::size_t a, std::size_t b) const {
    for (const MatchKind kind : kReportedKinds) {
      if (is_searched(kind, options_) && explain(grids_[a], grids_[b], kind)) return kind;
    }
    return std::nullopt;
  }

  SearchOptions options_{kDepths.at(GetParam())};
  std::vector<Grid> grids_ = tangle(kCount - 8);
};

INSTANTIATE_TEST_SUITE_P(ExactNearAndDeep, Survey, testing::Values(0, 1, 2));

TEST_P(Survey, ClustersAreTheComponentsOfAllMatches) {
  std::vector<Ordinal> first(kCount);
  std::iota(first.begin(), first.end(), Ordinal());
  for (std::size_t a = 0; a < kCount; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const auto [low, high] = std::minmax({first[a], first[b]});
      if (low != high && kind_of(a, b)) std::ranges::replace(first, high, low);
    }
  }
  const Clusters clusters = profile_file(file_of(grids_), "", {}, options_, progress_).clusters;
  EXPECT_EQ(clusters.first, first);
  const std::vector<bool> drawn = draw_clusters(clusters, 0.3, 1);
  for (std::size_t i = 0; i < kCount; ++i) EXPECT_EQ(drawn[i], drawn[first[i]]);
}

TEST_P(Survey, DeduplicationDropsWhatMatchesOneKeptOrOneElsewhere) {
  constexpr std::size_t kOwn = kCount - 3;
  std::vector<bool> keeps(kOwn, true);
  for (std::size_t a = 0; a < kOwn; ++a) {
    for (std::size_t b = 0; b < kCount && keeps[a]; ++b)
      keeps[a] = !((b >= kOwn || (b < a && keeps[b])) && kind_of(a, b));
  }
  const Deduplication found =
      deduplicate(ScannedFile(file_of(grids_), {}, progress_), kOwn, options_, progress_);
  EXPECT_EQ(found.keeps, keeps);
  EXPECT_EQ(found.kept + found.repeats + found.near_kept + found.found_elsewhere, kOwn);
}

TEST_P(Survey, OverlapAndSourcesCountEachPuzzleUnderItsStrongestKind) {
  constexpr std::size_t kEach = kCount / 3;
  const auto part = [&](std::size_t i) {
    return std::vector(grids_.begin() + i * kEach, grids_.begin() + (i + 1) * kEach);
  };
  for (std::size_t i = 0; i < 3; ++i) import(part(i), {std::to_string(i)});
  using Counts = std::map<std::pair<std::size_t, std::size_t>, std::array<std::uint64_t, 5>>;
  Counts expected;
  for (std::size_t a = 0; a < kCount; ++a) {
    for (std::size_t to = 0; to < 3; ++to) {
      MatchKind best = MatchKind::kDifferent;
      for (std::size_t b = to * kEach; b < (to + 1) * kEach && to != a / kEach; ++b)
        best = std::min(best, kind_of(a, b).value_or(best));
      if (best != MatchKind::kDifferent) ++expected[{a / kEach, to}][static_cast<int>(best)];
    }
  }
  Counts pairs;
  for (const Overlap::Pair& pair : catalog_.overlap(options_, progress_).pairs)
    pairs[{pair.from, pair.to}] = pair.summary.counts;
  EXPECT_EQ(pairs, expected);
  Counts sources;
  for (std::size_t from = 0; from < 3; ++from) {
    options_.scope.exclude = {std::to_string(from)};
    const std::unique_ptr<Report> report = check(part(from), options_);
    for (const Source& source : report->overview().sources)
      sources[{from, std::stoul(source.collection.value())}] = source.summary.counts;
  }
  EXPECT_EQ(sources, expected);
}

}  // namespace
}  // namespace kopi::test
