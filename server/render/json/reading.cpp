#include "render/json/reading.h"

#include <vector>

#include "render/words/reading.h"

namespace kopi::render {
namespace {

std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void part_fields(JsonWriter& json, const Part& part, std::string_view prefix = {}) {
  json.key("file", prefix).value(unless_empty(part.file));
  json.key("page", prefix).value(unless_zero(part.page));
  json.key("sheet", prefix).value(unless_empty(part.sheet));
}

void write_skipped(JsonWriter& json, const Skipped& skipped) {
  json.begin_object().field("line", skipped.line).field("cause", skipped.cause);
  part_fields(json, skipped.part);
  json.end_object();
}

void write_page(JsonWriter& json, const Part& page) {
  json.begin_object().field("file", unless_empty(page.file)).field("page", page.page).end_object();
}

void write_read_puzzle(JsonWriter& json, const Puzzle& puzzle) {
  file_puzzle_fields(json.begin_object(), puzzle);
  details_field(json, puzzle.about.details);
  if (puzzle.origin.doubtful || !puzzle.origin.entries.empty()) {
    json.list("entries", puzzle.origin.entries, [](JsonWriter& out, const SolverEntry& entry) {
      out.begin_object().field("row", entry.row + 1).field("column", entry.column + 1);
      out.field("digit", int{entry.digit}).end_object();
    });
  }
  if (!puzzle.origin.crop.empty()) json.field("crop", crop_url(puzzle.origin.crop));
  json.end_object();
}

}  // namespace

void origin_fields(JsonWriter& json, const Origin& origin, std::string_view prefix) {
  part_fields(json, origin.part, prefix);
  json.key("corrected", prefix).begin_array();
  for (const auto& [cell, from, to] : origin.corrected) {
    json.begin_object().field("row", cell.row + 1).field("column", cell.column + 1);
    json.field("from", from).field("to", to).end_object();
  }
  json.end_array();
  if (!origin.doubtful) {
    json.key("doubtful", prefix).value(std::nullopt);
    return;
  }
  const std::string name = std::string(prefix) + "doubtful";
  json.list(name, *origin.doubtful, [](JsonWriter& out, const CellPosition& cell) {
    out.begin_object().field("row", cell.row + 1).field("column", cell.column + 1).end_object();
  });
}

void details_field(JsonWriter& json, const Details& details, std::string_view name) {
  if (details.empty()) {
    json.field(name, std::nullopt);
    return;
  }
  json.key(name).begin_object();
  for (const auto& [key, value] : details) json.field(key, value);
  json.end_object();
}

void kind_fields(JsonWriter& json, const AnyGrid& grid) {
  json.field("size", grid.side()).key("rules").begin_array();
  if (grid.classic() == nullptr) {
    const std::string text = grid.text();
    for (const auto& [name, written] : kRuleNames) {
      if (text.find(written) != text.npos) json.value(name);
    }
  }
  json.end_array();
}

void file_puzzle_fields(JsonWriter& json, const Puzzle& puzzle) {
  json.field("position", puzzle.position)
      .field("line", unless_zero(puzzle.line))
      .field("title", puzzle.about.title)
      .field("author", puzzle.about.author)
      .field("source", puzzle.about.source)
      .field("published", puzzle.about.published)
      .field("grid", puzzle.grid);
  kind_fields(json, puzzle.grid);
  if (puzzle.id != 0) json.field("id", puzzle.id);
  origin_fields(json, puzzle.origin);
}

void diagnostic_fields(JsonWriter& json, const Diagnostic& diagnostic) {
  const auto& [option, value, effect] = diagnostic.advice;
  json.field("code", diagnostic.code).field("message", diagnostic.message);
  if (option.empty()) return;
  json.key("advice").begin_object().field("option", option).field("value", unless_empty(value));
  json.field("effect", effect).end_object();
}

void write_notice(JsonWriter& json, const Notice& notice) {
  diagnostic_fields(json.begin_object(), notice);
  part_fields(json, notice.part);
  json.field("line", unless_zero(notice.line)).field("count", notice.count).end_object();
}

void completeness_fields(JsonWriter& json, const std::vector<Notice>& causes) {
  json.field("complete", causes.empty()).list("incomplete", causes, write_notice);
}

void read_notes_fields(JsonWriter& json, const ReadNotes& notes) {
  json.list("notices", notes.notices, write_notice)
      .list("skipped", notes.skipped, write_skipped)
      .field("skipped_total", notes.skipped_total)
      .field("doubtful_grids", notes.doubtful_grids)
      .list("pages_without_grid", notes.pages_without_grid, write_page);
}

void reading_fields(JsonWriter& json, const Overview& overview) {
  read_notes_fields(json, overview.notes);
  json.list("doubtful_puzzles", overview.doubtful, write_read_puzzle);
  if (overview.against_files) json.list("against_notices", against_notices(overview), write_notice);
}

std::string json(const Puzzle& puzzle) {
  JsonWriter json;
  write_read_puzzle(json, puzzle);
  return json.take();
}

void write_json_conversion(const ScannedFile& file, bool doubtful_only, const ByteSink& out) {
  JsonWriter json;
  json.begin_object().key("puzzles").begin_array();
  for (Ordinal index; index < file.puzzle_count(); ++index) {
    const Puzzle puzzle = file.puzzle(index);
    if (doubtful_only && !puzzle.origin.is_doubtful()) continue;
    write_read_puzzle(json.new_line(), puzzle);
    json.pass_to(out);
  }
  read_notes_fields(json.end_array().new_line(), file.notes());
  completeness_fields(json, file.notes().incomplete());
  out(json.end_object().take() + '\n');
}

}  // namespace kopi::render
