#pragma once

#include "store/postgres/connection.h"
#include "store/store.h"

// Store::add and Store::remove. Each reads first, which replaces a dead connection. The write
// itself is never repeated, as it may have been committed.
namespace kopi::postgres {

Store::Added add_puzzle(Connection& connection, Puzzle puzzle, const IndexEntries& entries,
                        const Actor& by);
bool remove_puzzle(Connection& connection, const FindEntries& find_entries, PuzzleId id,
                   const Guard& guard, const Actor& by);

}  // namespace kopi::postgres
