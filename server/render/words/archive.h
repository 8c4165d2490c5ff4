#pragma once

#include <string>
#include <vector>

#include "catalog/results.h"
#include "catalog/review/desk.h"

// The keeping of an archive in plain words, fit for a terminal.
namespace kopi::render {

// What a report must say besides a record's author and dates: a time of receipt that only a file
// vouches for, each change since receipt, and its seal. Users' text in them is not escaped for
// HTML.
std::vector<std::string> record_caveats(const Puzzle& puzzle);

// These end each line.
std::string import_text(const Imported& imported);
std::string puzzle_text(const Puzzle& puzzle);
std::string change_text(const Change& change);
std::string import_line(const ImportRecord& import);
std::string event_text(const Event& event);
std::string review_text(const Review& review);
std::string token_text(const Token& token);

// As in "decided as own by ann on 2026-03-01: her note". Users' text is left as it is.
std::string decision_words(const Decision& decision);

}  // namespace kopi::render
