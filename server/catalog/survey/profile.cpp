#include "catalog/survey/profile.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/check/file_index.h"
#include "core/match/board_keys.h"
#include "core/puzzle/board_solver.h"

namespace kopi {
namespace {

Board solution_of(const AnyGrid& form) {
  Board solution = solve(form.board()).solution;
  std::erase_if(solution.groups, [](const CellGroup& group) { return group.is_cage(); });
  return canonicalize(solution).form;
}

void count_classes(const FileProbes& probes, Profile& profile) {
  const ScannedFile& file = profile.file;
  std::set<Board> small;  // These solutions have no families.
  for (std::size_t place = 0; place < file.class_count(); ++place) {
    const std::size_t puzzles = file.members(probes.class_at(place)).size();
    const AnyGrid form = file.form(probes.class_at(place));
    profile.clues.at(form.clues()) += puzzles;
    if (probes.solutions_at(place) == Solutions::kOne &&
        (form.side() >= kLeastSideForSameSolution || small.insert(solution_of(form)).second))
      ++profile.solution_classes;
    if (probes.solutions_at(place) == Solutions::kUnknown) profile.undecided += puzzles;
  }
}

void find_families(const FileIndex& index, Profile& profile) {
  index.visit_crowds(IndexTable::kSolutions, [&](auto classes) {
    Profile::Family& family = profile.families.emplace_back(Profile::Family{classes.size()});
    for (const ClassNumber number : classes) {
      for (const KeyedOrdinal& member : profile.file.members(number))
        family.puzzles.push_back(member.index);
    }
    std::sort(family.puzzles.begin(), family.puzzles.end());
    profile.solution_classes -= classes.size() - 1;
  });
  std::ranges::sort(profile.families, [](const Profile::Family& a, const Profile::Family& b) {
    return std::tuple(b.classes, b.puzzles.size(), +a.puzzles.front()) <
           std::tuple(a.classes, a.puzzles.size(), +b.puzzles.front());
  });
}

Profile completed(Profile profile, const Progress& progress) {
  const FileProbes probes(profile.file, IndexSet::of({IndexTable::kSolutions}), progress);
  FileIndex solutions(profile.file);
  solutions.build(probes, progress);
  count_classes(probes, profile);
  find_families(solutions, profile);
  profile.faults = find_faults(profile.file, probes);
  profile.clusters = find_clusters(profile.file, profile.options, progress);
  return profile;
}

}  // namespace

Profile profile_file(const InputFile& input, std::string name, ReadOptions read,
                     const SearchOptions& options, const Progress& progress) {
  read.solutions = true;
  return completed({ScannedFile(input, read, progress), std::move(name), options}, progress);
}

Profile Catalog::profile(const std::string& name, const SearchOptions& options,
                         const Progress& progress) {
  Profile profile{ScannedFile(*store_->read(Store::View::kSnapshot), name, progress), name,
                  options};
  return completed(std::move(profile), progress);
}

}  // namespace kopi
