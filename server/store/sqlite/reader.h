#pragma once

#include <memory>

#include "store/connection_pool.h"
#include "store/sqlite/connection.h"
#include "store/store.h"

namespace kopi::sqlite {

// Always a snapshot, which in SQLite is also the cheapest way to make several reads.
std::unique_ptr<StoreReader> make_reader(ConnectionPool<Connection>::Lease connection);

}  // namespace kopi::sqlite
