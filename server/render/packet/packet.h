#pragma once

#include "catalog/check/report.h"
#include "core/support/bytes.h"

namespace kopi::render {

// One zip for a lawyer: the report in every format, the receipts of the puzzles that it shows, the
// hashes of its inputs, and how to check it all. Nothing comes out until it is whole.
void write_packet(Report& report, const ByteSink& out);

}  // namespace kopi::render
