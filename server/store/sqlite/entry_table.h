#pragma once

#include <set>
#include <span>
#include <vector>

#include "store/indexes.h"
#include "store/sqlite/connection.h"

// Reads and changes the indexes of indexes.h, whose rows are the blocks of entry_block.h. Call
// inside a transaction.
namespace kopi::sqlite {

// As ClassSource::entries().
std::vector<IndexEntry> find_entries(Connection& connection, const IndexDefinition& index,
                                     std::span<const Key> keys, std::size_t most);
// The indexes that a class may be in, by their markers, and those that are `known` already.
IndexSet indexes_with(Connection& connection, Key class_key, IndexSet known);

void add_entries(Connection& connection, const IndexDefinition& index,
                 std::span<const IndexEntry> entries);
// Keeps those that a class which still has a puzzle needs. Its stem must be among `living_stems`.
void release_entries(Connection& connection, const IndexDefinition& index,
                     std::span<const IndexEntry> entries, const std::set<Key>& living_stems);

}  // namespace kopi::sqlite
