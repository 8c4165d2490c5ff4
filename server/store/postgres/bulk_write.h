#pragma once

#include <memory>

#include "store/postgres/connection.h"
#include "store/postgres/sweep.h"
#include "store/store.h"

// The Store's functions of these names. Each is one transaction on a connection of its own. An
// import takes its ids through a second one, while the first is busy with COPY.
namespace kopi::postgres {

std::unique_ptr<BulkWrite> begin_import(Connection connection, Connection for_ids, Sweeper& sweeper,
                                        const Batch& batch, const Progress& progress);
std::unique_ptr<BulkWrite> begin_update(Connection connection, Connection for_ids, Sweeper& sweeper,
                                        const Batch& batch, const Progress& progress);
std::unique_ptr<IndexWrite> begin_reindex(Connection connection, BatchId batch, IndexSet added,
                                          const Progress& progress);
std::unique_ptr<BulkWrite> begin_restore(Connection connection, const Sweeper& sweeper,
                                         std::span<const Batch> batches, PuzzleId next_id,
                                         const Progress& progress);

}  // namespace kopi::postgres
