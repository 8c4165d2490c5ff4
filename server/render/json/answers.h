#pragma once

#include <string>

#include "catalog/check/report.h"
#include "catalog/results.h"
#include "catalog/review/desk.h"
#include "catalog/review/tokens.h"
#include "core/support/bytes.h"
#include "render/words/steps.h"

// The JSON that the API and the command line answer with, each on one line with no line end.
namespace kopi::render {

// `words` adds the fields of json/words.h.
std::string json(const SolvedPuzzle& puzzle, bool words = false);
std::string json(const AddedPuzzle& added);
std::string json(const PuzzlePage& page);
std::string json(const Matches& matches, bool words = false);
std::string json(const Explanation& comparison);
std::string json_with_words(const Explanation& comparison, const Course& course);
std::string json(const Imported& imported);
std::string json(const HistoryPage& page);
std::string json(const ImportPage& page);
std::string json(const EventPage& page);
std::string json(const Collection& collection);
std::string json(const CollectionPage& page);
std::string json(const Stats& stats);
std::string json(const Decision& decision);
std::string json(const Review& review, bool words = false);
std::string json(const ReviewPage& page, bool words = false);
std::string json(const NewToken& made);
std::string json(const TokenPage& page);

class JsonWriter;
void write_collection(JsonWriter& json, const Collection& collection);

void write_json_report(Report& report, const ByteSink& out);

}  // namespace kopi::render
