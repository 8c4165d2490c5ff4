#include <fmt/format.h>

#include <map>
#include <sstream>

#include "store/sqlite/rows.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi::sqlite {
namespace {

struct Invariant {
  std::string_view fault;
  std::string_view broken_if;  // An SQL condition.
};

constexpr std::array kInvariants{
    Invariant{"the totals are not one row", "(SELECT count(*) FROM totals) != 1"},
    Invariant{"a puzzle belongs to no batch",
              "EXISTS (SELECT 1 FROM puzzles WHERE batch NOT IN (SELECT id FROM batches))"},
    Invariant{"a collection's count differs from its puzzles",
              "EXISTS (SELECT 1 FROM batches b WHERE state = 2 AND "
              "b.puzzles != (SELECT count(*) FROM puzzles WHERE batch = b.id))"},
    Invariant{
        "the count of puzzles is wrong",
        "(SELECT puzzles FROM totals) != (SELECT total(puzzles) FROM batches WHERE state = 2)"},
    Invariant{"an id could be given out twice",
              "(SELECT next_id FROM totals) <= (SELECT max(id) FROM puzzles)"},
    Invariant{"a key leads to no puzzle, or to one with another hash",
              "EXISTS (SELECT 1 FROM puzzle_keys k LEFT JOIN puzzles p ON p.id = k.id "
              "WHERE hex(substr(hash, 1, 8)) != printf('%016X', key))"},
    Invariant{"the count of indexed classes is wrong",
              "(SELECT keyed_classes FROM totals) != (SELECT total(n) FROM (SELECT count(DISTINCT "
              "canonical) n FROM puzzle_keys k CROSS JOIN puzzles p ON p.id = k.id GROUP BY key))"},
    Invariant{"the count of classes is wrong",
              "(SELECT classes != keyed_classes FROM totals) AND "
              "NOT EXISTS (SELECT 1 FROM batches WHERE state = 1)"},
    Invariant{"an import has more puzzles than it added",
              "EXISTS (SELECT 1 FROM batches WHERE file IS NOT NULL AND puzzles > added)"},
    Invariant{
        "the count of open reviews is wrong",
        "(SELECT open_reviews FROM desk) IS NOT (SELECT count(*) FROM reviews WHERE state = 0)"},
    Invariant{"the journal has a gap", "(SELECT count(*) != coalesce(max(seq), 0) FROM events)"},
    Invariant{"the index of words leads to no puzzle",
              "EXISTS (SELECT 1 FROM puzzle_words WHERE rowid NOT IN (SELECT id FROM puzzles))"},
};

bool are_words_stored(Connection& connection) {
  Query rows = connection.query(fmt::format(
      "SELECT title, author, source, (SELECT words FROM puzzle_words WHERE rowid = p.id) "
      "FROM puzzles p {}",
      kIfVisible));
  while (rows.step()) {
    if (stored_words({rows.string(0), rows.string(1), rows.string(2)}) != rows.text(3))
      return false;
  }
  return true;
}

// FTS5's own check would hold the write lock. So each word is looked up once, and must lead to rows
// with the same checksum as those that hold it. The words are never keywords, which are capitals.
bool are_words_indexed(Connection& connection) {
  const auto checksum = [](std::uint64_t id) { return id * id * id + 1; };
  std::map<std::string, std::uint64_t> sums;
  for (const Query& row : connection.query("SELECT rowid, words FROM puzzle_words")) {
    std::istringstream words(row.string(1).value_or(""));
    for (std::string word; words >> word;) sums[word] += checksum(row.integer(0));
  }
  for (auto& [word, sum] : sums) {
    for (const Query& row : connection.query("SELECT rowid FROM puzzle_words(?)", word))
      sum -= checksum(row.integer(0));
    if (sum != 0) return false;
  }
  return true;
}

}  // namespace

// Runs SQLite's integrity check, then compares the counters and the tables with each other.
std::vector<std::string> SqliteStore::inspect() {
  const auto lease = readers_.lease();
  Connection& connection = *lease;
  const Transaction snapshot(connection, Transaction::Mode::kRead);
  std::vector<std::string> faults;
  for (const Query& row : connection.query("PRAGMA integrity_check(20)")) {
    if (row.text(0) != "ok") faults.push_back(fmt::format("SQLite: {}", row.text(0).value_or("")));
  }
  if (!faults.empty()) return faults;
  for (const Invariant& invariant : kInvariants) {
    if (connection.integer(fmt::format("SELECT 1 WHERE {}", invariant.broken_if))) {
      faults.emplace_back(invariant.fault);
    }
  }
  if (!are_words_stored(connection) || !are_words_indexed(connection))
    faults.emplace_back("the index of words is not up to date");
  return faults;
}

}  // namespace kopi::sqlite
