#include "catalog/survey/clusters.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "catalog/survey/crowds.h"

namespace kopi {
namespace {

// By the first puzzle of each; 0 for the other puzzles.
std::vector<std::uint32_t> cluster_sizes(const Clusters& clusters) {
  std::vector<std::uint32_t> sizes(clusters.first.size());
  for (const Ordinal first : clusters.first) ++sizes[first];
  return sizes;
}

}  // namespace

Clusters find_clusters(const ScannedFile& file, const SearchOptions& options,
                       const Progress& progress) {
  // A union-find forest of the classes, in which each root has the first puzzle of its tree.
  std::vector<std::uint32_t> parent(file.class_count());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root_of = [&](Key class_number) {
    auto number = static_cast<std::uint32_t>(class_number);
    while (parent[number] != number) number = parent[number] = parent[parent[number]];
    return number;
  };
  // Within a file, the classes of a pair find each other, so it is left to the second that asks.
  // By then the first has joined its cluster, and one match with that spares all the others.
  std::vector<bool> has_asked(file.class_count());
  const Links links{.is_needless =
                        [&](Key asker, Key other) {
                          has_asked[asker] = true;
                          return !has_asked[other] || root_of(asker) == root_of(other);
                        },
                    .add =
                        [&](Key first, Key second) {
                          ClassNumber a(root_of(first));
                          ClassNumber b(root_of(second));
                          if (file.first(b).index < file.first(a).index) std::swap(a, b);
                          parent[b] = a;
                        }};
  const auto join = [&](std::span<const ClassNumber> crowd) {
    for (const ClassNumber number : crowd.subspan(1)) links.add(crowd.front(), number);
  };
  Clusters clusters{std::vector<Ordinal>(file.puzzle_count())};
  clusters.search_cut_short =
      visit_matching_crowds(file, file.puzzle_count(), options, progress, join, links);
  for (ClassNumber number; number < file.class_count(); ++number) {
    for (const KeyedOrdinal& member : file.members(number))
      clusters.first[member.index] = file.first(ClassNumber(root_of(number))).index;
  }
  for (const std::uint64_t size : cluster_sizes(clusters)) {
    if (size > 0) ++clusters.count;
    clusters.largest = std::max(clusters.largest, size);
  }
  return clusters;
}

std::vector<bool> draw_clusters(const Clusters& clusters, double share, std::uint64_t seed) {
  const std::vector<std::uint32_t> sizes = cluster_sizes(clusters);
  std::mt19937_64 random(seed);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> lots;
  for (Ordinal first; first < sizes.size(); ++first) {
    if (sizes[first] > 0) lots.emplace_back(random(), first);
  }
  std::ranges::sort(lots);
  std::vector<bool> drawn(sizes.size());
  double wanted = share * static_cast<double>(sizes.size());
  // First those that fit, and then any that overshoots by less than is still wanted.
  for (const double slack : {1.0, 2.0}) {
    for (const auto& [lot, first] : lots) {
      if (drawn[first] || sizes[first] > slack * wanted) continue;
      drawn[first] = true;
      wanted -= sizes[first];
    }
  }
  for (std::size_t index = 0; index < drawn.size(); ++index)
    drawn[index] = drawn[clusters.first[index]];
  return drawn;
}

}  // namespace kopi
