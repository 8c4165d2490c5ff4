#include "catalog/check/file_relations.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"

namespace kopi {

FileRelations::FileRelations(const ScannedFile& file, const Progress& progress)
    : file_(file), solved_(file.class_count()), relations_(file.puzzle_count()) {
  const auto solve_slice = [&](Slice slice, std::monostate& /*job*/) {
    for (Index number = slice.begin; number < slice.end; ++number) {
      const SolvedForm solved = solve_form(file.form(number));
      SolvedClass& one = solved_[number];
      one = {
          .solutions = solved.solutions, .first = file.first(number).index, .class_number = number};
      if (!solved.profile) continue;
      one.symmetric = solved.profile->placements.size() > 1;
      one.solution = solved.profile->key;
      one.placement = solved.profile->placements.front();
    }
  };
  Sliced<std::monostate>{.work = solve_slice}.run(solved_.size(), kNearJobSize, "solving",
                                                  progress);
  std::sort(solved_.begin(), solved_.end(), [](const SolvedClass& a, const SolvedClass& b) {
    return std::tie(a.solutions, a.solution, a.first) < std::tie(b.solutions, b.solution, b.first);
  });
}

void FileRelations::complete_probe(Index place, Probe& probe) {
  const SolvedClass& own = solved_[place];
  probe.edit_keys = edit_keys(probe.form);
  probe.solved = {own.solutions};
  if (own.solutions != Solutions::kOne) return;
  // Symmetric solutions are rare, so solving those again beats keeping every placement.
  probe.solved.profile = own.symmetric ? solve_form(probe.form).profile
                                       : SolutionProfile{own.solution, {own.placement}};
  relate_on_solution(place, probe.solved.profile.value());
}

void FileRelations::relate_on_solution(Index place, const SolutionProfile& profile) {
  const auto own = solved_.begin() + place;
  const auto family = std::partition_point(solved_.begin(), own, [&](const SolvedClass& other) {
    return other.solutions != Solutions::kOne || other.solution != own->solution;
  });
  const auto window = static_cast<std::ptrdiff_t>(ranking_window(profile, file_.class_count()));
  auto other = family;
  Relation best;
  int most = -1;
  // Each later copy of the class sees the earlier classes that the copy before it saw, and more.
  for (const ScannedFile::Member& member : file_.members(own->class_number)) {
    for (; other != solved_.end() && other->solutions == Solutions::kOne &&
           other->solution == own->solution && other->first < member.index && !best.cut_short;
         ++other) {
      if (other == own) continue;
      best.cut_short = other - family >= window;
      const int shared = profile.most_shared(other->placement);
      if (shared <= most) continue;
      most = shared;
      best.to = other->first;
    }
    relations_[member.index] = best;
  }
}

void FileRelations::note_edit_keys(Index place, const Probe& probe) {
  const SolvedClass& own = solved_[place];
  for (const Key key : probe.edit_keys) {
    edit_keys_.add({key, own.first, 2 * own.class_number + (key == probe.key ? 0 : 1)});
  }
}

// For each slot, the first puzzle of the earliest other class that shares one of its keys.
std::vector<FileRelations::Index> FileRelations::earliest_neighbours(const Progress& progress) {
  std::vector<Index> earliest(std::size_t{2} * file_.class_count(), kNobody);
  std::optional<EditKey> leader;
  std::uint64_t done = 0;
  edit_keys_.drain(65536, [&](std::span<const EditKey> keys) {
    for (const EditKey& one : keys) {
      if (!leader || leader->key != one.key) {
        leader = one;
        continue;
      }
      earliest[one.slot] = std::min(earliest[one.slot], leader->first);
      earliest[leader->slot] = std::min(earliest[leader->slot], one.first);
    }
    done += keys.size();
    progress.report({"relating", 0, Progress::share(done, edit_keys_.added())});
  });
  return earliest;
}

std::vector<FileRelations::Relation> FileRelations::finish(const Progress& progress) {
  const std::vector<Index> earliest = earliest_neighbours(progress);
  for (Index number = 0; number < file_.class_count(); ++number) {
    for (const ScannedFile::Member& member : file_.members(number)) {
      // A neighbour of the whole class shares all its clues, so it goes before the other kind.
      const Index whole = earliest[2 * number];
      const Index to = whole < member.index ? whole : earliest[2 * number + 1];
      if (to < member.index) relations_[member.index] = {to, MatchKind::kEdited};
    }
  }
  return std::move(relations_);
}

}  // namespace kopi
