#include "catalog/survey/profile.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace kopi {
namespace {

void count_classes(const FileProbes& probes, Profile& profile) {
  const ScannedFile& file = profile.file;
  for (ScannedFile::Index place = 0; place < file.class_count(); ++place) {
    const std::size_t puzzles = file.members(probes.class_at(place)).size();
    profile.clues.at(file.form(probes.class_at(place)).clues()) += puzzles;
    if (probes.solutions_at(place) == Solutions::kOne) ++profile.solution_classes;
    if (probes.solutions_at(place) == Solutions::kUnknown) profile.undecided += puzzles;
  }
}

void find_families(const FileIndex& index, Profile& profile) {
  index.visit_crowds(Index::kSolutions, [&](auto classes) {
    Profile::Family& family = profile.families.emplace_back(Profile::Family{classes.size()});
    for (const ScannedFile::Index number : classes) {
      for (const ScannedFile::Member& member : profile.file.members(number))
        family.puzzles.push_back(member.index);
    }
    std::ranges::sort(family.puzzles);
    profile.solution_classes -= classes.size() - 1;
  });
  std::ranges::sort(profile.families, [](const Profile::Family& a, const Profile::Family& b) {
    return std::tuple(b.classes, b.puzzles.size(), a.puzzles.front()) <
           std::tuple(a.classes, a.puzzles.size(), b.puzzles.front());
  });
}

Profile completed(Profile profile, const Progress& progress) {
  Crowds crowds(profile.file, profile.options, progress, true);
  count_classes(crowds.probes(), profile);
  find_families(crowds.index(), profile);
  profile.faults = find_faults(profile.file, crowds.probes());
  profile.clusters = find_clusters(profile.file, crowds);
  return profile;
}

}  // namespace

Profile profile_file(const InputFile& input, std::string name, ReadOptions read,
                     const SearchOptions& options, const Progress& progress) {
  read.solutions = true;
  return completed({ScannedFile(input, read, progress), std::move(name), options}, progress);
}

Profile profile_collection(Store& store, const std::string& name, const SearchOptions& options,
                           const Progress& progress) {
  Profile profile{ScannedFile(*store.read(Store::View::kSnapshot), name, progress), name, options};
  return completed(std::move(profile), progress);
}

}  // namespace kopi
