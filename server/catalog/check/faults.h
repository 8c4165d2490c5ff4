#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "catalog/check/file_probes.h"

namespace kopi {

enum class FaultKind : std::uint8_t { kBreaksRules, kNoSolution, kManySolutions, kWrongSolution };

// "breaks_rules", "no_solution", "many_solutions" or "wrong_solution".
std::string_view name_of(FaultKind fault);

struct Fault {
  Ordinal index;
  FaultKind kind = FaultKind::kBreaksRules;
};

// In file order, each puzzle under the first kind that applies. The probes must have been solved.
std::vector<Fault> find_faults(const ScannedFile& file, const FileProbes& probes);

}  // namespace kopi
