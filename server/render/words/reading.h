#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "catalog/check/report.h"

// Plain text on where puzzles stand in their input, and how surely they were read.
namespace kopi::render {

// An option as each front end writes it: `--date-order dmy`, or `date_order=dmy`.
std::string as_flag(const Advice& advice);
std::string as_parameter(const Advice& advice);

// As in `page 12`, `sheet "Ledger", row 4` or `a.txt, line 3`. Empty for a lone picture.
std::string place_words(std::uint64_t line, const Part& part);

// As in "r1c2, r4c4". Empty unless some cells are doubtful.
std::string doubtful_cells(const Origin& origin);

// As in "r1c2 from 3 to 8, r4c4 from blank to 5". Empty unless a person changed some cells.
std::string corrected_cells(const Origin& origin);

// How many grids were doubtful, and on which pages none was found: a notice for each that applies.
std::vector<Notice> page_notes(const ReadNotes& notes);

// The same, as sentences.
std::vector<std::string> page_caveats(const ReadNotes& notes);

// The notices, and the entries that were skipped. Advice is given only with a `spelling`.
std::vector<std::string> note_lines(const ReadNotes& notes, Spelling spelling = nullptr);

// Whatever was doubtful in, or left out of, the files that a file was compared with.
std::vector<Notice> against_notices(const Overview& overview);

// The page_notes() of both sides, as sentences.
std::vector<std::string> reading_caveats(const Overview& overview);

// A crop as a data: URL.
std::string crop_url(const std::string& jpeg);

// For a file that has no columns for them: the description, with the origin among its details.
Description with_origin_as_details(const Puzzle& puzzle);

}  // namespace kopi::render
