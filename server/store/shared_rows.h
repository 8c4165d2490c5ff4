#pragma once

#include <optional>
#include <string_view>

#include "store/records.h"

// The rows that both databases give alike: each list of columns, and what it is read into. `p` is
// the table of puzzles, or a view of it.
namespace kopi {

inline constexpr std::string_view kPuzzleColumns =
    "p.id, batch, grid, canonical, hash, p.received_at, position, line, title, author, source, "
    "published, first_received_at, details, request, origin, history, collection";

template <typename Row>
std::optional<Digest> read_digest(const Row& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional(row.template bytes<Digest>(column));
}

template <typename Row>
Puzzle read_puzzle(const Row& row) {
  return {.id = row.integer(0),
          .grid = unpack_stored(row.template bytes<PackedGrid>(2)),
          .canonical = unpack_stored(row.template bytes<PackedGrid>(3)),
          .hash = row.template bytes<Digest>(4),
          .received_at = row.time(5),
          .about = description_of({row.string(8), row.string(9), row.string(10), row.string(11),
                                   row.string(12), row.string(13)}),
          .collection = row.string(17),
          .position = static_cast<std::uint64_t>(row.integer(6)),
          .line = static_cast<std::uint64_t>(row.integer(7)),
          .request = read_digest(row, 14),
          .batch = row.integer(1),
          .origin = decode_origin(row.text(15)),
          .history = decode_history(row.text(16))};
}

inline constexpr std::string_view kMemberColumns =
    "p.id, published, first_received_at, p.received_at, grid, canonical, collection, batch";

template <typename Row>
Member read_member(Key key, const Row& row) {
  const std::optional<Date> published = decode_date(row.text(1));
  return {key,
          row.integer(0),
          first_recorded(published, row.text(2), row.time(3)),
          row.template bytes<PackedGrid>(4),
          row.template bytes<PackedGrid>(5),
          row.text(6).value_or(""),
          row.integer(7),
          published};
}

inline constexpr std::string_view kBatchColumns =
    "id, collection, file, indexes, due_indexes, puzzles, classes, received_at, options, added";

template <typename Row>
Batch read_batch(const Row& row) {
  const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  const auto set = [&](int column) { return IndexSet{static_cast<std::uint32_t>(count(column))}; };
  return {row.integer(0), row.string(1), read_digest(row, 2), set(3),        set(4),
          count(5),       count(6),      row.time(7),         row.string(8), count(9)};
}

inline constexpr std::string_view kSelectEvents =
    "SELECT kind, actor, collection, puzzle, batch, former_name, at, seq FROM events "
    "WHERE seq > $1 ORDER BY seq LIMIT $2";

template <typename Row>
Event read_event(const Row& row) {
  const auto id = [&](int column) {
    return row.is_null(column) ? std::nullopt : std::optional(row.integer(column));
  };
  return {row.string(0).value_or(""),
          row.string(1),
          row.string(2),
          id(3),
          id(4),
          row.string(5),
          row.time(6),
          row.integer(7)};
}

}  // namespace kopi
