#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include "store/records.h"
#include "store/store_error.h"

// The rows that both databases give alike: each list of columns, and what it is read into. `p` is
// the table of puzzles, or a view of it.
namespace kopi {

class SqlRow {
 public:
  virtual bool is_null(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;  // Also for a boolean.
  virtual Timestamp time(int column) const = 0;
  // Text or bytes. Like text(), it is valid until the next row.
  virtual std::string_view field(int column) const = 0;

  std::optional<std::string_view> text(int column) const {
    return is_null(column) ? std::nullopt : std::optional(field(column));
  }
  std::optional<std::string> string(int column) const {
    return std::optional<std::string>(text(column));
  }

  template <typename Array>
  Array bytes(int column) const {
    const std::string_view stored = field(column);
    Array array;
    if (stored.size() != array.size()) throw StoreError::damaged("a value of the wrong size");
    std::memcpy(array.data(), stored.data(), array.size());
    return array;
  }

 protected:
  ~SqlRow() = default;
};

template <typename Rows, typename Value>
std::vector<Value> read_all(Rows&& rows, Value (*read)(const SqlRow&)) {
  std::vector<Value> values;
  for (const SqlRow& row : rows) values.push_back(read(row));
  return values;
}

inline std::int64_t read_id(const SqlRow& row) {
  return row.integer(0);
}

inline constexpr std::string_view kPuzzleColumns =
    "p.id, batch, grid, canonical, hash, p.received_at, position, line, title, author, source, "
    "published, first_received_at, details, request, origin, history, collection";

inline std::optional<Digest> read_digest(const SqlRow& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional(row.bytes<Digest>(column));
}

inline Puzzle read_puzzle(const SqlRow& row) {
  return {.id = row.integer(0),
          .grid = GridBytes(row.field(2)).grid(),
          .canonical = GridBytes(row.field(3)).grid(),
          .hash = row.bytes<Digest>(4),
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
    "p.id, published, first_received_at, p.received_at, grid, canonical, collection, batch, "
    "coalesce(author, published, first_received_at, history) IS NULL";

inline Member read_member(Key key, const SqlRow& row) {
  const bool is_bare = row.integer(8) != 0;
  const std::optional<Date> published = is_bare ? std::nullopt : decode_date(row.text(1));
  return {key,
          row.integer(0),
          is_bare ? row.time(3) : first_recorded(published, row.text(2), row.time(3)),
          GridBytes(row.field(4)),
          GridBytes(row.field(5)),
          row.text(6).value_or(""),
          row.integer(7),
          published,
          is_bare};
}

inline constexpr std::string_view kBatchColumns =
    "id, collection, file, indexes, due_indexes, puzzles, classes, received_at, options, added";

inline Batch read_batch(const SqlRow& row) {
  const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  const auto set = [&](int column) { return IndexSet{static_cast<std::uint32_t>(count(column))}; };
  return {row.integer(0), row.string(1), read_digest(row, 2), set(3),        set(4),
          count(5),       count(6),      row.time(7),         row.string(8), count(9)};
}

inline constexpr std::string_view kMarkIndexed =
    "UPDATE batches SET indexes = indexes | $1, due_indexes = due_indexes & ~ $1 WHERE id = $2";

inline constexpr std::string_view kSelectEvents =
    "SELECT kind, actor, collection, puzzle, batch, former_name, at, seq, detail FROM events "
    "WHERE seq > $1 ORDER BY seq LIMIT $2";

inline Event read_event(const SqlRow& row) {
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
          row.integer(7),
          row.string(8)};
}

// Of `puzzles, classes, next id, last event`.
inline Totals read_totals(const SqlRow& row) {
  return {static_cast<std::uint64_t>(row.integer(0)), static_cast<std::uint64_t>(row.integer(1)),
          row.integer(2), row.integer(3)};
}

}  // namespace kopi
