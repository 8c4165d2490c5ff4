#include "store/desk_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace kopi {
namespace {

const std::string kEarlierCollection =
    "(SELECT collection FROM visible_puzzles WHERE id = r.earlier)";
const std::string kOwnCollection = "(SELECT collection FROM batches WHERE id = r.batch)";
const std::string kSelectReviews =
    "SELECT r.*, " + kEarlierCollection +
    ", (SELECT actor FROM events WHERE seq = r.arrival) FROM reviews r WHERE ";
const std::string kHasBothRecords =
    "((SELECT 1 FROM visible_puzzles WHERE id = reviews.puzzle) + "
    "(SELECT 1 FROM visible_puzzles WHERE id = reviews.earlier) IS NOT NULL)";

ReviewRecord read_review(const SqlRow& row) {
  ReviewRecord review{row.integer(0),
                      row.integer(1),
                      row.integer(2),
                      row.integer(3),
                      row.integer(4),
                      std::string(row.field(5)),
                      {std::bit_cast<double>(row.integer(6)), row.integer(7) != 0},
                      row.integer(8),
                      static_cast<ReviewState>(row.integer(9))};
  if (const auto verdict = row.string(10))
    review.decision = {*verdict, row.string(11), row.string(12), row.integer(13)};
  review.earlier_collection = row.string(14);
  review.sent_by = row.string(15);
  return review;
}

std::vector<SqlValue> decision_values(const std::optional<Decision>& decision) {
  const Decision given = decision.value_or(Decision());
  return {decision ? std::optional(given.verdict) : std::nullopt, given.note, given.by, given.at};
}

DeskCounts read_counts(const SqlRow& row) {
  return {row.integer(0), row.integer(1), row.integer(2), row.integer(3), row.integer(4)};
}

Token read_token(const SqlRow& row) {
  return {std::string(row.field(0)), std::string(row.field(1)), read_digest(row, 2), row.integer(3),
          row.string(4)};
}

}  // namespace

DeskCounts DeskTables::counts() {
  const std::optional<DeskCounts> found = if_any(all(read_counts, "SELECT * FROM desk"));
  if (!found) throw StoreError::damaged("no counters of the reviews");
  return *found;
}

void DeskTables::set_counts(const DeskCounts& counts) {
  run("UPDATE desk SET (last_review, open_reviews, screened, tidied, announced) = " +
          placeholders(1, 5),
      {counts.last_review, counts.open, counts.screened, counts.tidied, counts.announced});
}

std::vector<ReviewRecord> DeskTables::reviews_between(ReviewId first, ReviewId last) {
  return all(read_review, kSelectReviews + "id BETWEEN $1 AND $2 ORDER BY id", {first, last});
}

// The comparison of rows leaves PostgreSQL no index but that by state.
std::vector<ReviewRecord> DeskTables::reviews(const ReviewFilter& filter, ReviewId after,
                                              std::size_t limit) {
  static const std::string statement = fmt::format(
      "{}(state, id) > ($1, $2) AND state <= $1 AND ($3 IS NULL OR {} = $3) AND $4 IN (-1, batch) "
      "AND ($5 IS NULL OR {} = $5) ORDER BY state, id LIMIT $6",
      kSelectReviews, kOwnCollection, kEarlierCollection);
  return all(
      read_review, statement,
      {static_cast<std::int64_t>(filter.state), after, filter.collection, filter.batch.value_or(-1),
       filter.earlier_collection, static_cast<std::int64_t>(limit)});
}

std::vector<ReviewRecord> DeskTables::reviews_of(PuzzleId first, PuzzleId last) {
  return all(read_review, kSelectReviews + "puzzle BETWEEN $1 AND $2", {first, last});
}

std::vector<ReviewRecord> DeskTables::with_decisions(const std::string& collection) {
  return all(read_review,
             fmt::format("{}state > 0 AND verdict IS NOT NULL AND $1 IN ({}, {})", kSelectReviews,
                         kOwnCollection, kEarlierCollection),
             {collection});
}

ReviewId DeskTables::review_after(ReviewId id) {
  return number("SELECT id FROM reviews WHERE id > $1 ORDER BY id LIMIT 1", {id});
}

void DeskTables::add(std::span<const ReviewRecord> reviews) {
  Values values;
  for (const ReviewRecord& one : reviews) {
    values.insert(values.end(), {one.id, one.puzzle, one.earlier, one.batch, one.arrival, one.kind,
                                 std::bit_cast<std::int64_t>(one.strength.expected),
                                 std::int64_t{one.strength.reused_solution}, one.opened_at,
                                 static_cast<std::int64_t>(one.state)});
    std::ranges::move(decision_values(one.decision), std::back_inserter(values));
  }
  insert_rows("reviews", 14, values);
}

void DeskTables::set_decision(ReviewId id, const std::optional<Decision>& decision) {
  Values values = decision_values(decision);
  values.insert(values.end(), {std::int64_t{decision.has_value()}, id});
  run("UPDATE reviews SET (verdict, note, decided_by, decided_at, state) = ($1, $2, $3, $4, $5) "
      "WHERE id = $6",
      values);
}

void DeskTables::retire(ReviewId id) {
  run("UPDATE reviews SET state = 3 WHERE id = $1 AND state + 0 = 2", {id});
  run("DELETE FROM reviews WHERE id = $1 AND state + 0 = 3 AND NOT EXISTS (SELECT 1 FROM "
      "displaced)",
      {id});
}

