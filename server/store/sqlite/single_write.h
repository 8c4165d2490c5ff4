#pragma once

#include "store/sqlite/connection.h"
#include "store/store.h"

// Store::add and Store::remove, inside a write transaction.
namespace kopi::sqlite {

Store::Added add_puzzle(Connection& connection, Puzzle puzzle, const IndexEntries& entries,
                        const Actor& by);
bool remove_puzzle(Connection& connection, PuzzleId id, const Guard& guard, const Actor& by);

}  // namespace kopi::sqlite
