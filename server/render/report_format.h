#pragma once

#include <cstdint>
#include <string_view>

#include "catalog/check/report.h"
#include "core/support/bytes.h"
#include "render/words/reading.h"

namespace kopi::render {

enum class ReportFormat : std::uint8_t { kText, kJson, kCsv, kExcel, kHtml, kPacket };

// Takes "text", "json", "csv", "excel", "html" or "packet"; throws InputError otherwise.
ReportFormat parse_report_format(std::string_view name);

inline bool shows_crops(ReportFormat format) {
  return format == ReportFormat::kHtml || format == ReportFormat::kPacket;
}

// Only text gives advice, since the other formats are for strangers or programs.
void write_report(Report& report, ReportFormat format, const ByteSink& out,
                  Spelling spelling = as_flag);

}  // namespace kopi::render
