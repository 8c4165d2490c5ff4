#pragma once

#include "core/support/progress.h"
#include "store/janitor.h"
#include "store/postgres/connection.h"

// Clears away the rows of removed batches, which no reader sees any more, and the near entries that
// only they needed. Each step is one statement, and anyone may take over after a crash.
namespace kopi::postgres {

// Waits for any other sweeper first.
void sweep(Connection& connection, const Progress& progress);
// The same as a job. What a failure leaves, the next sweep takes.
Janitor::Job sweeping(Connection connection);
void sweep_unless_under_way(Connection& connection);

}  // namespace kopi::postgres
