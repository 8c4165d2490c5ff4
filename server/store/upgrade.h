#pragma once

#include <cstddef>
#include <string_view>

#include "core/support/embedded_file.h"
#include "store/shared_rows.h"

// The steps of a migration that are the same on both databases.
namespace kopi {

[[noreturn]] void leave_untouched(std::string_view reason);
// `version`, unless it shows a database that is not kopi's, or is from a newer version.
std::size_t checked_version(std::int64_t version, std::size_t known);

// For a record written under this many migrations. True if it must be written again.
bool upgrade_record(Puzzle& puzzle, std::size_t schema);

// Runs the migrations after the first `applied`, in the caller's transaction. Then it does what
// they leave to kopi, since SQL cannot split words or read dates.
template <typename Connection>
void apply_migrations(Connection& connection, std::span<const EmbeddedFile> migrations,
                      std::size_t applied) {
  constexpr std::size_t kCurrentRecordsSchema = 9;
  for (const EmbeddedFile& migration : migrations.subspan(applied))
    connection.run_script(std::string(migration.content));
  if (applied >= kCurrentRecordsSchema) return;
  const std::vector<PuzzleId> ids = connection.integers(
      "SELECT id FROM puzzles WHERE coalesce(title, author, source, details, history) IS NOT NULL "
      "ORDER BY id");
  edit_puzzles(connection, ids, [=](Puzzle& puzzle) { return upgrade_record(puzzle, applied); });
}

}  // namespace kopi
