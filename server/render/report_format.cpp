#include "render/report_format.h"

#include "core/support/error.h"
#include "render/csv/report.h"
#include "render/html/report.h"
#include "render/json/answers.h"
#include "render/packet/packet.h"
#include "render/text/report.h"

namespace kopi::render {

ReportFormat parse_report_format(std::string_view name) {
  if (name == "text") return ReportFormat::kText;
  if (name == "json") return ReportFormat::kJson;
  if (name == "csv") return ReportFormat::kCsv;
  if (name == "excel") return ReportFormat::kExcel;
  if (name == "html") return ReportFormat::kHtml;
  if (name == "packet") return ReportFormat::kPacket;
  throw InputError("must be json, csv, excel, html, packet or text", {.field = "format"});
}

void write_report(Report& report, ReportFormat format, const ByteSink& out, Spelling spelling) {
  switch (format) {
    case ReportFormat::kText:
      return write_text_report(report, out, spelling);
    case ReportFormat::kJson:
      return write_json_report(report, out);
    case ReportFormat::kExcel:
      // Without this mark Excel takes a CSV file to be in the system's old code page.
      out("\xEF\xBB\xBF");
      [[fallthrough]];
    case ReportFormat::kCsv:
      return write_csv_report(report, out);
    case ReportFormat::kHtml:
      return write_html_report(report, out);
    case ReportFormat::kPacket:
      return write_packet(report, out);
  }
}

}  // namespace kopi::render
