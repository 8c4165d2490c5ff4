#include "store/postgres/single_write.h"

#include <utility>

#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

std::optional<Puzzle> find_puzzle(Connection& connection, const std::string& condition,
                                  const Values& value) {
  const std::string sql = select_puzzles("visible_puzzles WHERE " + condition);
  const Result rows = connection.reconnecting([&] { return connection.run(sql, value); });
  if (rows.empty()) return std::nullopt;
  return read_puzzle(rows.begin());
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
        "$12, $13, $14)::puzzles, $15, $16::jsonb, $17)",
        values);
    if (added.empty()) continue;
    puzzle.id = added.only().integer(0);
    puzzle.batch = added.only().integer(1);
    return {std::move(puzzle), true};
  }
}

bool remove_puzzle(Connection& connection, PuzzleId id) {
  Values values(id);
  const std::optional<Puzzle> puzzle = find_puzzle(connection, "id = $1", values);
  if (!puzzle) return false;
  IndexEntries entries;
  entries.add_class(puzzle->canonical);
  values.add(encode_entries(entries));
  return connection.run("SELECT remove_puzzle($1, $2::jsonb)", values).only().integer(0) != 0;
}

}  // namespace kopi::postgres