std::int64_t DeskTables::last_event() {
  return number("SELECT seq FROM events ORDER BY seq DESC LIMIT 1");
}

// 0 stands for bulk work.
std::vector<PuzzleId> DeskTables::removals_since(std::int64_t event) {
  return all(read_id,
             "SELECT coalesce(puzzle, 0) FROM events e WHERE seq > $1 AND (kind IN ('delete', "
             "'take_back', 'delete_collection') OR kind = 'import' AND (SELECT removed FROM "
             "imports WHERE id = e.batch) > 0)",
             {event});
}

bool DeskTables::is_untidy() {
  constexpr std::int64_t kMostReadAgain = 1000;
  const std::int64_t tidied = counts().tidied;
  return last_event() - tidied > kMostReadAgain || !removals_since(tidied).empty();
}

void DeskTables::tidy() {
  DeskCounts desk = counts();
  const std::vector<PuzzleId> removed = removals_since(desk.tidied);
  const std::string lose =
      "UPDATE reviews SET state = 2 WHERE state + 0 < 2 AND NOT " + kHasBothRecords;
  if (std::ranges::count(removed, 0) > 0) {
    run(lose);
    run("UPDATE reviews SET state = CASE WHEN verdict IS NULL THEN 0 ELSE 1 END "
        "WHERE state > 1 AND " +
        kHasBothRecords);
    run("DELETE FROM reviews WHERE state = 3 AND NOT EXISTS (SELECT 1 FROM displaced)");
    // A review that returns takes the place of one that was opened while it was away.
    run("DELETE FROM reviews WHERE state = 0 AND EXISTS (SELECT 1 FROM reviews r WHERE "
        "r.puzzle = reviews.puzzle AND r.id < reviews.id AND r.state + 0 < 2 AND " +
        kEarlierCollection +
        " = (SELECT collection FROM visible_puzzles WHERE id = reviews.earlier))");
    desk.open = number("SELECT count(*) FROM reviews WHERE state = 0");
  } else {
    for (const char* side : {"puzzle", "earlier"}) {
      const std::string statement = fmt::format(
          "{} AND {} = $1 RETURNING CAST(CASE WHEN verdict IS NULL THEN 1 ELSE 0 END AS bigint)",
          lose, side);
      for (const PuzzleId id : removed)
        desk.open -= std::ranges::count(all(read_id, statement, {id}), 1);
    }
  }
  desk.tidied = last_event();
  set_counts(desk);
}

std::vector<BatchId> DeskTables::imports_to_screen() {
  return all(read_id, "SELECT id FROM imports WHERE to_screen > 0 ORDER BY id");
}

Screening DeskTables::screening(BatchId import) {
  const auto read = +[](const SqlRow& row) { return Screening{row.integer(0), row.integer(1)}; };
  return if_any(all(read, "SELECT to_screen, reviews FROM imports WHERE id = $1", {import}))
      .value_or(Screening());
}

void DeskTables::set_screening(BatchId import, const Screening& screening) {
  run("UPDATE imports SET to_screen = $1, reviews = $2 WHERE id = $3",
      {screening.next, screening.reviews, import});
}

std::int64_t DeskTables::arrival_of(BatchId import) {
  return number(
      "SELECT seq FROM events WHERE kind = 'import' AND batch = $1 ORDER BY seq DESC "
      "LIMIT 1",
      {import});
}

std::int64_t DeskTables::arrival_of_single(PuzzleId id) {
  return number(
      "SELECT seq FROM events WHERE kind = 'add' AND puzzle = $1 ORDER BY seq DESC "
      "LIMIT 1",
      {id});
}

std::vector<BatchId> DeskTables::imports_since(std::int64_t event) {
  return all(read_id, "SELECT batch FROM events WHERE kind = 'import' AND seq >= $1", {event});
}

PuzzleId DeskTables::first_single_since(std::int64_t event) {
  return number("SELECT puzzle FROM events WHERE seq >= $1 AND kind = 'add' ORDER BY seq LIMIT 1",
                {event});
}

std::vector<Token> DeskTables::tokens() {
  return all(read_token, "SELECT * FROM tokens ORDER BY name");
}

bool DeskTables::add(const Token& token) {
  if (number("SELECT count(hash) FROM tokens WHERE name = $1", {token.name}) > 0) return false;
  run("DELETE FROM tokens WHERE name = $1", {token.name});
  const Digest hash = token.hash.value_or(Digest());
  insert_rows("tokens", 5, {token.name, token.role, hash, token.created_at, token.created_by});
  return token.hash || revoke(token.name);
}

bool DeskTables::revoke(const std::string& name) {
  return number(
             "UPDATE tokens SET hash = NULL WHERE name = $1 AND hash IS NOT NULL "
             "RETURNING created_at",
             {name}) != 0;
}

void DeskTables::copy_from(DeskTables other) {
  constexpr ReviewId kAtOnce = 4096;
  const std::int64_t shift = last_event() - other.last_event();
  DeskCounts desk = other.counts();
  run("DELETE FROM reviews");
  for (ReviewId done = 0; done < desk.last_review; done += kAtOnce) {
    std::vector<ReviewRecord> some = other.reviews_between(done + 1, done + kAtOnce);
    for (ReviewRecord& one : some) one.arrival += shift;
    add(some);
  }
  desk.screened += shift;
  desk.tidied += shift;
  set_counts(desk);
  for (const Token& token : other.tokens()) add(token);
}

}  // namespace kopi
