#pragma once

#include <memory>

#include "store/janitor.h"
#include "store/sqlite/bulk_session.h"

namespace kopi::sqlite {

// Clears away every hidden batch: its keys, the entries that nothing else needs, and its rows. It
// can be cut off at any point and run again.
void purge_hidden(BulkSession& session, const Progress& progress);
// The same as a job, which ends the session.
Janitor::Job purging(std::unique_ptr<BulkSession> session);

}  // namespace kopi::sqlite
