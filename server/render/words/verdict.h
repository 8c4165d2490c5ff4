#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/check/report.h"

// The verdict on a file in plain text, the same for every format and for the web page. It says what
// was found and what else could explain it, never who is to blame.
namespace kopi::render {

struct Statement {
  std::string_view topic;
  std::string text;
};

// Further sources get only their source_headline().
inline constexpr std::size_t kMostDetailedSources = 10;

// What is stated of the checked file: its name, title, author and date.
std::vector<Statement> file_statements(const Overview& overview);

// As in "72 of the file's 100 puzzles have a match among 5,000 stored puzzles."
std::string report_headline(const Overview& overview);

// As in “archive”.
std::string collection_words(const std::string& name);
// As in "72 of the file's 100 puzzles have a match in “archive”, which has 5,000 puzzles."
std::string source_headline(const Source& source, const Overview& overview);
std::vector<Statement> source_statements(const Source& source, const Overview& overview);

// For each source that is the file itself, a sentence that says so and how to leave it out.
std::vector<std::string> stored_file_notices(const Overview& overview);

// As in "60 equivalent, 5 edited".
std::string kind_count_words(const KindCounts& counts);
// As in "has no solution".
std::string_view fault_words(FaultKind fault);

}  // namespace kopi::render
