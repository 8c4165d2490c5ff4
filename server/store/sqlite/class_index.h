#pragma once

#include <span>

#include "store/records.h"
#include "store/sqlite/connection.h"

// Keeps the tables of keys, and the count of the classes in them. Call inside a write transaction.
namespace kopi::sqlite {

struct PuzzleKey {
  Key key = 0;
  PuzzleId id = 0;

  friend auto operator<=>(const PuzzleKey&, const PuzzleKey&) = default;
};

// The puzzles' rows must exist, as classes are told apart by their forms, not by their keys.
// `keys` is ascending; removing skips those that are not there.
void add_keys(Connection& connection, std::span<const PuzzleKey> keys);
void remove_keys(Connection& connection, std::span<const PuzzleKey> keys);

// Whether a visible puzzle other than this one is in its class.
bool has_visible_copy(Connection& connection, const PuzzleKey& puzzle);
// Whether any puzzle, hidden or not, has this key.
bool is_keyed(Connection& connection, Key key);

void add_entries(Connection& connection, const IndexDefinition& index,
                 std::span<const IndexEntry> entries);
// Keeps the entries of classes that still have a puzzle.
void release_entries(Connection& connection, const IndexDefinition& index,
                     std::span<const IndexEntry> entries);
// The indexes that a class is in, by their markers.
IndexSet indexes_with(Connection& connection, Key class_key);

}  // namespace kopi::sqlite
