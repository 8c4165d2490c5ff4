#pragma once

#include <string>

#include "catalog/check/report.h"
#include "core/support/bytes.h"

// Answers for a person at a terminal.
namespace kopi::render {

// The findings, repeats and relatives with their line numbers, then the summary, which is thus
// what stays on the screen.
void write_text_report(Report& report, const ByteSink& out);

std::string comparison_text(const Grid& from, const Grid& to, const Explanation& explanation);

}  // namespace kopi::render
