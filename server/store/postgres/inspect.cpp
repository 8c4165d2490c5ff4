#include "store/postgres/postgres_store.h"

namespace kopi::postgres {
namespace {

constexpr std::string_view kFaults = R"(
  WITH counted AS (SELECT batch AS id, count(*) AS puzzles FROM puzzles GROUP BY batch)
  SELECT fault FROM (VALUES
    ('the totals are not one row', (SELECT count(*) FROM totals) <> 1),
    ('a puzzle belongs to no batch', EXISTS (
      SELECT id FROM counted EXCEPT SELECT id FROM batches EXCEPT SELECT id FROM removed_batches)),
    ('a collection''s count differs from its puzzles', EXISTS (
      SELECT id, puzzles FROM batches EXCEPT SELECT id, puzzles FROM counted)),
    ('a collection''s list leaves out some of its puzzles', EXISTS (
      SELECT FROM batches b JOIN counted c USING (id)
      WHERE c.puzzles <> (SELECT count(*) FROM puzzles_of(b.id, 0) WHERE batch = b.id))),
    ('the count of puzzles is wrong',
      (SELECT coalesce(sum(puzzles), 0) FROM batches) NOT IN (SELECT puzzles FROM totals)),
    ('the count of classes is wrong',
      (SELECT count(DISTINCT canonical) FROM puzzles WHERE batch IN (SELECT id FROM batches))
      NOT IN (SELECT classes FROM totals)),
    ('an id could be given out twice',
      (SELECT last_value + is_called::int FROM puzzles_id_seq) <= (SELECT max(id) FROM puzzles) OR
      (SELECT last_value + is_called::int FROM batches_id_seq) <= (SELECT max(id) FROM batches)),
    ('a puzzle''s key is not that of its hash', EXISTS (
      SELECT FROM puzzles WHERE int8send(key) <> substr(hash, 1, 8))),
    ('the count of open reviews is wrong',
      (SELECT count(*) FROM reviews WHERE state = 0) NOT IN (SELECT open_reviews FROM desk)),
    ('the journal has a gap', (SELECT count(*) FROM events) <> last_event()),
    ('an import has more puzzles than it added', EXISTS (
      SELECT FROM batches WHERE file IS NOT NULL AND puzzles > added))
  ) checks (fault, found)
  WHERE found)";

bool has_true_words(Connection& connection) {
  constexpr std::string_view kNext = R"(
    SELECT id, title, author, source, words FROM visible_puzzles
    WHERE id > $1 AND coalesce(title, author, source, words) IS NOT NULL ORDER BY id LIMIT 4096)";
  for (PuzzleId after = 0;;) {
    const Result rows = connection.run(kNext, after);
    if (rows.empty()) return true;
    for (const Row& row : rows) {
      if (stored_words({row.string(1), row.string(2), row.string(3)}) != row.text(4)) return false;
      after = row.integer(0);
    }
  }
}

}  // namespace

// Compares the counters and keys with the rows, in one snapshot. It scans every puzzle.
std::vector<std::string> PostgresStore::inspect() {
  Connection connection = connect_for_bulk();
  std::vector<std::string> faults;
  if (!has_true_words(connection)) faults.emplace_back("the index of words is not up to date");
  connection.run_script("SET enable_seqscan = on; SET enable_hashjoin = on");
  for (const Row& row : connection.run(kFaults)) faults.emplace_back(row.text(0).value_or(""));
  return faults;
}

}  // namespace kopi::postgres
