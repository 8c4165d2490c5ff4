#include "store/postgres/bulk_change.h"

#include <fmt/format.h>

#include <cstring>
#include <limits>
#include <utility>

#include "store/postgres/locks.h"
#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

constexpr std::string_view kCounting = "counting classes";
constexpr Key kLowestKey = std::numeric_limits<Key>::min();

// Of the classes with keys $1 in the batches from $2 to $3, how many are in another batch too. The
// index alone rules out the rest.
constexpr std::string_view kCountSharedClasses = R"(
  SELECT last_event(), count(*) FROM (
    SELECT key, canonical FROM visible_puzzles
    WHERE key = ANY ($1) AND batch < $2 AND EXISTS (SELECT FROM batches WHERE id < $2)
    UNION
    SELECT key, canonical FROM visible_puzzles
    WHERE key = ANY ($1) AND batch > $3 AND EXISTS (SELECT FROM batches WHERE id > $3)
    OFFSET 0) o
  WHERE EXISTS (
    SELECT FROM puzzles
    WHERE key = o.key AND batch BETWEEN $2 AND $3 AND canonical = o.canonical OFFSET 0))";

// One statement, so that all of it sees one state. A class counts at its first puzzle.
constexpr std::string_view kCountSoleClasses = R"(
  WITH own AS MATERIALIZED (
    SELECT CASE WHEN $2 IS NULL THEN batches_of($1) ELSE ARRAY[$2] END AS ids),
  sole AS MATERIALIZED (
    SELECT count(*) AS classes FROM own, unnest(ids) b, puzzles_of(b, 0) p
    WHERE NOT EXISTS (
      SELECT FROM puzzles o WHERE o.key = p.key AND CASE
        WHEN o.id = p.id OR o.canonical <> p.canonical THEN false
        WHEN o.batch = ANY (ids) THEN o.id < p.id
        ELSE EXISTS (SELECT FROM batches WHERE id = o.batch OFFSET 0) END OFFSET 0))
  SELECT unnest(ids), last_event(), classes FROM own, sole)";

// Moves the puzzles $1 to a new batch, and counts them by the batch that they left.
constexpr std::string_view kWithdraw = R"(
  WITH own AS MATERIALIZED (SELECT nextval('batches_id_seq') AS id),
  locked AS MATERIALIZED (SELECT id, batch FROM puzzles WHERE id = ANY ($1) FOR UPDATE),
  moved AS (UPDATE puzzles p SET batch = (SELECT id FROM own) FROM locked WHERE p.id = locked.id),
  run AS (INSERT INTO id_runs SELECT id, $1[1], $1[cardinality($1)] FROM own),
  batch AS (
    INSERT INTO batches (id, puzzles, classes, received_at)
    SELECT id, (SELECT count(*) FROM locked), 0, now() FROM own)
  SELECT own.id, batch, count(batch) FROM own LEFT JOIN locked ON true GROUP BY own.id, batch)";

constexpr std::string_view kSubtractLosses = R"(
  UPDATE batches b SET puzzles = puzzles - lost FROM unnest($1, $2) l (id, lost) WHERE b.id = l.id)";

// By how much that count has changed since it was taken. Undoing the notes gives what each class
// held then.
constexpr std::string_view kCountChange = R"(
  WITH notes AS (
    SELECT * FROM overtaking_writes WHERE seq > ($3::bigint[])[width_bucket(key, $2)]),
  members AS (
    SELECT key, canonical, batch, 0 AS present, -change AS past FROM notes
    UNION ALL
    SELECT p.*, 1, 1 FROM (SELECT DISTINCT key FROM notes) n, LATERAL (
      SELECT key, canonical, batch FROM visible_puzzles WHERE key = n.key OFFSET 0) p),
  classes AS (
    SELECT sum(present) AS present, sum(present * (batch = ANY ($1))::int) AS own_present,
      sum(past) AS past, sum(past * (batch = ANY ($1))::int) AS own_past
    FROM members GROUP BY key, canonical)
  SELECT count(*) FILTER (WHERE present > 0 AND own_present = present)
    - count(*) FILTER (WHERE past > 0 AND own_past = past)
  FROM classes)";

}  // namespace

ClassMark mark_of(const Digest& hash) {
  ClassMark mark{key_of(hash)};
  std::memcpy(&mark.rest, hash.data() + sizeof(Key), sizeof mark.rest);
  return mark;
}

std::int64_t lock_key_of(const std::string& collection) {
  return key_of(sha256(collection)) >> 32;
}

void lock_collection(Connection& connection, std::int64_t key, Sharing sharing,
                     const Progress& progress) {
  connection.run_long(progress, kWaiting,
                      sharing == Sharing::kShared ? kShareUntilCommit : kLockUntilCommit,
                      kCollectionLocks, key);
}

