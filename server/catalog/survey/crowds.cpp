#include "catalog/survey/crowds.h"

#include <array>

namespace kopi {

Crowds::Crowds(const ScannedFile& file, const SearchOptions& options, const Progress& progress,
               bool solve)
    : file_(file),
      options_(options),
      progress_(progress),
      probes_(file,
              solve && !options.near ? IndexSet::of({kopi::Index::kSolutions}) : options.indexes(),
              progress),
      index_(file) {
  if (solve || options.near) index_.build(probes_, progress);
}

bool Crowds::visit(Index asking, const FileIndex::VisitCrowd& visit) {
  if (!options_.near) return false;
  index_.visit_crowds(kopi::Index::kEdits, visit);
  index_.visit_crowds(kopi::Index::kSolutions, visit);
  bool cut_short = false;
  if (!options_.deep) return cut_short;
  const auto is_asking = [&](Index number) {
    return file_.first(number).index < asking && index_.shares_a_key(number);
  };
  index_.visit_matches(probes_, is_asking, progress_, [&](Index number, const ClassMatches& found) {
    cut_short |= found.search_cut_short;
    for (const Neighbour& neighbour : found.neighbours) {
      if (neighbour.kind == MatchKind::kSimilar)
        visit(std::array{number, static_cast<Index>(neighbour.stored->key())});
    }
  });
  return cut_short;
}

}  // namespace kopi
