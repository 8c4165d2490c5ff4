#pragma once

#include <span>

#include "store/sqlite/connection.h"
#include "store/store.h"

// Changes to stored puzzles. Call inside a write transaction.
namespace kopi::sqlite {

// Passes over the ids that no visible puzzle has. The index of words is fastest if they ascend.
void edit_puzzles(Connection& connection, std::span<const PuzzleId> ids, const Edit& edit,
                  const Progress& progress = {});

// Moves puzzles to a new hidden batch, for purge_hidden().
void hide_puzzles(Connection& connection, std::span<const PuzzleId> ids, const Progress& progress);

// Moves all the puzzles of a visible batch to their homes.
void send_home(Connection& connection, BatchId from, std::span<const Revision::Home> homes);

// FTS5 only marks the words of a deleted puzzle. This rewrites the index without them, and tells
// whether there were any.
bool erase_deleted_words(Connection& connection);

}  // namespace kopi::sqlite
