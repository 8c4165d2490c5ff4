#pragma once

#include "catalog/requests.h"
#include "catalog/results.h"
#include "core/support/input_file.h"
#include "store/store.h"

namespace kopi {

// Catalog::import, for options that have been checked.
Imported import_file(Store& store, const InputFile& file, const ImportOptions& options,
                     const Progress& progress);

}  // namespace kopi
