#pragma once

#include <cstdint>
#include <string_view>

#include "catalog/check/report.h"
#include "core/support/bytes.h"

namespace kopi::render {

enum class ReportFormat : std::uint8_t { kText, kJson, kCsv, kExcel, kHtml };

// Takes "text", "json", "csv", "excel" or "html"; throws InputError otherwise.
ReportFormat parse_report_format(std::string_view name);

// `over_http` makes advice name parameters, not flags.
void write_report(Report& report, ReportFormat format, const ByteSink& out, bool over_http = false);

}  // namespace kopi::render
