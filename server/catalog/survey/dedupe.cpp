#include "catalog/survey/dedupe.h"

#include <algorithm>

#include "catalog/survey/crowds.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {

Deduplication deduplicate(const ScannedFile& file, std::uint32_t own, const SearchOptions& options,
                          const Progress& progress) {
  enum class Holder : std::uint8_t { kNone, kKept, kElsewhere };
  struct Membership {
    std::uint32_t class_number;
    std::uint32_t crowd;
  };
  const auto is_elsewhere = [&](ClassNumber number) {
    return file.members(number).back().index >= own;
  };
  Deduplication result{.keeps = std::vector<bool>(own), .repeats = own};
  std::vector<Holder> holders;  // For each crowd.
  std::vector<Membership> memberships;
  result.search_cut_short = visit_matching_crowds(file, own, options, progress, [&](auto crowd) {
    for (const ClassNumber number : crowd) {
      if (!is_elsewhere(number))
        memberships.push_back({number, static_cast<std::uint32_t>(holders.size())});
    }
    holders.push_back(std::ranges::any_of(crowd, is_elsewhere) ? Holder::kElsewhere
                                                               : Holder::kNone);
  });
  sort_stoppably(memberships, &Membership::class_number);

  for (const ClassNumber number : file.classes_in_order()) {
    if (file.first(number).index >= own) break;
    --result.repeats;
    const auto crowds = items_with(memberships, &Membership::class_number, +number);
    Holder holder = is_elsewhere(number) ? Holder::kElsewhere : Holder::kNone;
    for (const Membership& one : crowds) holder = std::max(holder, holders[one.crowd]);
    if (holder != Holder::kNone) {
      ++(holder == Holder::kKept ? result.near_kept : result.found_elsewhere);
      continue;
    }
    for (const Membership& one : crowds) holders[one.crowd] = Holder::kKept;
    result.keeps[file.first(number).index] = true;
    ++result.kept;
  }
  return result;
}

}  // namespace kopi
