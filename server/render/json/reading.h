#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/check/report.h"
#include "catalog/check/scanned_file.h"
#include "core/support/bytes.h"
#include "render/json/writer.h"

// The JSON of what was read from a file: its puzzles, their places, and the notes on it.
namespace kopi::render {

// A puzzle as `convert` gives it, on one line with no line end.
std::string json(const Puzzle& puzzle);
// The answer of /v1/convert.
void write_json_conversion(const ScannedFile& file, bool doubtful_only, const ByteSink& out);

void write_notice(JsonWriter& json, const Notice& notice);

// These write fields into an open object. `prefix` goes before each name.
void origin_fields(JsonWriter& json, const Origin& origin, std::string_view prefix = {});
void details_field(JsonWriter& json, const Details& details, std::string_view name = "details");
// `size` and `rules`.
void kind_fields(JsonWriter& json, const AnyGrid& grid);

void file_puzzle_fields(JsonWriter& json, const Puzzle& puzzle);
void diagnostic_fields(JsonWriter& json, const Diagnostic& diagnostic);
// `complete`, and `incomplete`, which is `causes`.
void completeness_fields(JsonWriter& json, const std::vector<Notice>& causes);
void read_notes_fields(JsonWriter& json, const ReadNotes& notes);
// read_notes_fields(), and what only a report has.
void reading_fields(JsonWriter& json, const Overview& overview);

}  // namespace kopi::render
