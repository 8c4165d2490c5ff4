#pragma once

#include "catalog/check/report.h"
#include "core/support/bytes.h"

namespace kopi::render {

// One row for each pair (`match`, `repeat` or `related`), after a row for each thing that limits
// the check (`notice`, `skipped`, `unsearched`), so that the file cannot look cleaner than it is.
void write_csv_report(Report& report, const ByteSink& out);

}  // namespace kopi::render
