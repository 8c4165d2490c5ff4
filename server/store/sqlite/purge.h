#pragma once

#include "store/sqlite/bulk_session.h"

namespace kopi::sqlite {

// Clears away every hidden batch: a deleted collection, or an import that failed or crashed. It can
// be interrupted at any point and run again.
void purge_hidden(BulkSession& session, const Progress& progress);

// As purge_hidden, where the outcome for the user is already settled. If the database fails, as on
// a full disk, the batches stay hidden until the next bulk work or start.
void try_purge_hidden(BulkSession& session, const Progress& progress) noexcept;

}  // namespace kopi::sqlite
