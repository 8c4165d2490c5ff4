// Screening searches new puzzles against what was stored before them, and opens a review for each
// puzzle and earlier collection with a strong match. Any number of processes may do it at once.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "catalog/depth.h"
#include "core/support/progress.h"
#include "store/desk_tables.h"
#include "store/store.h"

namespace kopi {

// Takes an import up where it was left, and returns how many reviews it has opened in all. Nothing,
// with no work done, if it needs screening and has more than `most` puzzles.
std::optional<std::uint64_t> screen_import(Store& store, BatchId import, std::uint64_t most,
                                           const Progress& progress);

// Screens some of the puzzles that one event brought, by id. It is harmless to do so again.
void screen_puzzles(Store& store, std::int64_t arrival, std::span<const PuzzleId> ids, Depth least,
                    const Progress& progress);

}  // namespace kopi
