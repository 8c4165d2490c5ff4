#include "catalog/check/file_probes.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "catalog/search/class_entries.h"
#include "catalog/search/matcher.h"
#include "core/match/board_keys.h"
#include "core/match/chance.h"
#include "core/match/strength.h"
#include "core/support/stop_point.h"

namespace kopi {

FileProbes::FileProbes(const ScannedFile& file, IndexSet indexes, const Progress& progress)
    : file_(file), indexes_(indexes), solved_(indexes.empty() ? 0 : file.class_count()) {
  if (indexes.empty()) in_file_order_ = file.classes_in_order();
  const auto solve_slice = [&](Slice slice, std::monostate& /*job*/) {
    for (ClassNumber number(slice.begin); number < slice.end; ++number) {
      const SolvedForm solved = solve_form(file.form(number));
      SolvedClass& one = solved_[number];
      one = {.solutions = solved.solutions, .class_number = number};
      if (!solved.profile) continue;
      one.symmetric = solved.profile->is_symmetric;
      one.solution = solved.profile->key;
      one.placement = solved.profile->placements.front();
    }
  };
  Sliced<std::monostate>{.work = solve_slice}.run(solved_.size(), kNearJobSize, "solving",
                                                  progress);
  sort_stoppably(solved_,
                 [](const SolvedClass& one) { return std::pair(one.solution, +one.class_number); });
}

std::vector<CellSet> FileProbes::siblings_at(std::size_t place) const {
  constexpr std::size_t kReach = kMostEditions + 1;
  std::vector<CellSet> siblings;
  const std::size_t end = std::min(solved_.size(), place + kReach + 1);
  for (std::size_t other = place - std::min(place, kReach); other < end; ++other) {
    if (other != place && solved_[other].solution == solved_[place].solution)
      siblings.push_back(solved_[other].placement);
  }
  return siblings;
}

FileProbes::FileProbes(const ScannedFile& file, const SearchOptions& options,
                       const Progress& progress)
    : FileProbes(file, options.indexes(), progress) {
  is_thorough_ = options.depth == Depth::kThorough;
}

bool FileProbes::lead_to_copies_in(StoreReader& others, const Progress& progress) {
  if (is_thorough_) stored_copies_ = find_padded_copies(file_, others, progress);
  return !stored_copies_.cut_short;
}

std::vector<std::optional<Key>> FileProbes::solution_keys() const {
  std::vector<std::optional<Key>> keys(solved_.size());
  for (const SolvedClass& one : solved_) {
    if (one.solutions == Solutions::kOne) keys[one.class_number] = one.solution;
  }
  return keys;
}

Probe FileProbes::probe_at(std::size_t place) const {
  Probe probe{file_.form(class_at(place)), file_.first(class_at(place)).key};
  if (counts_its_side(probe.form.side()))
    probe.printed = file_.grid(file_.first(class_at(place)).index);
  if (solved_.empty()) return probe;
  if (is_thorough_) probe.padded_from = kFewestPuzzleClues;
  probe.leads = stored_copies_.of(class_at(place));
  add_lookups(probe.entries, probe.form, indexes_.without(IndexSet::of({IndexTable::kSolutions})));
  const SolvedClass& own = solved_[place];
  probe.solved = {own.solutions};
  if (indexes_.has(IndexTable::kEdits) &&
      (own.solutions != Solutions::kOne || probe.form.classic() == nullptr))
    add_other_regions(probe, file_.grid(file_.first(class_at(place)).index));
  // A small board's one solution has no key.
  if (own.solution == 0) return probe;
  probe.siblings = siblings_at(place);
  // Symmetric solutions are rare, so solving those again beats keeping every placement.
  probe.solved.profile = own.symmetric ? solve_form(probe.form).profile
                                       : SolutionProfile{own.solution, {own.placement}};
  add_solution(probe.entries, probe.key, probe.solved.profile.value());
  return probe;
}

}  // namespace kopi
