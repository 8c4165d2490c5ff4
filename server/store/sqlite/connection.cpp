#include "store/sqlite/connection.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cerrno>
#include <cstring>
#include <new>
#include <thread>

#include "store/connection_pool.h"

namespace kopi::sqlite {
namespace {

// SQLite's own handler backs off to 100 ms, and would miss the short gaps that bulk work leaves.
int retry_soon(void* /*context*/, int attempts) {
  constexpr std::chrono::milliseconds kPause{1};
  std::this_thread::sleep_for(kPause);
  return attempts < kStorePatience / kPause ? 1 : 0;
}

// In place of SQLite's automatic checkpoint. Up to 3.51.2, a checkpoint that overlaps a write which
// starts the log again can lose later commits ("The WAL-Reset Bug" in SQLite's WAL documentation).
// So a second connection holds the write lock meanwhile, against every process. SQLite's FULL mode
// is no cure: it goes on without that lock if it is taken.
int checkpoint_without_writers(void* /*context*/, sqlite3* handle, const char* name, int pages) {
  constexpr int kPagesBeforeCheckpoint = 1000;  // SQLite's default.
  if (pages < kPagesBeforeCheckpoint) return SQLITE_OK;
  sqlite3* guard = nullptr;
  // If another writer has the lock, its commit comes here next.
  if (sqlite3_open_v2(sqlite3_db_filename(handle, name), &guard, SQLITE_OPEN_READWRITE, nullptr) ==
          SQLITE_OK &&
      sqlite3_exec(guard, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr) == SQLITE_OK) {
    sqlite3_wal_checkpoint(handle, name);
  }
  sqlite3_close(guard);
  return SQLITE_OK;
}

bool means_no_room(int error) {
  return error == ENOSPC || error == EDQUOT || error == EFBIG;
}

}  // namespace

Query::Query(Connection& connection, sqlite3_stmt* statement)
    : connection_(&connection), statement_(statement, sqlite3_reset) {}

void Query::bind_integer(std::int64_t value) {
  connection_->check(sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

// NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast.
void Query::bind_text(std::string_view value) {
  connection_->check(sqlite3_bind_text64(statement_.get(), ++bound_,
                                         value.empty() ? "" : value.data(), value.size(),
                                         SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind_bytes(std::span<const std::uint8_t> value) {
  connection_->check(sqlite3_bind_blob64(statement_.get(), ++bound_, value.data(), value.size(),
                                         SQLITE_TRANSIENT));
}
// NOLINTEND(performance-no-int-to-ptr)

void Query::bind_null() {
  connection_->check(sqlite3_bind_null(statement_.get(), ++bound_));
}

bool Query::step() {
  errno = 0;
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) connection_->check(code);
  return code == SQLITE_ROW;
}

bool Query::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Query::field(int column) const {
  const std::span<const std::uint8_t> bytes = blob(column);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::span<const std::uint8_t> Query::blob(int column) const {
  const auto* data =
      static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Connection::Connection(const std::string& path) : handle_(nullptr, sqlite3_close) {
  // Counting memory takes a global lock around every allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* handle = nullptr;
  const int code =
      sqlite3_open_v2(path.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  check(code);
  sqlite3_busy_handler(handle, retry_soon, nullptr);
  sqlite3_wal_hook(handle, checkpoint_without_writers, nullptr);
}

Connection::Connection(const std::string& path, const Settings& settings) : Connection(path) {
  find_entries_ = settings.find_entries;
  // The size limit gives back the room that bulk work took for the log.
  run_script(fmt::format(
      "PRAGMA synchronous = {}; PRAGMA cache_size = -{}; PRAGMA journal_size_limit = 67108864;"
      "PRAGMA secure_delete = ON",
      settings.durable ? "FULL" : "OFF", settings.cache_megabytes * 1024));
}

void Connection::run_script(const std::string& sql) {
  errno = 0;
  check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Connection::last_inserted_id() const {
  return sqlite3_last_insert_rowid(handle());
}

std::int64_t Connection::changes() const {
  return sqlite3_changes64(handle());
}

void Connection::roll_back() noexcept {
  if (reusable()) return;
  try {
    run("ROLLBACK");
  } catch (const std::exception&) {
    // The connection stays in its transaction, so reusable() has it closed.
  }
}

bool Connection::reusable() const {
  return sqlite3_get_autocommit(handle()) != 0;
}

void Connection::require_in_place() {
  int moved = 0;
  sqlite3_file_control(handle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  if (moved != 0) {
    throw StoreError(StoreError::Kind::kUnavailable,
                     "the database file was moved, replaced or deleted while in use");
  }
}

void Connection::check(int code) const {
  if (code == SQLITE_OK) return;
  using Kind = StoreError::Kind;
  const bool no_room = means_no_room(errno) || means_no_room(sqlite3_system_errno(handle()));
  const int primary = code & 0xff;
  if (primary == SQLITE_FULL ||
      (no_room && (primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN))) {
    throw StoreError(Kind::kFull, "the disk that holds the database is full");
  }
  switch (primary) {
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:
      throw StoreError(Kind::kUnavailable, "the database is locked by another writer");
    case SQLITE_CORRUPT:
      throw StoreError(Kind::kDamaged, "the database is damaged; restore it from a backup");
    case SQLITE_NOTADB:
      throw StoreError(Kind::kDamaged, "the file is not a kopi database, or its header is damaged");
    case SQLITE_READONLY:
      throw StoreError(Kind::kRefused, "the database or its directory is read-only");
    case SQLITE_CANTOPEN:
      throw StoreError(Kind::kRefused, fmt::format("the database cannot be opened: {}",
                                                   std::strerror(sqlite3_system_errno(handle()))));
    default:
      throw StoreError(Kind::kFailed,
                       fmt::format("the database failed: {}", sqlite3_errmsg(handle())));
  }
}

std::string Connection::values_statement(std::string_view head, int columns, std::size_t rows) {
  std::string row = "(?";
  for (int i = 1; i < columns; ++i) row += ",?";
  std::string sql = fmt::format("{} VALUES {})", head, row);
  for (std::size_t i = 1; i < rows; ++i) sql.append(",").append(row).append(")");
  return sql;
}

void Connection::run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                            const Visit& visit) {
  Query rows = query(statement);
  for (const SqlValue& value : values) std::visit([&](const auto& one) { rows.bind(one); }, value);
  for (const Query& row : rows) visit(row);
}

sqlite3_stmt* Connection::prepared(std::string_view sql) {
  const auto known = statements_.find(sql);
  if (known != statements_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v3(handle(), sql.data(), static_cast<int>(sql.size()),
                           SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
  statements_.emplace(sql, Statement(statement, sqlite3_finalize));
  return statement;
}

Transaction::Transaction(Connection& connection, Mode mode) : connection_(connection) {
  if (mode == Mode::kWrite) connection.require_in_place();
  connection.run(mode == Mode::kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
}

}  // namespace kopi::sqlite
