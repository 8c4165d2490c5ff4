#include "store/sqlite/rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace kopi::sqlite {
namespace {

constexpr std::string_view kRequiredColumns =
    "id, batch, grid, canonical, hash, received_at, position, line";
constexpr std::string_view kOptionalColumns =
    "published, title, author, source, details, request, origin";

// `bind_place` binds a puzzle's id and batch.
template <typename BindPlace>
void insert_placed(Connection& connection, std::span<const Puzzle> puzzles, BindPlace bind_place) {
  const auto bind_required = [&](Query& query, const Puzzle& puzzle) {
    bind_place(query, puzzle);
    query.bind(pack(puzzle.grid), pack(puzzle.canonical), puzzle.hash, puzzle.received_at,
               puzzle.position, puzzle.line);
  };
  const auto bind_all = [&](Query& query, const Puzzle& puzzle) {
    const Description& about = puzzle.about;
    bind_required(query, puzzle);
    query.bind(about.published, about.title, about.author, about.source,
               about.details.empty() ? std::nullopt : std::optional(encode_details(about.details)),
               puzzle.request, encode_origin(puzzle.origin));
  };
  // OR FAIL needs no journal for each statement; any failure ends the whole transaction anyway.
  constexpr std::string_view kInsert = "INSERT OR FAIL INTO puzzles";
  const Description nothing;
  const auto is_bare = [&](const Puzzle& one) {
    return one.about == nothing && !one.request && one.origin.empty();
  };
  if (std::all_of(puzzles.begin(), puzzles.end(), is_bare)) {
    connection.insert_all(fmt::format("{} ({})", kInsert, kRequiredColumns), 8, puzzles,
                          bind_required);
  } else {
    connection.insert_all(fmt::format("{} ({}, {})", kInsert, kRequiredColumns, kOptionalColumns),
                          15, puzzles, bind_all);
  }
}

}  // namespace

std::string select_puzzles(std::string_view tables, std::string_view rest) {
  return fmt::format(
      "SELECT p.id, batch, grid, canonical, hash, p.received_at, position, line, {}, collection "
      "FROM {} {} {}",
      kOptionalColumns, tables, kIfVisible, rest);
}

Puzzle read_puzzle(const Query& row) {
  Puzzle puzzle;
  puzzle.id = row.integer(0);
  puzzle.batch = row.integer(1);
  puzzle.grid = unpack_stored(row.bytes<PackedGrid>(2));
  puzzle.canonical = unpack_stored(row.bytes<PackedGrid>(3));
  puzzle.hash = row.bytes<Digest>(4);
  puzzle.received_at = row.integer(5);
  puzzle.position = row.integer(6);
  puzzle.line = row.integer(7);
  puzzle.about.published = row.string(8);
  puzzle.about.title = row.string(9);
  puzzle.about.author = row.string(10);
  puzzle.about.source = row.string(11);
  if (const auto details = row.text(12)) puzzle.about.details = decode_details(*details);
  if (!row.is_null(13)) puzzle.request = row.bytes<Digest>(13);
  puzzle.origin = decode_origin(row.text(14));
  puzzle.collection = row.string(15);
  return puzzle;
}

void insert_puzzles(Connection& connection, std::span<const Puzzle> puzzles) {
  insert_placed(connection, puzzles,
                [](Query& query, const Puzzle& puzzle) { query.bind(puzzle.id, puzzle.batch); });
}

void insert_puzzles(Connection& connection, std::span<const Puzzle> puzzles, BatchId batch,
                    PuzzleId first_id) {
  insert_placed(connection, puzzles,
                [&](Query& query, const Puzzle& /*puzzle*/) { query.bind(first_id++, batch); });
}

BatchId insert_batch(Connection& connection, const Batch& batch, BatchState state) {
  connection.run(
      "INSERT INTO batches (id, collection, file, state, indexes, due_indexes, puzzles, classes, "
      "received_at) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)",
      batch.id, batch.collection, batch.file, state, batch.indexes.bits, batch.due_indexes.bits,
      batch.puzzles, batch.classes, batch.received_at);
  return connection.last_inserted_id();
}

PuzzleId take_ids(Connection& connection, std::size_t count) {
  const std::optional<PuzzleId> first = connection.integer("SELECT next_id FROM totals");
  if (!first) throw StoreError(StoreError::Kind::kDamaged, "the database has lost its totals");
  connection.run("UPDATE totals SET next_id = next_id + ?", count);
  return *first;
}

}  // namespace kopi::sqlite
