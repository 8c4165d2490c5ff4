#pragma once

#include <memory>

#include "store/store.h"

namespace kopi::postgres {

// `options.database` is a URL that libpq understands. Commits are durable whatever it says.
std::unique_ptr<Store> open_store(const FindEntries& find_entries, const StoreOptions& options);

}  // namespace kopi::postgres
