#pragma once

#include <memory>

#include "store/connection_pool.h"
#include "store/postgres/connection.h"
#include "store/store.h"

namespace kopi::postgres {

std::unique_ptr<StoreReader> make_reader(ConnectionPool<Connection>::Lease connection,
                                         Store::View view);

}  // namespace kopi::postgres
