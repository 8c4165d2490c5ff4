#pragma once

#include "catalog/check/check_result.h"

namespace kopi {

// Reads the side that is checked, opens one state of the other, and settles the depth and scope.
// The overview then tells what each side is. Nothing has been searched yet.
CheckResult open_sides(Store* store, const CheckRequest& request, const Progress& progress);

}  // namespace kopi
