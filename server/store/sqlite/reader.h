#pragma once

#include <memory>

#include "store/connection_pool.h"
#include "store/sqlite/connection.h"
#include "store/store.h"

namespace kopi::sqlite {

std::unique_ptr<StoreReader> make_reader(ConnectionPool<Connection>::Lease connection,
                                         Store::View view);

}  // namespace kopi::sqlite
