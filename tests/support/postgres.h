#pragma once

#include <optional>
#include <string>

namespace kopi::test {

// KOPI_TEST_POSTGRES, as scripts/with-postgres sets it: the URL, without parameters, of a user who
// may create databases.
std::optional<std::string> postgres_server();

// What psql prints for `sql`: a row a line, without the last line's end. Throws if it fails.
std::string psql(const std::string& url, const std::string& sql);

// A new database on that server, dropped when this goes.
class PostgresDatabase {
 public:
  // `options` are those of CREATE DATABASE.
  explicit PostgresDatabase(std::string server, const std::string& options = "");
  ~PostgresDatabase();
  PostgresDatabase(const PostgresDatabase&) = delete;
  PostgresDatabase& operator=(const PostgresDatabase&) = delete;

  std::string url() const { return server_.substr(0, server_.rfind('/') + 1) + name_; }

 private:
  std::string server_;
  std::string name_;
};

}  // namespace kopi::test
