#pragma once

#include "catalog/check/check_result.h"

namespace kopi {

// Takes out of the check's scope the records that came from the file itself: those that its imports
// added, and those that they corrected or confirmed.
void leave_out_own_imports(StoreReader& reader, CheckResult& result);

}  // namespace kopi
