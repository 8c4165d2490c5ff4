#include "core/formats/table/sheet_placement.h"

#include <algorithm>

#include "core/grid/grid.h"

namespace kopi {
namespace {

// Each stretch as late as it can be; empty if they do not fit.
std::vector<std::size_t> latest_starts(const std::vector<bool>& used) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < used.size(); at += used[at] ? kSide : 1) {
    if (used[at]) starts.push_back(at);
  }
  std::size_t bound = used.size();
  for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
    if (bound < kSide) return {};
    bound = *start = std::min(*start, bound - kSide);
  }
  std::vector<bool> left = used;
  for (const std::size_t start : starts) std::fill_n(left.begin() + start, kSide, false);
  return std::find(left.begin(), left.end(), true) == left.end() ? starts
                                                                 : std::vector<std::size_t>();
}

// Grids from edge to edge with one empty line between each two.
std::vector<std::size_t> evenly_spaced_starts(const std::vector<bool>& used) {
  std::vector<std::size_t> starts;
  for (std::size_t start = 0; start < used.size() && used.size() % (kSide + 1) == kSide;
       start += kSide + 1) {
    if (start != 0 && used[start - 1]) return {};
    starts.push_back(start);
  }
  return starts;
}

}  // namespace

Placement place_grids(const std::vector<bool>& used, std::vector<bool> formatted) {
  const std::size_t first_used = std::find(used.begin(), used.end(), true) - used.begin();
  if (first_used == used.size()) return {};
  const std::vector<std::size_t> late = latest_starts(used);
  if (late.empty()) return {Placement::Outcome::kNoFit, {}, first_used};
  std::vector<std::size_t> early = latest_starts({used.rbegin(), used.rend()});
  std::reverse(early.begin(), early.end());
  for (std::size_t& start : early) start = used.size() - kSide - start;
  if (early != late && !formatted.empty()) {
    for (std::size_t at = 0; at < used.size(); ++at) formatted[at] = formatted[at] || used[at];
    const std::size_t covered = std::count(formatted.begin(), formatted.end(), true);
    Placement ruled = place_grids(formatted);
    if (ruled.starts.size() == late.size() && covered == late.size() * kSide) return ruled;
  }
  if (early == late || evenly_spaced_starts(used).size() == late.size()) {
    return {Placement::Outcome::kFound, early == late ? late : evenly_spaced_starts(used)};
  }
  const auto doubt = std::mismatch(late.begin(), late.end(), early.begin(), early.end()).first;
  return {Placement::Outcome::kInDoubt, {}, doubt == late.end() ? first_used : *doubt};
}

}  // namespace kopi
