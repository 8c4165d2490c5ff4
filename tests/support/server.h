#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/client.h"
#include "support/postgres.h"
#include "support/process.h"

namespace kopi::test {

// An empty database for one test: in PostgreSQL under scripts/with-postgres, else an SQLite file.
class TestDatabase {
 public:
  TestDatabase();

  const std::string& location() const { return location_; }
  bool is_file() const { return !postgres_; }

 private:
  TempDirectory directory_;
  std::optional<PostgresDatabase> postgres_;
  std::string location_;
};

struct ServerSetup {
  std::vector<std::string> arguments;    // After `serve --db DATABASE`.
  std::vector<std::string> environment;  // NAME=value
  std::vector<std::string> launcher;     // A command that execs the rest, such as prlimit.
};

Command serve_command(const std::string& database, const ServerSetup& setup);

// A real `kopi serve` on a free loopback port. It is killed if it outlives this object.
class Server {
 public:
  // Returns once it takes requests; throws, with its message, if it ends first.
  explicit Server(const std::string& database, const ServerSetup& setup = {});

  std::uint16_t port() const { return port_; }
  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }
  Client client(std::string token = {}) const { return Client(url(), std::move(token)); }

  Process& process() { return process_; }
  // A figure in kB of /proc/PID/status, such as "VmRSS" or "VmHWM", in bytes.
  std::uint64_t memory(const std::string& figure) const;

  Finished stop();  // With SIGTERM.
  Finished kill();

 private:
  Process process_;
  std::uint16_t port_ = 0;
};

// Polls until `condition` holds; false if it has not after a minute.
bool eventually(const std::function<bool()>& condition);

// The size of a long test: the variable's value if it is set.
int size_from_environment(const char* variable, int otherwise);

}  // namespace kopi::test
