#include "store/sqlite/edit.h"

#include <map>

#include "store/import_log.h"
#include "store/sqlite/rows.h"

namespace kopi::sqlite {

void edit_puzzles(Connection& connection, std::span<const PuzzleId> ids, const Edit& edit,
                  const Progress& progress) {
  std::size_t done = 0;
  for (const PuzzleId id : ids) {
    if (++done % 1024 == 0) progress.report("updating", done, ids.size());
    std::optional<Puzzle> puzzle = find_puzzle(connection, id);
    if (!puzzle || !edit(*puzzle)) continue;
    const Description& about = puzzle->about;
    // Without OR FAIL, each statement would begin a savepoint, at which FTS5 writes a segment.
    connection.run(
        "UPDATE OR FAIL puzzles SET (title, author, source, published, first_received_at, details, "
        "history) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        texts_of(about), encode_history(puzzle->history), id);
    connection.run("DELETE FROM puzzle_words WHERE rowid = ?", id);
    insert_words(connection, id, about);
  }
}

void hide_puzzles(Connection& connection, std::span<const PuzzleId> ids, const Progress& progress) {
  if (ids.empty()) return;
  const BatchId hidden = insert_batch(connection, {.indexes = kNoIndexes}, BatchState::kHidden);
  std::map<BatchId, std::int64_t> losses;
  std::size_t done = 0;
  for (const PuzzleId id : ids) {
    if (++done % 1024 == 0) progress.report("removing", done, ids.size());
    const auto batch = connection.integer("SELECT batch FROM puzzles WHERE id = ?", id);
    if (!batch) continue;
    ++losses[*batch];
    connection.run("UPDATE OR FAIL puzzles SET batch = ? WHERE id = ?", hidden, id);
  }
  for (const auto& [batch, lost] : losses) {
    connection.run(
        "UPDATE batches SET indexes = indexes | (SELECT indexes | due_indexes FROM batches WHERE "
        "id = ?) WHERE id = ?",
        batch, hidden);
    connection.run("UPDATE totals SET puzzles = puzzles - ?", lost);
    connection.run("UPDATE batches SET puzzles = puzzles - ? WHERE id = ?", lost, batch);
    connection.run("DELETE FROM batches WHERE id = ? AND puzzles = 0", batch);
  }
}

void send_home(Connection& connection, BatchId from, std::span<const Revision::Home> homes) {
  for (const Revision::Home& home : homes) {
    if (!add_to_home(connection, home)) insert_batch(connection, home.batch, BatchState::kVisible);
    for (const PuzzleId id : home.ids)
      connection.run("UPDATE OR FAIL puzzles SET batch = ? WHERE id = ?", home.batch.id, id);
  }
  connection.run("DELETE FROM batches WHERE id = ?", from);
}

bool erase_deleted_words(Connection& connection) {
  if (connection.run("DELETE FROM deleted_words") == 0) return false;
  connection.run("INSERT INTO puzzle_words (puzzle_words) VALUES ('optimize')");
  return true;
}

}  // namespace kopi::sqlite
