#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/shared_rows.h"
#include "store/store.h"

// The tables `imports` and `displaced`, by which an import is listed and taken back. These run on a
// connection to either database, in the transaction of the change.
namespace kopi {

std::string encode_displaced(std::span<const Puzzle> puzzles);
std::vector<Puzzle> decode_displaced(const SqlRow& page);
ImportRecord read_import(const SqlRow& row);

inline constexpr std::string_view kSelectDisplaced =
    "SELECT records FROM displaced WHERE import_id = $1 AND page = $2";
inline constexpr std::string_view kSelectImports =
    "SELECT * FROM imports WHERE collection = $1 OR $1 IS NULL ORDER BY id";
// Without the ||, SQLite would put $1 for the column in substr() too, and pass over the index.
inline constexpr std::string_view kSelectLastChange =
    "SELECT seq FROM events WHERE substr(collection, 1, 128) = substr($1, 1, 128) "
    "AND collection || '' = $1 AND kind != 'seal' ORDER BY seq DESC LIMIT 1";
inline constexpr std::string_view kRenameImports =
    "UPDATE imports SET collection = $1 WHERE collection = $2";

template <typename Connection>
void insert_import(Connection& connection, const ImportRecord& import) {
  const Batch& batch = import.batch;
  connection.run(
      "INSERT INTO imports VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
      batch.id, batch.collection, batch.file, batch.options, batch.received_at, batch.indexes.bits,
      batch.classes, batch.added, import.name, import.updated, import.removed, import.to_screen,
      import.reviews);
}

template <typename Connection>
void insert_displaced(Connection& connection, BatchId import, std::int64_t page,
                      std::span<const Puzzle> puzzles) {
  connection.run("INSERT INTO displaced VALUES ($1, $2, $3)", import, page,
                 encode_displaced(puzzles));
}

// All those of a collection, or only one. False if there is none.
template <typename Connection>
bool forget_imports(Connection& connection, const std::string& collection,
                    std::optional<BatchId> only) {
  const std::string these = "FROM imports WHERE collection = $1 AND id = coalesce($2, id)";
  if (!connection.integer("SELECT 1 " + these, collection, only)) return false;
  connection.run("DELETE FROM displaced WHERE import_id IN (SELECT id " + these + ")", collection,
                 only);
  connection.run("DELETE " + these, collection, only);
  return true;
}

// Call it while the puzzles that the revision removes are still there.
template <typename Connection>
void log_import(Connection& connection, const ImportRecord& import, const Revision& revision,
                const Progress& progress) {
  if (revision.taken_back) {
    forget_imports(connection, import.batch.collection.value_or(""), revision.taken_back);
    return;
  }
  insert_import(connection, import);
  constexpr std::size_t kInAPage = 256;
  std::int64_t page = 0;
  for (std::span<const PuzzleId> rest = revision.removed; !rest.empty();) {
    const auto some = rest.first(std::min(kInAPage, rest.size()));
    rest = rest.subspan(some.size());
    std::vector<Puzzle> puzzles;
    const auto keep = [&](Puzzle& puzzle) {
      puzzles.push_back(puzzle);
      return false;
    };
    edit_puzzles(connection, some, keep, progress);
    std::ranges::sort(puzzles, {}, &Puzzle::id);
    if (!puzzles.empty()) insert_displaced(connection, import.batch.id, page++, puzzles);
    progress.report({"removing"});
  }
}

// Counts returning puzzles in their batch. False if that is gone.
template <typename Connection>
bool add_to_home(Connection& connection, const Revision::Home& home) {
  return connection
      .integer(
          "UPDATE batches SET puzzles = puzzles + $1, indexes = indexes & $2 WHERE id = $3 "
          "RETURNING id",
          home.ids.size(), home.batch.indexes.bits, home.batch.id)
      .has_value();
}

template <typename Connection>
void copy_imports(Connection& connection, StoreReader* from) {
  if (from == nullptr) return;
  connection.run("DELETE FROM displaced");
  connection.run("DELETE FROM imports");
  for (const ImportRecord& import : from->imports(std::nullopt)) {
    insert_import(connection, import);
    for (std::int64_t page = 0; import.removed > 0; ++page) {
      const std::vector<Puzzle> puzzles = from->displaced(import.batch.id, page);
      if (puzzles.empty()) break;
      insert_displaced(connection, import.batch.id, page, puzzles);
    }
  }
}

}  // namespace kopi
