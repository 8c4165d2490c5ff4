#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace kopi {

// The imports of a collection of which anything is left to undo, each with its batch as it is now.
// Throws NotFound.
std::vector<ImportRecord> imports_of(StoreReader& reader, const std::string& collection);

// Catalog::take_back. In one step it removes what the import added, undoes its changes and brings
// back what it removed. A record that someone has deleted since stays deleted.
void take_back_import(Store& store, const std::string& collection, BatchId id,
                      const Progress& progress, const Actor& by);

}  // namespace kopi
