#include <fmt/format.h>

#include "store/postgres/edit.h"
#include "store/postgres/locks.h"
#include "store/postgres/postgres_store.h"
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

// How many migrations the database has had. Only reads.
std::size_t schema_version(Connection& connection) {
  const Result survey = connection.run(kSurvey);
  const Row facts = survey.only();
  if (facts.integer(0) == 0) leave_untouched("the database's encoding is not UTF8");
  if (facts.integer(1) != 0) leave_untouched("the database is read-only");
  if (facts.integer(3) == 0) return 0;
  if (facts.integer(2) == 0) leave_untouched("this is not a kopi database");
  const std::int64_t version = connection.run("SELECT version FROM kopi_schema").only().integer(0);
  return checked_version(version, embedded::postgres_migrations().size());
}

}  // namespace

void PostgresStore::prepare_database(Connection& connection, bool create) {
  const std::span<const EmbeddedFile> migrations = embedded::postgres_migrations();
  const std::size_t found = schema_version(connection);
  if (found == migrations.size()) return;
  if (found == 0 && !create) leave_untouched("this is an empty database, not a kopi database");

  connection.run_script(fmt::format("BEGIN; {}", kLimitIdling));
  connection.run(kLockUntilCommit, kLockSpace, kSchemaLock);
  apply_migrations(connection, migrations, schema_version(connection));
  connection.run("UPDATE kopi_schema SET version = $1", migrations.size());
  connection.run_script("COMMIT");
}

}  // namespace kopi::postgres
