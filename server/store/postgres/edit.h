#pragma once

#include <span>

#include "store/postgres/connection.h"
#include "store/store.h"

namespace kopi::postgres {

// Locks and edits some puzzles, inside a transaction that does not hold the write lock yet. Passes
// over the ids that no visible puzzle has.
void edit_puzzles(Connection& connection, std::span<const PuzzleId> ids, const Edit& edit,
                  const Progress& progress = {});

}  // namespace kopi::postgres
