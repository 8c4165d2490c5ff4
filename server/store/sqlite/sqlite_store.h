#pragma once

#include <memory>

#include "store/store.h"

namespace kopi::sqlite {

std::unique_ptr<Store> open_store(const FindEntries& find_entries, const StoreOptions& options);

}  // namespace kopi::sqlite
