#include "render/csv/report.h"

#include <fmt/format.h>

#include <array>
#include <string>

#include "core/formats/write/csv_writer.h"
#include "render/words/archive.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/search.h"
#include "render/words/steps.h"
#include "render/words/verdict.h"

namespace kopi::render {
namespace {

std::string cell_unless_zero(std::uint64_t value) {
  return value == 0 ? "" : std::to_string(value);
}

struct CsvLine {
  std::string type, position, line, title, grid, kind, total, match_id, match_collection,
      match_position, match_line, match_title, match_author, match_source, match_published,
      match_received_at, match_grid, transform, shared, removed, added, chance, note;
  Origin origin, match_origin;
  Description about;
  std::optional<Strength> strength;

  std::string text() const {
    return csv_row(std::array{type,
                              position,
                              line,
                              title,
                              grid,
                              kind,
                              total,
                              match_id,
                              match_collection,
                              match_position,
                              match_line,
                              match_title,
                              match_author,
                              match_source,
                              match_published,
                              match_received_at,
                              match_grid,
                              transform,
                              shared,
                              removed,
                              added,
                              chance,
                              note,
                              origin.part.file,
                              cell_unless_zero(origin.part.page),
                              origin.part.sheet,
                              doubtful_cells(origin),
                              match_origin.part.file,
                              cell_unless_zero(match_origin.part.page),
                              match_origin.part.sheet,
                              doubtful_cells(match_origin),
                              about.author.value_or(""),
                              about.source.value_or(""),
                              text_of(about.published).value_or(""),
                              std::string(!strength          ? ""
                                          : strength->weak() ? "true"
                                                             : "false"),
                              strength ? fmt::format("{:.3g}", strength->expected) : "",
                              corrected_cells(origin),
                              corrected_cells(match_origin)});
  }
};

constexpr std::string_view kCsvHeader =
    "type,position,line,title,grid,kind,total,match_id,match_collection,match_position,match_line,"
    "match_title,match_author,match_source,match_published,match_received_at,match_grid,transform,"
    "shared,removed,added,chance,note,file,page,sheet,doubtful,match_file,match_page,match_sheet,"
    "match_doubtful,author,source,published,weak,expected,corrected,match_corrected\r\n";

CsvLine puzzle_line(const char* type, const Puzzle& puzzle) {
  return {.type = type,
          .position = std::to_string(puzzle.position),
          .line = cell_unless_zero(puzzle.line),
          .title = puzzle.about.title.value_or(""),
          .grid = puzzle.grid.text(),
          .origin = puzzle.origin,
          .about = puzzle.about};
}

CsvLine pair_line(const char* type, const Puzzle& puzzle, const Puzzle& other,
                  const Explanation& explanation, const Strength& strength) {
  CsvLine row = puzzle_line(type, puzzle);
  row.strength = strength;
  row.kind = name_of(explanation.kind);
  row.transform = transform_text(explanation.transform);
  row.shared = std::to_string(explanation.shared);
  row.removed = clues_text(explanation.removed, explanation.removed_cages, other.grid.side());
  row.added = clues_text(explanation.added, explanation.added_cages, other.grid.side());
  if (explanation.chance) row.chance = fmt::format("{:.3g}", *explanation.chance);
  if (strength.weak()) {
    row.note = strength_words(explanation.kind, strength);
  } else if (explanation.other_rules) {
    row.note = kOtherRules;
  } else if (explanation.kind >= MatchKind::kEdited && explanation.is_classic) {
    row.note = usual_words(explanation);
  }
  row.match_position = cell_unless_zero(other.position);
  row.match_line = cell_unless_zero(other.line);
  row.match_title = other.about.title.value_or("");
  row.match_author = other.about.author.value_or("");
  row.match_source = other.about.source.value_or("");
  row.match_published = text_of(other.about.published).value_or("");
  row.match_grid = other.grid.text();
  row.match_origin = other.origin;
  return row;
}

CsvLine match_line(const Finding& finding, const Match& match, bool against_files) {
  const auto& [explanation, stored, strength] = match;
  CsvLine row = pair_line("match", finding.puzzle, stored, explanation, strength);
  row.total = std::to_string(finding.total);
  if (!against_files) {
    row.match_id = std::to_string(stored.id);
    row.match_received_at = rfc3339(stored.received_at);
  }
  row.match_collection = stored.collection.value_or("");
  for (const std::string& caveat : record_caveats(stored))
    row.note += (row.note.empty() ? "" : "; ") + caveat;
  return row;
}

void write_note_rows(const Overview& overview, const ByteSink& out) {
  const auto notice = [&](std::string text) {
    out(CsvLine{.type = "notice", .note = std::move(text)}.text());
  };
  for (const Notice& each : overview.notes.notices) {
    out(CsvLine{.type = "notice", .note = each.text(), .origin = {each.part}}.text());
  }
  for (const Notice& each : against_notices(overview)) notice(each.text());
  for (std::string& caveat : report_caveats(overview)) notice(std::move(caveat));
  for (const auto& [puzzle, kind] : overview.faults) {
    CsvLine row = puzzle_line("fault", puzzle);
    row.note = name_of(kind);
    out(row.text());
  }
  if (overview.fault_count > overview.faults.size())
    notice(fmt::format("{} puzzles lack a unique solution in all", overview.fault_count));
  for (const Puzzle& puzzle : overview.doubtful) out(puzzle_line("doubtful", puzzle).text());
  for (const Skipped& skipped : overview.notes.skipped) {
    out(CsvLine{.type = "skipped",
                .line = cell_unless_zero(skipped.line),
                .note = skipped.cause,
                .origin = {skipped.part}}
            .text());
  }
  if (overview.notes.skipped_total > overview.notes.skipped.size()) {
    notice(fmt::format("{} entries were skipped in all", overview.notes.skipped_total));
  }
  for (const std::string& name : overview.unsearched) {
    out(CsvLine{.type = "unsearched",
                .match_collection = name,
                .note = fmt::format("not in the {} index", name_of(overview.options.indexes()))}
            .text());
  }
}

}  // namespace

void write_csv_report(Report& report, const ByteSink& out) {
  out(kCsvHeader);
  write_note_rows(report.overview(), out);
  report.visit_findings([&](const Finding& finding) {
    for (const Match& match : finding.matches) {
      out(match_line(finding, match, report.overview().against_files).text());
    }
  });
  report.visit_repeats([&](const Repeat& repeat) {
    if (repeat.index == 0) return;
    out(pair_line("repeat", repeat.first, repeat.puzzle,
                  {repeat.kind(), repeat.transform, repeat.first.grid.clues()}, repeat.strength)
            .text());
  });
  report.visit_related([&](const Related& related) {
    out(pair_line("related", related.puzzle, related.to, related.explanation, related.strength)
            .text());
  });
  const Overview& overview = report.overview();
  for (const DecidedPair& pair : overview.decided) {
    CsvLine row = match_line({pair.puzzle, 1}, pair.match, false);
    row.type = "decided";
    row.note = decision_words(pair.decision);
    out(row.text());
  }
  out(CsvLine{.type = "verdict",
              .total = std::to_string(overview.strong.total()),
              .note = fmt::format("{} Looked in: {}. {}", report_headline(overview),
                                  scope_words(overview), search_words(overview.options.depth))}
          .text());
}

}  // namespace kopi::render
