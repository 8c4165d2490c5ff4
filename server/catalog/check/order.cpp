#include "catalog/check/order.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

using Places = std::span<const std::int64_t>;

constexpr double kLeastChance = 1e-300;
constexpr double kBelowShuffling = 1e-4;
constexpr std::uint64_t kEnoughHits = 400;

// A long list gets few. Only a rare order matters there, and the bound gives its chance.
std::uint64_t most_shuffles(std::uint64_t places) {
  return std::clamp<std::uint64_t>((places < 1000 ? 1 << 22 : 1 << 20) / places, 4, 20'000);
}

std::uint64_t longest_in_order(std::span<const Places> items) {
  std::vector<std::int64_t> ends;  // The lowest place at which a run of each length can end.
  StopTicker ticker;
  for (const Places places : items) {
    ticker.tick();
    // Downwards, so that an item cannot follow itself.
    for (std::size_t i = places.size(); i-- > 0;) {
      if (ends.empty() || ends.back() < places[i]) {
        ends.push_back(places[i]);
      } else {
        ends[first_at_least(ends, places[i])] = places[i];
      }
    }
  }
  return ends.size();
}

// The expected number of runs of this length. There are at most C(n, k) (places / n)^k ways to
// choose k items and a place for each, and each way is in order once in k! shuffles.
double expected_runs(std::uint64_t items, std::uint64_t places, std::uint64_t length) {
  const auto n = static_cast<double>(items);
  double logarithm = static_cast<double>(length) * std::log(static_cast<double>(places) / n);
  for (std::uint64_t i = 0; i < length; ++i) {
    const auto taken = static_cast<double>(i);
    logarithm += std::log((n - taken) / ((taken + 1) * (taken + 1)));
  }
  return std::exp(std::min(logarithm, 0.0));
}

}  // namespace

OrderEvidence weigh_order(std::vector<Places> items) {
  const std::uint64_t length = longest_in_order(items);
  if (length < 2) return {length};
  std::uint64_t places = 0;
  for (const Places item : items) places += item.size();
  const double bound = std::max(expected_runs(items.size(), places, length), kLeastChance);
  if (bound < kBelowShuffling || length == places) return {length, bound};

  // The order that was found counts as one of the shuffles, so the estimate is never 0.
  const std::uint64_t most_rounds = most_shuffles(places);
  std::uint64_t rounds = 1;
  std::uint64_t hits = 1;
  std::mt19937_64 random(items.size());
  for (; rounds < most_rounds && hits < kEnoughHits; ++rounds) {
    stop_point();
    // std::shuffle differs between standard libraries.
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random() % i]);
    if (longest_in_order(items) >= length) ++hits;
  }
  return {length, std::min(bound, static_cast<double>(hits) / static_cast<double>(rounds))};
}

OrderEvidence weigh_orders(std::vector<Places> by_receipt, std::vector<Places> by_date) {
  OrderEvidence best;
  for (const bool dates : {false, true}) {
    std::vector<Places>& items = dates ? by_date : by_receipt;
    for (const bool reversed : {false, true}) {
      const std::uint64_t length = best.in_order < items.size() ? longest_in_order(items) : 0;
      if (length > best.in_order) best = {length, 1, dates, reversed};
      std::ranges::reverse(items);
    }
  }
  const double tried = by_date.empty() ? 2 : 4;
  std::vector<Places>& chosen = best.by_date ? by_date : by_receipt;
  if (best.reversed) std::ranges::reverse(chosen);
  best.chance = std::min(1.0, tried * weigh_order(std::move(chosen)).chance);
  return best;
}

}  // namespace kopi
