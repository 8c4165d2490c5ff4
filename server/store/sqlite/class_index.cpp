#include "store/sqlite/class_index.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <vector>

#include "core/support/key_sort.h"
#include "core/support/stop_point.h"
#include "store/sqlite/entry_block.h"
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
        rows_.emplace(connection_.query("SELECT key, id FROM puzzle_keys WHERE key >= ?", key));
      }
      step();
    }
    return !ended_ && current_ == key;
  }

  void append_puzzles(Key key, std::vector<PuzzleKey>& found) {
    for (; contains(key); step()) found.push_back({key, rows_->integer(1)});
  }

 private:
  void step() {
    ended_ = !rows_->step();
    if (!ended_) current_ = rows_->integer(0);
  }

  static constexpr int kStepsForASeek = 3;

  Connection& connection_;
  std::optional<Query> rows_;
  Key current_ = 0;
  bool ended_ = false;
};

}  // namespace

KeyedPuzzles::KeyedPuzzles(Connection& connection, std::span<const Key> keys) {
  StoredKeys stored(connection);
  StopTicker ticker;
  for (const Key key : keys) {
    ticker.tick();
    stored.append_puzzles(key, puzzles_);
  }
  bits_ = std::bit_width(puzzles_.size() / 8) + 1;
  starts_.resize((std::size_t{1} << bits_) + 1);
  for (const PuzzleKey& one : puzzles_) ++starts_[bucket_of(one.key) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::vector<PuzzleKey> KeyedPuzzles::of(std::span<const Key> keys) const {
  std::vector<PuzzleKey> found;
  found.reserve(keys.size());
  for (const Key key : keys) {
    for (std::size_t i = starts_[bucket_of(key)]; i < starts_[bucket_of(key) + 1]; ++i) {
      if (puzzles_[i].key == key) found.push_back(puzzles_[i]);
    }
  }
  return found;
}

std::size_t KeyedPuzzles::bucket_of(Key key) const {
  return leading_key(key) >> (64 - bits_);
}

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

std::vector<Key> classes_with_stem(Connection& connection, Key stem) {
  const Key last = (stem << kStemShift) + ((Key{1} << kStemShift) - 1);
  std::vector<Key> found;
  for (Key from = stem << kStemShift;; from = found.back() + 1) {
    Query rows =
        connection.query("SELECT key FROM puzzle_keys WHERE key BETWEEN ? AND ?", from, last);
    if (!rows.step()) return found;
    found.push_back(rows.integer(0));
    // A new seek passes over all the copies of a class.
    if (found.back() == last || !rows.step()) return found;
  }
}

AnyGrid form_of_class(Connection& connection, Key class_key) {
  Query row = connection.query(
      "SELECT canonical FROM puzzle_keys k CROSS JOIN puzzles p ON p.id = k.id WHERE key = ?",
      class_key);
  if (!row.step()) throw StoreError(StoreError::Kind::kDamaged, "a key leads to no puzzle");
  return GridBytes(row.field(0)).grid();
}

}  // namespace kopi::sqlite