Withdrawal withdraw(Connection& connection, std::span<const PuzzleId> ids,
                    const Progress& progress) {
  Withdrawal withdrawn;
  if (ids.empty()) return withdrawn;
  for (const Row& row : connection.run_long(progress, "removing", kWithdraw, ids)) {
    withdrawn.batch = row.integer(0);
    if (row.is_null(1)) continue;
    withdrawn.sources.push_back(row.integer(1));
    withdrawn.losses.push_back(row.integer(2));
  }
  return withdrawn;
}

BulkChange::BulkChange(Connection& connection, Event event, const Progress& progress)
    : connection_(connection), event_(std::move(event)), progress_(progress) {
  connection_.run_script("SET LOCAL idle_in_transaction_session_timeout = '60s'");
  connection_.run_long(progress_, kWaiting, kLockUntilCommit, kLockSpace, kCountingLock);
}

void BulkChange::commit_new(std::span<const BatchId> batches, SpillSorter<ClassMark>& classes,
                            const Withdrawal& withdrawn, const std::function<void()>& last_step) {
  Count count{{batches.begin(), batches.end()}};
  std::vector<Key> keys;
  std::optional<Key> last;
  classes.drain(16384, [&](std::span<const ClassMark> marks) {
    count.classes += std::ssize(marks);
    keys.clear();
    for (const ClassMark& mark : marks) {
      if (mark.key != last) keys.push_back(mark.key);
      last = mark.key;
    }
    if (keys.empty()) return;
    const Result shared = connection_.run_long(progress_, kCounting, kCountSharedClasses, keys,
                                               batches.front(), batches.back());
    count.first_keys.push_back(keys.front());
    count.events.push_back(shared.only().integer(0));
    count.classes -= shared.only().integer(1);
  });
  const Count leaving = withdrawn.batch != 0 ? count_sole({}, withdrawn.batch) : Count();
  take_write_lock();
  update_totals(count, 1);
  if (withdrawn.batch != 0) {
    remove(leaving);
    connection_.run(kSubtractLosses, withdrawn.sources, withdrawn.losses);
    connection_.run(
        "WITH emptied AS (DELETE FROM batches WHERE id = ANY ($1) AND puzzles = 0 RETURNING id) "
        "INSERT INTO removed_batches SELECT id FROM emptied",
        withdrawn.sources);
  }
  if (last_step) last_step();
  commit();
}

bool BulkChange::commit_removal(const std::string& collection, std::optional<BatchId> only) {
  const auto present = [&] {
    return connection_.run("SELECT id FROM unnest(batches_of($1)) id WHERE id = coalesce($2, id)",
                           collection, only);
  };
  if (present().empty()) return false;
  Count count = count_sole(collection, only);
  take_write_lock();
  // Single writes may have begun a batch since, or emptied one. All that they did is in the notes.
  const Result left = present();
  if (left.empty() || count.batches.empty()) return false;
  for (const Row& row : left) count.batches.push_back(row.integer(0));
  remove(count);
  commit();
  return true;
}

BulkChange::Count BulkChange::count_sole(const std::string& collection,
                                         std::optional<BatchId> only) {
  const Result sole =
      connection_.run_long(progress_, kCounting, kCountSoleClasses, collection, only);
  if (sole.empty()) return {};
  Count count{{}, sole.begin().integer(2), {kLowestKey}, {sole.begin().integer(1)}};
  for (const Row& row : sole) count.batches.push_back(row.integer(0));
  return count;
}

void BulkChange::remove(const Count& count) {
  update_totals(count, -1);
  connection_.run(
      "WITH gone AS (DELETE FROM batches WHERE id = ANY ($1) RETURNING id) "
      "INSERT INTO removed_batches SELECT id FROM gone",
      count.batches);
}

void BulkChange::commit() {
  connection_.run("DELETE FROM overtaking_writes");
  connection_.run_script(appending(event_, connection_) + "; COMMIT");
}

void BulkChange::take_write_lock() {
  connection_.run_script(fmt::format("{}; SELECT take_write_lock()", kLimitIdling));
}

void BulkChange::update_totals(const Count& count, int sign) {
  const std::int64_t change =
      connection_.integer(kCountChange, count.batches, count.first_keys, count.events).value();
  connection_
      .run(
          "UPDATE totals SET classes = classes + $3 * $2, puzzles = "
          "puzzles + $3 * (SELECT coalesce(sum(b.puzzles), 0) FROM batches b WHERE id = ANY ($1)) "
          "RETURNING puzzles",
          count.batches, count.classes + change, sign)
      .only();
}

}  // namespace kopi::postgres
