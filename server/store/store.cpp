#include "store/store.h"

#include <fmt/format.h>

#include "core/support/sorted.h"
#include "store/postgres/postgres_store.h"
#include "store/postgres/url.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi {

std::vector<Batch> StoreReader::batches(const BatchFilter& filter) {
  std::vector<Batch> found = unsorted_batches(filter);
  std::ranges::sort(found, {}, &Batch::id);
  return found;
}

std::optional<std::vector<PuzzleId>> StoreReader::written_between(std::int64_t after,
                                                                  std::int64_t last) {
  if (last - after > kRecentWrites) return std::nullopt;
  std::vector<PuzzleId> ids = recent_writes(after, last);
  if (std::ssize(ids) != last - after) return std::nullopt;
  sort_distinct(ids);
  return ids;
}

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
