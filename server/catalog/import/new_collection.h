#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/formats/reader.h"
#include "store/store.h"

namespace kopi {

// Notices for a collection that is about to be made, if it may be one that exists: its name differs
// only in case, or the other has most of its `first` rows, cell for cell.
std::vector<Notice> doubts_about_new(const std::string& name, std::span<const Puzzle> first,
                                     StoreReader& reader);

}  // namespace kopi
