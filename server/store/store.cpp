#include "store/store.h"

#include "store/sqlite/sqlite_store.h"

namespace kopi {

std::unique_ptr<Store> open_store(const StoreOptions& options) {
  return sqlite::open_store(options);
}

std::string display_name(const std::string& database) {
  return database;
}

}  // namespace kopi
