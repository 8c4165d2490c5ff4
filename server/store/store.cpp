#include "store/store.h"

#include <fmt/format.h>

#include <algorithm>

#include "store/postgres/postgres_store.h"
#include "store/postgres/url.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi {

std::vector<Batch> StoreReader::batches(const BatchFilter& filter) {
  std::vector<Batch> found = unsorted_batches(filter);
  std::ranges::sort(found, {}, &Batch::id);
  return found;
}

std::pair<ImportRecord, Event> BulkWrite::settle(const Batch& batch, const Actor& by) {
  id_ = batch.id;
  return {{batch, file_name_, revision_.edited.size(), revision_.removed.size(), screens_ ? 1 : 0},
          {revision_.taken_back ? Event::kTakeBack : Event::kImport,
           by,
           batch.collection,
           {},
           revision_.taken_back.value_or(id_)}};
}

void BulkWrite::visit_carried(const std::function<void(const Event&)>& visit) const {
  for (std::int64_t after = 0; journal_ != nullptr;) {
    const std::vector<Event> events = journal_->events(after, 4096);
    if (events.empty()) return;
    std::ranges::for_each(events, visit);
    after = events.back().seq;
  }
}

std::unique_ptr<Store> open_store(const FindEntries& find_entries, const StoreOptions& options) {
  try {
    if (postgres::is_url(options.database))
      return std::make_unique<postgres::PostgresStore>(find_entries, options);
    // Taken for a file's name, a mistyped URL would put its password in messages, or on the disk.
    if (postgres::resembles_url(options.database))
      throw StoreError::refused("a database is a file, or a URL that starts with postgresql://");
    return std::make_unique<sqlite::SqliteStore>(find_entries, options);
  } catch (const StoreError& error) {
    throw StoreError(error.kind(),
                     fmt::format("{}: {}", display_name(options.database), error.what()));
  }
}

std::string display_name(const std::string& database) {
  return postgres::resembles_url(database) ? postgres::without_secrets(database) : database;
}

}  // namespace kopi
