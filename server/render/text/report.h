#pragma once

#include <string>
#include <vector>

#include "catalog/check/report.h"
#include "core/support/bytes.h"
#include "render/words/verdict.h"

// Answers for a person at a terminal.
namespace kopi::render {

// The verdict, the findings, repeats and relatives with their places, and then the totals and
// caveats, which thus stay on the screen.
void write_text_report(Report& report, const ByteSink& out, Spelling spelling);

// One page of a search over HTTP.
std::string matches_text(const Matches& found);

std::string statement_lines(const std::vector<Statement>& statements);
std::string fault_line(const FaultyPuzzle& faulty);

std::string comparison_text(const AnyGrid& from, const AnyGrid& to, const Explanation& explanation);

}  // namespace kopi::render
