#pragma once

#include <functional>

#include "catalog/check/scanned_file.h"
#include "catalog/search/stored_class.h"

namespace kopi {

// Calls visit(members, stored) on this thread for each class of the file that has puzzles in
// `scope`, in the order of the classes' first puzzles.
void visit_stored_classes(
    const ScannedFile& file, ClassSource& source, const Scope& scope, const Progress& progress,
    const std::function<void(ScannedFile::Members, const StoredClass&)>& visit);

}  // namespace kopi
