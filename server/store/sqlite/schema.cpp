#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "store/sqlite/edit.h"
#include "store/sqlite/sqlite_store.h"
#include "store/upgrade.h"

namespace kopi::embedded {
std::span<const EmbeddedFile> sqlite_migrations();
}

namespace kopi::sqlite {
namespace {

constexpr std::int64_t kApplicationId = 0x6b6f7069;  // "kopi"

void require_file(const std::string& path, bool create) {
  if (std::filesystem::is_directory(path))
    throw StoreError::refused("this is a directory, not a database");
  if (std::filesystem::exists(path)) return;
  if (!create) throw StoreError(StoreError::Kind::kMissing, "there is no such database");
  // Unpublished puzzles are not for every user of the machine to read.
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0640);
  if (descriptor < 0)
    throw StoreError::refused(
        fmt::format("the database cannot be created: {}", std::strerror(errno)));
  close(descriptor);
}

// How many migrations the database has had. Only reads.
std::size_t applied_migrations(Connection& connection) {
  Query header = connection.query(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
      "FROM pragma_application_id, pragma_user_version");
  header.step();
  const std::int64_t version = header.integer(1);
  if (header.integer(0) == 0 && version == 0 && header.integer(2) == 0) return 0;
  return checked_version(header.integer(0) == kApplicationId ? version : 0,
                         embedded::sqlite_migrations().size());
}

void migrate(Connection& connection) {
  Transaction transaction(connection, Transaction::Mode::kWrite);
  const auto migrations = embedded::sqlite_migrations();
  apply_migrations(connection, migrations, applied_migrations(connection));
  connection.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    kApplicationId, migrations.size()));
  transaction.commit();
}

}  // namespace

std::string SqliteStore::prepare_database(const std::string& path, bool create) {
  require_file(path, create);
  std::string resolved = std::filesystem::canonical(path);
  // Closing would fold a log that another program left into a database that is to stay untouched.
  const bool has_log = std::filesystem::exists(resolved + "-wal");
  Connection connection(resolved);
  sqlite3_db_config(connection.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log ? 1 : 0,
                    nullptr);
  if (sqlite3_db_readonly(connection.handle(), "main") == 1) connection.check(SQLITE_READONLY);
  const std::size_t applied = applied_migrations(connection);
  if (applied == 0 && !create)
    throw StoreError::refused("this is an empty file, not a kopi database");

  LockFile locks(resolved);
  locks.take(LockFile::Lock::kSchema);
  connection.run_script(
      "PRAGMA page_size = 8192; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
  {
    Query mode = connection.query("PRAGMA journal_mode = WAL");
    if (!mode.step() || mode.text(0) != "wal")
      throw StoreError::refused("the file system does not support SQLite's write-ahead log");
    mode.step();
  }
  if (applied < embedded::sqlite_migrations().size()) migrate(connection);
  return resolved;
}

}  // namespace kopi::sqlite
