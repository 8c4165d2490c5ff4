#pragma once

#include "store/sqlite/connection.h"
#include "store/store.h"

// Store::add and Store::remove, inside a write transaction.
namespace kopi::sqlite {

Store::Added add_puzzle(Connection& connection, Puzzle puzzle, const IndexEntries& entries);
bool remove_puzzle(Connection& connection, PuzzleId id, const Guard& guard);

}  // namespace kopi::sqlite
