#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/check/report.h"

// The verdict on a file in plain text, the same for every format and for the web page. It says what
// was found and what else could explain it, never who is to blame.
namespace kopi::render {

struct Statement {
  std::string topic;
  std::string text;
};

// Further sources get only their source_headline().
inline constexpr std::size_t kMostDetailedSources = 10;

// What is stated of the checked file: its name, title, author and date.
std::vector<Statement> file_statements(const Overview& overview);

// As in “book.pdf”.
std::string own_name(const Overview& overview);
// As in “archive”.
std::string collection_words(const std::string& name);

// As in "72 of the 100 puzzles of “book.pdf” have a strong match among 5,000 stored puzzles." It
// goes on with whatever must be known to take that rightly.
std::string report_headline(const Overview& overview);

// As in "72 of 100 puzzles have a strong match among the 5,000 of “archive”."
std::string source_headline(const Source& source, const Overview& overview);
// The same, or only its name if the report's headline has said the rest.
std::string source_heading(const Source& source, const Overview& overview);
std::vector<Statement> source_statements(const Source& source, const Overview& overview);

// What repeats within the checked side. `link` may tie some words to the section that lists them.
using LinkTo = std::function<std::string(std::string_view section, const std::string& words)>;
std::string within_words(const Overview& overview, const LinkTo& link);

// Whatever qualifies the verdict, in whole sentences: why it is incomplete, a file that is itself
// stored, doubts and corrections.
std::vector<std::string> report_caveats(const Overview& overview);

// So many weak matches are listed for people. CSV and JSON have all.
inline constexpr std::size_t kMostWeakListed = 500;

// As in "60 equivalent, 5 edited".
std::string kind_count_words(const KindCounts& counts);
// As in "has no solution".
std::string_view fault_words(FaultKind fault);

}  // namespace kopi::render
