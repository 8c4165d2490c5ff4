#include "store/store.h"

#include <fmt/format.h>

#include "store/postgres/postgres_store.h"
#include "store/postgres/url.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi {

std::unique_ptr<Store> open_store(const StoreOptions& options) {
  // Taken for a file's name, a mistyped URL would put its password in messages, or on the disk.
  if (!postgres::resembles_url(options.database)) return sqlite::open_store(options);
  try {
    if (!postgres::is_url(options.database)) {
      throw StoreError(StoreError::Kind::kRefused,
                       "a database is a file, or a URL that starts with postgresql://");
    }
    return postgres::open_store(options);
  } catch (const StoreError& error) {
    throw StoreError(error.kind(),
                     fmt::format("{}: {}", display_name(options.database), error.what()));
  }
}

std::string display_name(const std::string& database) {
  return postgres::resembles_url(database) ? postgres::without_secrets(database) : database;
}

}  // namespace kopi
