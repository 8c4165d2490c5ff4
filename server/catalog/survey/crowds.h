#pragma once

#include "catalog/check/file_index.h"
#include "catalog/check/file_probes.h"

namespace kopi {

// Gives the near matches among a file's classes as *crowds*: sets of classes that all match each
// other. A crowd is a family or a pair, so a large family costs no list of pairs. Only the classes
// among the first `asking` puzzles are searched for. Returns whether a search was cut short.
bool visit_matching_crowds(const ScannedFile& file, std::uint32_t asking,
                           const SearchOptions& options, const Progress& progress,
                           const FileIndex::VisitCrowd& visit, const Links& links = {});

}  // namespace kopi
