#include "support/postgres.h"

#include <fmt/format.h>

#include <cstdlib>
#include <random>
#include <stdexcept>
#include <utility>

#include "support/process.h"

namespace kopi::test {

std::optional<std::string> postgres_server() {
  const char* url = std::getenv("KOPI_TEST_POSTGRES");
  if (url == nullptr || *url == '\0') return std::nullopt;
  return url;
}

std::string psql(const std::string& url, const std::string& sql) {
  Finished finished = run({{"psql", "-XqAt", "-v", "ON_ERROR_STOP=1", url}, sql});
  if (finished.status != 0) throw std::runtime_error("psql failed: " + finished.err);
  if (finished.out.ends_with('\n')) finished.out.pop_back();
  return finished.out;
}

PostgresDatabase::PostgresDatabase(std::string server, const std::string& options)
    : server_(std::move(server)) {
  std::random_device random;
  name_ = fmt::format("kopi_test_{:08x}{:08x}", random(), random());
  psql(server_, fmt::format("CREATE DATABASE {} {}", name_, options));
}

PostgresDatabase::~PostgresDatabase() {
  try {
    psql(server_, fmt::format("DROP DATABASE {} WITH (FORCE)", name_));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{} was left behind: {}\n", name_, error.what());
  }
}

}  // namespace kopi::test
