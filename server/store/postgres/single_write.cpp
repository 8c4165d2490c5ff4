#include "store/postgres/single_write.h"

#include <fmt/format.h>

#include <utility>

#include "store/postgres/edit.h"
#include "store/postgres/locks.h"
#include "store/postgres/postgres_store.h"
#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

// Runs `edit`, and then the script that it may have written. That goes with the COMMIT, as it takes
// the write lock.
void edit_then(Connection& connection, PuzzleId id, const Edit& edit, const std::string& script) {
  connection.reconnecting([&] { connection.run_script(fmt::format("BEGIN; {}", kLimitIdling)); });
  try {
    edit_puzzles(connection, {&id, 1}, edit);
    connection.run_script(script + "; COMMIT");
  } catch (...) {
    connection.roll_back();
    throw;
  }
}

}  // namespace

Store::Added add_puzzle(Connection& connection, Puzzle puzzle, const IndexEntries& entries,
                        const Actor& by) {
  Values values;
  add_content(values, puzzle);
  values.add(puzzle.collection, encode_entries(entries), kAllIndexes.bits, by);
  // A second round finds the same request, which another writer stored during the first.
  for (;;) {
    static const std::string repeat = select_puzzles("visible_puzzles p WHERE request = $1");
    const Result earlier =
        connection.reconnecting([&] { return connection.run(repeat, puzzle.request); });
    if (!earlier.empty()) return {read_puzzle(earlier.begin()), false};
    const Result added = connection.run(
        "SELECT id, batch FROM add_puzzle((0, 0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, "
        "$12, $13, $14, $15, $16, $17)::puzzles, $18, $19::jsonb, $20, $21)",
        values);
    if (added.empty()) continue;
    puzzle.id = added.only().integer(0);
    puzzle.batch = added.only().integer(1);
    return {std::move(puzzle), true};
  }
}

Store::Added PostgresStore::add(Puzzle puzzle, const IndexEntries& entries, const Actor& by) {
  return add_puzzle(*writers_.lease(), std::move(puzzle), entries, by);
}

bool PostgresStore::remove(PuzzleId id, const Guard& guard, const Actor& by) {
  return remove_puzzle(*writers_.lease(), sweeper_.find_entries(), id, guard, by);
}

void PostgresStore::edit(PuzzleId id, const Edit& edit, const Actor& by) {
  const auto lease = writers_.lease();
  Connection& connection = *lease;
  std::string script;
  const auto noting = [&](Puzzle& puzzle) {
    if (edit(puzzle)) script = appending({Event::kEdit, by, puzzle.collection, id}, connection);
    return !script.empty();
  };
  edit_then(connection, id, noting, script);
}

bool remove_puzzle(Connection& connection, const FindEntries& find_entries, PuzzleId id,
                   const Guard& guard, const Actor& by) {
  std::string script;
  const auto look = [&](Puzzle& locked) {
    if (guard) guard(locked);
    IndexEntries entries;
    find_entries(entries, locked.canonical, kAllIndexes);
    // The entries are numbers and the names of tables.
    script = fmt::format("SELECT remove_puzzle({}, '{}', {})", id, encode_entries(entries),
                         connection.literal(by));
    return false;
  };
  edit_then(connection, id, look, script);
  return !script.empty();
}

}  // namespace kopi::postgres
