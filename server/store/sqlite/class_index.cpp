#include "store/sqlite/class_index.h"

#include <fmt/format.h>

#include <vector>

#include "store/sqlite/rows.h"

namespace kopi::sqlite {
namespace {

std::string copy_statement(std::string_view join) {
  return fmt::format(
      "SELECT 1 FROM puzzle_keys k CROSS JOIN puzzles p ON p.id = k.id {} "
      "WHERE k.key = ?1 AND k.id != ?2 "
      "AND p.canonical = (SELECT canonical FROM puzzles WHERE id = ?2) LIMIT 1",
      join);
}

bool has_keyed_copy(Connection& connection, const PuzzleKey& puzzle) {
  static const std::string sql = copy_statement("");
  return connection.integer(sql, puzzle.key, puzzle.id).has_value();
}

void insert_keys(Connection& connection, std::span<const PuzzleKey> keys) {
  connection.insert_all("INSERT OR FAIL INTO puzzle_keys", 2, keys,
                        [](Query& query, const PuzzleKey& one) { query.bind(one.key, one.id); });
}

void count_keyed_classes(Connection& connection, std::int64_t change) {
  connection.run("UPDATE totals SET keyed_classes = keyed_classes + ?", change);
}

// Answers whether ascending keys are stored. It steps through the index where the keys asked for
// are dense in it, and seeks where they are sparse.
class StoredKeys {
 public:
  explicit StoredKeys(Connection& connection) : connection_(connection) {}

  bool contains(Key key) {
    for (int steps = 0; !ended_ && (!rows_ || current_ < key); ++steps) {
      if (!rows_ || steps == kStepsForASeek) {
        rows_.reset();
        rows_.emplace(connection_.query("SELECT key FROM puzzle_keys WHERE key >= ?", key));
      }
      ended_ = !rows_->step();
      if (!ended_) current_ = rows_->integer(0);
    }
    return !ended_ && current_ == key;
  }

 private:
  static constexpr int kStepsForASeek = 3;

  Connection& connection_;
  std::optional<Query> rows_;
  Key current_ = 0;
  bool ended_ = false;
};

}  // namespace

void add_keys(Connection& connection, std::span<const PuzzleKey> keys) {
  // A key that is new is a new class. Only the others need their forms compared.
  std::vector<PuzzleKey> fresh;
  std::vector<PuzzleKey> seen;
  {
    StoredKeys stored(connection);
    for (const PuzzleKey& one : keys) {
      const bool repeats = !fresh.empty() && fresh.back().key == one.key;
      (repeats || stored.contains(one.key) ? seen : fresh).push_back(one);
    }
  }
  insert_keys(connection, fresh);
  auto classes = static_cast<std::int64_t>(fresh.size());
  for (const PuzzleKey& one : seen) {
    if (!has_keyed_copy(connection, one)) ++classes;
    connection.run("INSERT INTO puzzle_keys VALUES (?, ?)", one.key, one.id);
  }
  count_keyed_classes(connection, classes);
}

void remove_keys(Connection& connection, std::span<const PuzzleKey> keys) {
  std::int64_t classes = 0;
  for (const PuzzleKey& one : keys) {
    const bool removed =
        connection.run("DELETE FROM puzzle_keys WHERE key = ? AND id = ?", one.key, one.id) > 0;
    if (removed && !has_keyed_copy(connection, one)) ++classes;
  }
  count_keyed_classes(connection, -classes);
}

bool has_visible_copy(Connection& connection, const PuzzleKey& puzzle) {
  static const std::string sql = copy_statement(kIfVisible);
  return connection.integer(sql, puzzle.key, puzzle.id).has_value();
}

bool is_keyed(Connection& connection, Key key) {
  return connection.integer("SELECT 1 FROM puzzle_keys WHERE key = ? LIMIT 1", key).has_value();
}

void add_entries(Connection& connection, const IndexDefinition& index,
                 std::span<const IndexEntry> entries) {
  connection.insert_all(fmt::format("INSERT OR IGNORE INTO {}", index.table),
                        2 + index.payload_words, entries,
                        [&](Query& query, const IndexEntry& entry) {
                          query.bind(entry.key, entry.class_key);
                          for (int i = 0; i < index.payload_words; ++i)
                            query.bind(entry.payload.at(i));
                        });
}

void release_entries(Connection& connection, const IndexDefinition& index,
                     std::span<const IndexEntry> entries) {
  const std::string sql = fmt::format(
      "DELETE FROM {} WHERE key = ?1 AND class_key = ?2 "
      "AND NOT EXISTS (SELECT 1 FROM puzzle_keys WHERE key BETWEEN ?3 AND ?4)",
      index.table);
  for (const IndexEntry& entry : entries) {
    connection.run(sql, entry.key, entry.class_key, index.first_class(entry.class_key),
                   index.last_class(entry.class_key));
  }
}

IndexSet indexes_with(Connection& connection, Key class_key) {
  static const std::string sql = "SELECT " + marked_indexes_sql("?1");
  return {static_cast<std::uint32_t>(connection.integer(sql, class_key).value())};
}

}  // namespace kopi::sqlite
