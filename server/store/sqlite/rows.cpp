#include "store/sqlite/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace kopi::sqlite {
namespace {

constexpr std::string_view kRequiredColumns =
    "id, batch, grid, canonical, hash, received_at, position, line";
constexpr std::string_view kOptionalColumns =
    "title, author, source, published, first_received_at, details, request, origin, history";

// place(puzzle) gives a puzzle's id and batch.
template <typename Place>
void insert_placed(Connection& connection, std::span<const Puzzle> puzzles, Place place) {
  const auto bind_required = [&](Query& query, const Puzzle& puzzle) {
    const auto [id, batch] = place(puzzle);
    query.bind(id, batch, GridBytes(puzzle.grid).bytes(), GridBytes(puzzle.canonical).bytes(),
               puzzle.hash, puzzle.received_at, puzzle.position, puzzle.line);
  };
  const auto bind_all = [&](Query& query, const Puzzle& puzzle) {
    bind_required(query, puzzle);
    query.bind(texts_of(puzzle.about), puzzle.request, encode_origin(puzzle.origin),
               encode_history(puzzle.history));
  };
  // OR FAIL needs no journal for each statement; any failure ends the whole transaction anyway.
  constexpr std::string_view kInsert = "INSERT OR FAIL INTO puzzles";
  const Description nothing;
  const auto is_bare = [&](const Puzzle& one) {
    return one.about == nothing && !one.request && one.origin.empty() && one.history.empty();
  };
  if (std::all_of(puzzles.begin(), puzzles.end(), is_bare)) {
    connection.insert_all(fmt::format("{} ({})", kInsert, kRequiredColumns), 8, puzzles,
                          bind_required);
  } else {
    connection.insert_all(fmt::format("{} ({}, {})", kInsert, kRequiredColumns, kOptionalColumns),
                          17, puzzles, bind_all);
    for (const Puzzle& one : puzzles) insert_words(connection, place(one).first, one.about);
  }
}

}  // namespace

std::string select_puzzles(std::string_view tables, std::string_view rest) {
  return fmt::format("SELECT {} FROM {} {} {}", kPuzzleColumns, tables, kIfVisible, rest);
}

std::optional<Puzzle> find_puzzle(Connection& connection, PuzzleId id) {
  static const std::string sql = select_puzzles("puzzles p", "WHERE p.id = ?");
  Query row = connection.query(sql, id);
  if (!row.step()) return std::nullopt;
  return read_puzzle(row);
}

void insert_puzzles(Connection& connection, std::span<const Puzzle> puzzles) {
  insert_placed(connection, puzzles,
                [](const Puzzle& puzzle) { return std::pair(puzzle.id, puzzle.batch); });
}

void insert_puzzles(Connection& connection, std::span<const Puzzle> puzzles, BatchId batch,
                    std::span<const PuzzleId> ids) {
  insert_placed(connection, puzzles, [&](const Puzzle& puzzle) {
    return std::pair(ids[&puzzle - puzzles.data()], batch);
  });
}

void insert_words(Connection& connection, PuzzleId id, const Description& about) {
  if (const std::optional<std::string> words = stored_words(about))
    connection.run("INSERT INTO puzzle_words (rowid, words) VALUES (?, ?)", id, words);
}

BatchId insert_batch(Connection& connection, const Batch& batch, BatchState state) {
  connection.run(
      "INSERT INTO batches (id, collection, file, state, indexes, due_indexes, puzzles, classes, "
      "received_at, options, added) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      batch.id, batch.collection, batch.file, state, batch.indexes.bits, batch.due_indexes.bits,
      batch.puzzles, batch.classes, batch.received_at, batch.options, batch.added);
  return connection.last_inserted_id();
}

void append_event(Connection& connection, const Event& event) {
  connection.run(
      "INSERT INTO events (at, actor, kind, collection, puzzle, batch, former_name, detail) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      event.at.value_or(now()), event.by, event.kind, event.collection, event.puzzle, event.batch,
      event.former_name, event.detail);
}

PuzzleId take_ids(Connection& connection, std::size_t count) {
  const std::optional<PuzzleId> first = connection.integer("SELECT next_id FROM totals");
  if (!first) throw StoreError(StoreError::Kind::kDamaged, "the database has lost its totals");
  connection.run("UPDATE totals SET next_id = next_id + ?", count);
  return *first;
}

}  // namespace kopi::sqlite
