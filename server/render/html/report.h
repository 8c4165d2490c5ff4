#pragma once

#include <string>

#include "catalog/check/report.h"
#include "core/support/bytes.h"

namespace kopi::render {

// Writes the evidence report: one HTML file with no script that needs no other file. It streams,
// so its memory does not grow with the number of findings.
void write_html_report(Report& report, const ByteSink& out);

// The Content-Security-Policy that the report states. Its only pictures are the crops inside it.
std::string html_report_policy(const Overview& overview);

}  // namespace kopi::render
