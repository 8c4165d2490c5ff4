#include <utility>

#include "store/sqlite/class_index.h"
#include "store/sqlite/edit.h"
#include "store/sqlite/entry_block.h"
#include "store/sqlite/entry_table.h"
#include "store/sqlite/rows.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi::sqlite {
namespace {

BatchId batch_for_single(Connection& connection, const Puzzle& puzzle) {
  const std::optional<BatchId> known = connection.integer(
      "SELECT id FROM batches WHERE collection IS ? AND file IS NULL AND state = 2",
      puzzle.collection);
  if (known) return *known;
  return insert_batch(connection,
                      {.collection = puzzle.collection, .received_at = puzzle.received_at},
                      BatchState::kVisible);
}

// `change` is 1 for a puzzle that comes and -1 for one that goes.
void count_puzzle(Connection& connection, const Puzzle& puzzle, int change, const Actor& by) {
  const bool has_copy = has_visible_copy(connection, {key_of(puzzle.hash), puzzle.id});
  connection.run("UPDATE totals SET puzzles = puzzles + ?, classes = classes + ?", change,
                 has_copy ? 0 : change);
  append_event(connection,
               {change > 0 ? Event::kAdd : Event::kDelete, by, puzzle.collection, puzzle.id});
  connection.run("UPDATE batches SET puzzles = puzzles + ? WHERE id = ?", change, puzzle.batch);
}

}  // namespace

Store::Added SqliteStore::add(Puzzle puzzle, const IndexEntries& entries, const Actor& by) {
  static const std::string repeat = select_puzzles("puzzles p", "WHERE request = ?");
  bool created = false;
  write([&](Connection& connection) {
    if (Query earlier = connection.query(repeat, puzzle.request); earlier.step()) {
      puzzle = read_puzzle(earlier);
      return;
    }
    puzzle.id = take_ids(connection, 1);
    puzzle.batch = batch_for_single(connection, puzzle);
    insert_puzzles(connection, {&puzzle, 1});
    const PuzzleKey key{key_of(puzzle.hash), puzzle.id};
    add_keys(connection, {&key, 1});
    for (const IndexDefinition& one : kIndexes) add_entries(connection, one, entries[one.index]);
    count_puzzle(connection, puzzle, 1, by);
    created = true;
  });
  return {std::move(puzzle), created};
}

void SqliteStore::edit(PuzzleId id, const Edit& edit, const Actor& by) {
  write([&](Connection& connection) {
    edit_puzzles(connection, {&id, 1}, [&](Puzzle& puzzle) {
      const bool changed = edit(puzzle);
      if (changed) append_event(connection, {Event::kEdit, by, puzzle.collection, id});
      return changed;
    });
  });
}

bool SqliteStore::remove(PuzzleId id, const Guard& guard, const Actor& by) {
  std::optional<Puzzle> puzzle;
  write([&](Connection& connection) {
    puzzle = find_puzzle(connection, id);
    if (!puzzle) return;
    if (guard) guard(*puzzle);
    count_puzzle(connection, *puzzle, -1, by);
    const PuzzleKey key{key_of(puzzle->hash), id};
    remove_keys(connection, {&key, 1});
    if (!is_keyed(connection, key.key)) {
      IndexEntries entries;
      connection.find_entries()(entries, puzzle->canonical, kAllIndexes);
      for (const IndexDefinition& one : kIndexes)
        release_entries(connection, one, entries[one.index], {stem_of(key.key)});
    }
    connection.run("DELETE FROM puzzles WHERE id = ?", id);
    connection.run("DELETE FROM batches WHERE id = ? AND puzzles = 0", puzzle->batch);
  });
  if (Clock::now() >= next_tidying_.load()) tidy_words();
  return puzzle.has_value();
}

}  // namespace kopi::sqlite
