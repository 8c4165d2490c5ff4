#pragma once

#include <memory>
#include <span>

#include "store/janitor.h"
#include "store/sqlite/bulk_session.h"
#include "store/store.h"

// The kinds of bulk work that add to a database. `session` has no hidden batch left.
namespace kopi::sqlite {

std::unique_ptr<BulkWrite> begin_import(std::unique_ptr<BulkSession> session, Janitor& janitor,
                                        const Batch& batch, const Progress& progress);
std::unique_ptr<BulkWrite> begin_update(std::unique_ptr<BulkSession> session, Janitor& janitor,
                                        const Batch& batch, const Progress& progress);
std::unique_ptr<IndexWrite> begin_reindex(std::unique_ptr<BulkSession> session, BatchId batch,
                                          IndexSet added, const Progress& progress);
std::unique_ptr<BulkWrite> begin_restore(std::unique_ptr<BulkSession> session, Janitor& janitor,
                                         std::span<const Batch> batches, PuzzleId next_id,
                                         const Progress& progress);

}  // namespace kopi::sqlite
