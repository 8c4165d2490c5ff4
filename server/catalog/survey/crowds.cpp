#include "catalog/survey/crowds.h"

#include <array>

namespace kopi {

bool visit_matching_crowds(const ScannedFile& file, std::uint32_t asking,
                           const SearchOptions& options, const Progress& progress,
                           const FileIndex::VisitCrowd& visit, const Links& links) {
  if (!options.near()) return false;
  const FileProbes probes(file, options, progress);
  FileIndex index(file);
  index.build(probes, progress);
  const auto is_asking = [&](ClassNumber number) {
    return file.first(number).index < asking && index.shares_a_key(number);
  };
  bool cut_short = false;
  std::vector<bool> family_is_given(file.class_count());
  index.visit_matches(
      probes, is_asking, progress,
      [&](ClassNumber number, const ClassMatches& found) {
        cut_short |= found.search_cut_short;
        for (const Neighbour& one : found.neighbours)
          visit(std::array{number, ClassNumber(one.stored->key())});
        if (found.family.members == nullptr || family_is_given[number]) return;
        std::vector<ClassNumber> family;
        for (const Key key : found.family.members->class_keys())
          family_is_given[family.emplace_back(key)] = true;
        if (!family.empty()) visit(family);
      },
      links);
  return cut_short;
}

}  // namespace kopi
