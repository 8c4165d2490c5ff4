#include "store/postgres/schema.h"

#include <fmt/format.h>

#include <vector>

#include "core/support/embedded_file.h"
#include "store/postgres/edit.h"
#include "store/postgres/locks.h"
#include "store/upgrade.h"

namespace kopi::embedded {
std::span<const EmbeddedFile> postgres_migrations();
}

namespace kopi::postgres {
namespace {

// Someone who names a schema for kopi shares the database on purpose. Otherwise all of it counts.
constexpr std::string_view kSurvey = R"(
  SELECT current_setting('server_encoding') = 'UTF8',
    current_setting('transaction_read_only') = 'on',
    count(*) FILTER (WHERE relname = 'kopi_schema' AND nspname = current_schema()), count(*)
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE nspname NOT LIKE 'pg\_%' AND nspname <> 'information_schema'
    AND current_schema() IN (nspname, 'public') AND relkind IN ('r', 'p', 'v', 'm', 'f')
    AND NOT EXISTS (
      SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'))";

[[noreturn]] void leave_untouched(std::string_view reason) {
  throw StoreError(StoreError::Kind::kRefused, fmt::format("{}; it was left untouched", reason));
}

// How many migrations the database has had. Only reads.
std::size_t schema_version(Connection& connection) {
  const Result survey = connection.run(kSurvey);
  const Row facts = survey.only();
  if (facts.integer(0) == 0) leave_untouched("the database's encoding is not UTF8");
  if (facts.integer(1) != 0) leave_untouched("the database is read-only");
  if (facts.integer(3) == 0) return 0;
  if (facts.integer(2) == 0) leave_untouched("this is not a kopi database");
  const std::int64_t version = connection.run("SELECT version FROM kopi_schema").only().integer(0);
  const std::int64_t known = std::ssize(embedded::postgres_migrations());
  if (version < 1) leave_untouched("this is not a kopi database");
  if (version > known) {
    leave_untouched(fmt::format(
        "the database is from a newer version of kopi (schema {}, and this one knows {})", version,
        known));
  }
  return version;
}

void upgrade_records(Connection& connection, std::size_t schema) {
  std::vector<PuzzleId> ids;
  for (const Row& row : connection.run(kSelectRecordsToUpgrade)) ids.push_back(row.integer(0));
  edit_puzzles(connection, ids, [=](Puzzle& puzzle) { return upgrade_record(puzzle, schema); });
}

}  // namespace

void prepare_database(Connection& connection, bool create) {
  const std::span<const EmbeddedFile> migrations = embedded::postgres_migrations();
  const std::size_t found = schema_version(connection);
  if (found == migrations.size()) return;
  if (found == 0 && !create) leave_untouched("this is an empty database, not a kopi database");

  connection.run_script(fmt::format("BEGIN; {}", kLimitIdling));
  connection.run(kLockUntilCommit, Values(kLockSpace, kSchemaLock));
  const std::size_t applied = schema_version(connection);
  for (const EmbeddedFile& migration : migrations.subspan(applied)) {
    connection.run_script(std::string(migration.content));
  }
  if (applied < kCurrentRecordsSchema) upgrade_records(connection, applied);
  connection.run("UPDATE kopi_schema SET version = $1", Values(migrations.size()));
  connection.run_script("COMMIT");
}

}  // namespace kopi::postgres
