#include "store/postgres/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "core/support/ordered_pipeline.h"
#include "core/support/sorted.h"
#include "store/postgres/locks.h"
#include "store/records.h"

namespace kopi::postgres {
namespace {

constexpr std::string_view kSweeping = "clearing away";

constexpr std::size_t kSweptAtOnce = 500'000;

struct SweptClass {
  Key key = 0;
  GridBytes form;
  std::uint32_t indexes = 0;  // Those that it is in, by their markers.

  friend auto operator<=>(const SweptClass&, const SweptClass&) = default;
};

// Of the entries of the classes $1, leaves one row if the class has a visible puzzle and none
// otherwise. It is one statement, so it takes no row that came after it judged the classes.
std::string release_statement(const IndexDefinition& index, bool scans) {
  return fmt::format(
      R"(
  WITH judged AS MATERIALIZED (
    SELECT c, EXISTS (
      SELECT FROM visible_puzzles WHERE key BETWEEN c << {shift} AND (c << {shift}) + {last} OFFSET 0) alive
    FROM unnest($1) c),
  dead AS (
    DELETE FROM {table} t USING {wanted}
    WHERE {found} AND ({own} IN (SELECT c FROM judged WHERE NOT alive)) IS TRUE),
  living AS MATERIALIZED (
    SELECT t.ctid, t.key, t.class_key, t AS whole FROM {table} t, {wanted}
    WHERE {found} AND ({own} IN (SELECT c FROM judged WHERE alive)) IS TRUE
      AND EXISTS (SELECT FROM judged WHERE alive))
  DELETE FROM {table} t USING (
    SELECT ctid, key, row_number() OVER (PARTITION BY key, class_key, whole) FROM living) spare
  WHERE row_number > 1 AND t.ctid = spare.ctid AND t.key + 0 = spare.key)",
      fmt::arg("table", index.table), fmt::arg("shift", index.class_shift),
      fmt::arg("last", index.last_class(0)),
      fmt::arg("wanted", scans ? "(SELECT) n" : "unnest($2, $3) n (key, class_key)"),
      fmt::arg("found", scans ? "true" : "t.key = n.key AND t.class_key = n.class_key"),
      fmt::arg("own", scans ? "t.class_key" : "n.class_key"));
}

std::vector<Key> names_in(const IndexDefinition& index, std::span<const SweptClass> classes) {
  std::vector<Key> names;
  for (const SweptClass& one : classes) names.push_back(one.key >> index.class_shift);
  sort_distinct(names);
  return names;
}

// Entries are found by working them out again, which spares the index a second order.
void release_by_keys(Connection& connection, const FindEntries& find, const IndexDefinition& index,
                     std::span<const SweptClass> classes, const Progress& progress) {
  struct Job {
    std::span<const SweptClass> classes;
    Values values;
  };
  const auto next = [&](Job& job) {
    job.classes = classes.first(std::min<std::size_t>(classes.size(), 2048));
    classes = classes.subspan(job.classes.size());
    return !job.classes.empty();
  };
  const auto work_out = [&](Job& job) {
    IndexEntries all;
    for (const SweptClass& one : job.classes)
      find(all, one.form.grid(), IndexSet::of({index.index}));
    std::vector<std::pair<Key, Key>> entries;
    for (const IndexEntry& entry : all[index.index])
      entries.emplace_back(entry.key, entry.class_key);
    sort_distinct(entries);
    std::vector<Key> keys;
    std::vector<Key> class_keys;
    for (const auto& [key, class_key] : entries) {
      keys.push_back(key);
      class_keys.push_back(class_key);
    }
    job.values = Values(names_in(index, job.classes), keys, class_keys);
  };
  const auto release = [&](Job& job) {
    connection.run_long(progress, kSweeping, release_statement(index, false), job.values);
  };
  OrderedPipeline<Job>::run({next, work_out, release});
}

// Reading a whole table is quicker if about one class in 16 is to go.
bool is_worth_scanning(Connection& connection, const IndexDefinition& index, std::size_t classes) {
  constexpr std::array<std::int64_t, kIndexes.size()> kBytesOfAClass{1100, 60, 3100};
  const Result size = connection.run(
      "SELECT coalesce(sum(pg_relation_size(relid))::bigint, pg_relation_size($1::regclass)) "
      "FROM pg_partition_tree($1::regclass)",
      std::string(index.table));
  return size.only().integer(0) / 16 < static_cast<std::int64_t>(classes) *
                                           kBytesOfAClass.at(static_cast<std::size_t>(index.index));
}

void release_classes(Connection& connection, const FindEntries& find,
                     std::vector<SweptClass> classes, const Progress& progress) {
  sort_distinct(classes);
  // Backwards, so that a marker outlasts what it stands for.
  for (auto index = kIndexes.rbegin(); index != kIndexes.rend(); ++index) {
    std::vector<SweptClass> marked;
    std::ranges::copy_if(classes, std::back_inserter(marked), [&](const SweptClass& one) {
      return IndexSet{one.indexes}.has(index->index);
    });
    if (marked.empty()) continue;
    if (is_worth_scanning(connection, *index, marked.size())) {
      connection.run_long(progress, kSweeping, release_statement(*index, true),
                          names_in(*index, marked));
    } else {
      release_by_keys(connection, find, *index, marked, progress);
    }
  }
}

// The next puzzles of the batches $1, with the bits of the indexes that they are in.
std::string swept_rows_statement() {
  std::map<IndexTable, IndexSet> by_marker;
  for (const IndexDefinition& index : kIndexes) by_marker[index.marker].add(index.index);
  std::string marks = "0";
  for (const auto& [marker, indexes] : by_marker) {
    marks += fmt::format(
        " + coalesce((SELECT {0} FROM {1} WHERE key = p.key AND class_key = p.key >> {2} LIMIT 1), "
        "0)",
        indexes.bits, definition_of(marker).table, definition_of(marker).class_shift);
  }
  return fmt::format("SELECT id, key, canonical, {} FROM unnest($1) b, puzzles_of(b, 0) p LIMIT {}",
                     marks, kSweptAtOnce);
}

// False if that was the last of these batches.
bool sweep_some(Connection& connection, const FindEntries& find, std::span<const BatchId> batches,
                const Progress& progress) {
  static const std::string sql = swept_rows_statement();
  std::vector<PuzzleId> ids;
  std::vector<SweptClass> classes;
  for (const Row& row : connection.run_long(progress, kSweeping, sql, batches)) {
    ids.push_back(row.integer(0));
    const auto indexes = static_cast<std::uint32_t>(row.integer(3));
    if (indexes != 0) classes.push_back({row.integer(1), GridBytes(row.field(2)), indexes});
  }
  release_classes(connection, find, std::move(classes), progress);
  connection.run_long(progress, kSweeping, "DELETE FROM puzzles WHERE id = ANY ($1)", ids);
  return ids.size() == kSweptAtOnce;
}

// The caller has the sweep lock.
void sweep_batches(Connection& connection, const FindEntries& find, const Progress& progress) {
  // A step that a crash undoes is done again, so none need wait for the disk.
  const Result durability = connection.run("SELECT current_setting('synchronous_commit')");
  connection.run_script("SET synchronous_commit = off; SET idle_session_timeout = '60s'");
  const std::vector<BatchId> batches = connection.integers("SELECT id FROM removed_batches");
  for (bool more = true; more;) more = sweep_some(connection, find, batches, progress);
  connection.run(
      "WITH runs AS (DELETE FROM id_runs WHERE batch = ANY ($1)) "
      "DELETE FROM removed_batches WHERE id = ANY ($1)",
      batches);
  connection.run(
      "SELECT pg_advisory_unlock($1::int, $2::int), set_config('synchronous_commit', $3, false)",
      kLockSpace, kSweepLock, durability.only().string(0));
}

}  // namespace

void Sweeper::sweep(Connection& connection, const Progress& progress) const {
  connection.run_long(progress, kSweeping, "SELECT pg_advisory_lock($1::int, $2::int)", kLockSpace,
                      kSweepLock);
  sweep_batches(connection, find_entries_, progress);
}

void Sweeper::sweep_apart(Connection connection, const Progress& progress) {
  const auto own = std::make_shared<Connection>(std::move(connection));
  janitor_.run([this, own](const Progress& stopping) { sweep(*own, stopping); }, progress);
}

void Sweeper::sweep_unless_under_way(Connection& connection) const try {
  const Result locked = connection.run(
      "SELECT WHERE CASE WHEN EXISTS (SELECT FROM removed_batches) "
      "THEN pg_try_advisory_lock($1::int, $2::int) END",
      kLockSpace, kSweepLock);
  if (!locked.empty()) sweep_batches(connection, find_entries_, {});
} catch (...) {
  return;
}

}  // namespace kopi::postgres
