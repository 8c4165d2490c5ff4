#include "store/postgres/single_write.h"

#include <fmt/format.h>

#include <utility>

#include "store/postgres/edit.h"
#include "store/postgres/locks.h"
#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

std::optional<Puzzle> find_puzzle(Connection& connection, const std::string& condition,
                                  const Values& value) {
  const std::string sql = select_puzzles("visible_puzzles p WHERE " + condition);
  const Result rows = connection.reconnecting([&] { return connection.run(sql, value); });
  if (rows.empty()) return std::nullopt;
  return read_puzzle(rows.begin());
}

// Runs `edit`, then `script`, and commits. The script goes with the COMMIT, as it takes the write
// lock.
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

Store::Added add_puzzle(Connection& connection, Puzzle puzzle, const IndexEntries& entries) {
  Values values;
  add_content(values, puzzle);
  values.add(puzzle.collection, encode_entries(entries), kAllIndexes.bits);
  // A second round finds the same request, which another writer stored during the first.
  for (;;) {
    if (auto earlier = find_puzzle(connection, "request = $1", Values(puzzle.request))) {
      return {std::move(*earlier), false};
    }
    const Result added = connection.run(
        "SELECT id, batch FROM add_puzzle((0, 0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, "
        "$12, $13, $14, $15, $16, $17)::puzzles, $18, $19::jsonb, $20)",
        values);
    if (added.empty()) continue;
    puzzle.id = added.only().integer(0);
    puzzle.batch = added.only().integer(1);
    return {std::move(puzzle), true};
  }
}

void edit_puzzle(Connection& connection, PuzzleId id, const Edit& edit) {
  edit_then(connection, id, edit,
            fmt::format("SELECT take_write_lock(); UPDATE totals SET generation = generation + 1; "
                        "SELECT note_write({})",
                        id));
}

bool remove_puzzle(Connection& connection, PuzzleId id, const Guard& guard) {
  Values values(id);
  const std::optional<Puzzle> puzzle = find_puzzle(connection, "id = $1", values);
  if (!puzzle) return false;
  IndexEntries entries;
  entries.add_class(puzzle->canonical);
  if (guard) {
    bool found = false;
    const auto look = [&](Puzzle& locked) {
      guard(locked);
      found = true;
      return false;
    };
    // The entries are numbers and the names of tables.
    edit_then(connection, id, look,
              fmt::format("SELECT remove_puzzle({}, '{}')", id, encode_entries(entries)));
    return found;
  }
  values.add(encode_entries(entries));
  const Result removed = connection.run(
      "SELECT remove_puzzle(id, $2::jsonb) FROM (SELECT id FROM puzzles WHERE id = $1 FOR UPDATE) "
      "p",
      values);
  return !removed.empty() && removed.only().integer(0) != 0;
}

}  // namespace kopi::postgres
