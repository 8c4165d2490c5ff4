#include "catalog/check/faults.h"

#include <algorithm>
#include <array>

#include "core/support/stop_point.h"

namespace kopi {

std::string_view name_of(FaultKind fault) {
  constexpr std::array<std::string_view, 4> kNames{"breaks_rules", "no_solution", "many_solutions",
                                                   "wrong_solution"};
  return kNames.at(static_cast<std::size_t>(fault));
}

std::vector<Fault> find_faults(const ScannedFile& file, const FileProbes& probes) {
  std::vector<Fault> faults;
  StopTicker ticker;
  for (std::size_t place = 0; place < file.class_count(); ++place) {
    ticker.tick();
    const ClassNumber number = probes.class_at(place);
    FaultKind kind = FaultKind::kWrongSolution;
    if (probes.solutions_at(place) == Solutions::kMany) kind = FaultKind::kManySolutions;
    if (probes.solutions_at(place) == Solutions::kNone)
      kind = file.form(number).board().obeys_rules() ? FaultKind::kNoSolution
                                                     : FaultKind::kBreaksRules;
    for (const KeyedOrdinal& member : file.members(number)) {
      if (kind != FaultKind::kWrongSolution || file.states_wrong_solution(member.index))
        faults.push_back({member.index, kind});
    }
  }
  sort_stoppably(faults, &Fault::index);
  return faults;
}

}  // namespace kopi
