#pragma once

#include "store/sqlite/connection.h"
#include "store/store.h"

// Store::add and Store::remove, inside a write transaction.
namespace kopi::sqlite {

Store::Added add_puzzle(Connection& connection, Puzzle puzzle, const IndexEntries& entries);
bool remove_puzzle(Connection& connection, PuzzleId id, const Guard& guard);

// Ends a generation in which only this puzzle changed.
void note_write(Connection& connection, PuzzleId id);

}  // namespace kopi::sqlite
