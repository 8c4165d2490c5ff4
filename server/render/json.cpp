#include "render/json.h"

#include <nlohmann/json.hpp>
#include <utility>

namespace kopi::render {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Builds an object by appending. Initializer lists would copy every nested value.
class Fields {
 public:
  Fields() { fields_.reserve(20); }

  Fields& add(const char* name, Json value) {
    fields_.Container::emplace_back(name, std::move(value));
    return *this;
  }

  Json take() { return std::move(fields_); }
  std::string text() { return dumped(take()); }

 private:
  Json::object_t fields_;
};

Json or_null(const std::optional<std::string>& text) {
  return text ? Json(*text) : Json();
}

Json unless_zero(std::uint64_t number) {
  return number != 0 ? Json(number) : Json();
}

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json::array_t array;
  array.reserve(items.size());
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

Json transform_json(const Operations& operations) {
  return array_of(operations, [](const Operation& operation) { return operation.text(); });
}

Json clue_json(const Clue& clue) {
  return Fields().add("row", clue.row).add("column", clue.column).add("digit", clue.digit).take();
}

Json details_json(const Details& details) {
  return details.empty() ? Json() : Json(Json::object_t(details.begin(), details.end()));
}

Fields puzzle_fields(const Puzzle& puzzle) {
  Fields fields;
  fields.add("id", puzzle.id)
      .add("grid", puzzle.grid.text())
      .add("canonical", puzzle.canonical.text())
      .add("hash", to_hex(puzzle.hash))
      .add("clues", puzzle.grid.clues())
      .add("received_at", rfc3339(puzzle.received_at))
      .add("title", or_null(puzzle.about.title))
      .add("author", or_null(puzzle.about.author))
      .add("source", or_null(puzzle.about.source))
      .add("published", or_null(puzzle.about.published))
      .add("collection", or_null(puzzle.collection))
      .add("position", unless_zero(puzzle.position))
      .add("line", unless_zero(puzzle.line))
      .add("details", details_json(puzzle.about.details));
  return fields;
}

Json puzzle_json(const Puzzle& puzzle) {
  return puzzle_fields(puzzle).take();
}

Fields& add_explanation(Fields& fields, const Explanation& explanation, bool with_clues) {
  fields.add("kind", name_of(explanation.kind))
      .add("transform", transform_json(explanation.transform));
  if (with_clues) {
    fields.add("shared", explanation.shared)
        .add("removed", array_of(explanation.removed, clue_json))
        .add("added", array_of(explanation.added, clue_json));
  }
  return explanation.chance ? fields.add("chance", *explanation.chance) : fields;
}

Json match_json(const Match& match) {
  Fields fields;
  add_explanation(fields, match.explanation, match.explanation.kind > MatchKind::kEquivalent);
  return fields.add("puzzle", puzzle_json(match.puzzle)).take();
}

Fields& add_matches(Fields& fields, const Matches& found) {
  fields.add("total", found.total)
      .add("matches", array_of(found.matches, match_json))
      .add("next_cursor", or_null(found.next_cursor));
  if (!found.near) return fields;
  return fields.add("unsearched", found.near->unsearched)
      .add("ranking_cut_short", found.near->ranking_cut_short);
}

Fields& add_read_notes(Fields& fields, const ReadNotes& notes) {
  const auto skipped_json = [](const Skipped& skipped) {
    return Fields().add("line", skipped.line).add("cause", skipped.cause).take();
  };
  return fields.add("notices", notes.notices)
      .add("skipped", array_of(notes.skipped, skipped_json))
      .add("skipped_total", notes.skipped_total);
}

Json collection_json(const Collection& collection) {
  return Fields()
      .add("name", collection.name)
      .add("puzzles", collection.puzzles)
      .add("exact_only", collection.exact_only)
      .add("received_at", rfc3339(collection.received_at))
      .take();
}

Fields file_puzzle_fields(const FilePuzzle& puzzle) {
  Fields fields;
  fields.add("position", puzzle.position)
      .add("line", puzzle.line)
      .add("title", or_null(puzzle.title))
      .add("grid", puzzle.grid.text());
  return fields;
}

std::string finding_text(const Finding& finding) {
  Fields fields = file_puzzle_fields(finding.puzzle);
  if (finding.near) {
    fields.add("solutions", name_of(finding.near->solutions))
        .add("ranking_cut_short", finding.near->ranking_cut_short);
  }
  fields.add("total", finding.total).add("matches", array_of(finding.matches, match_json));
  return fields.text();
}

std::string related_text(const Related& related) {
  Fields fields = file_puzzle_fields(related.puzzle);
  fields.add("to", related.to.position)
      .add("to_line", related.to.line)
      .add("to_title", or_null(related.to.title))
      .add("to_grid", related.to.grid.text());
  return add_explanation(fields, related.explanation, true).text();
}

Json run_json(const Overview& overview) {
  Fields options;
  options.add("near", overview.options.near)
      .add("collection", overview.options.scope.only)
      .add("exclude", overview.options.scope.exclude)
      .add("skip_invalid", overview.skip_invalid)
      .add("against_files", overview.against_files);
  return Fields()
      .add("version", overview.version)
      .add("checked_at", rfc3339(overview.checked_at))
      .add("input_sha256", to_hex(overview.input_sha256))
      .add("options", options.take())
      .add("collections", array_of(overview.collections, collection_json))
      .add("searched_puzzles", overview.searched_puzzles)
      .take();
}

std::string overview_text(const Overview& overview) {
  Json summary;
  for (const MatchKind kind : kReportedKinds) {
    summary[std::string(name_of(kind))] = overview.summary[kind];
  }
  Fields fields;
  fields.add("puzzles", overview.puzzles)
      .add("classes", overview.classes)
      .add("summary", std::move(summary));
  if (overview.options.near) {
    Json solutions;
    for (std::size_t i = 0; i < overview.solutions.size(); ++i) {
      solutions[std::string(name_of(static_cast<Solutions>(i)))] = overview.solutions[i];
    }
    fields.add("solutions", std::move(solutions))
        .add("unsearched", overview.unsearched)
        .add("ranking_cut_short", overview.ranking_cut_short);
  }
  return add_read_notes(fields, overview.notes).add("run", run_json(overview)).text();
}

}  // namespace

std::string json(const SolvedPuzzle& puzzle) {
  return puzzle_fields(puzzle.puzzle).add("solutions", name_of(puzzle.solutions)).text();
}

std::string json(const AddedPuzzle& added) {
  Fields fields = puzzle_fields(added.stored.puzzle);
  fields.add("solutions", name_of(added.stored.solutions));
  return add_matches(fields, added.copies).text();
}

std::string json(const PuzzlePage& page) {
  return Fields()
      .add("puzzles", array_of(page.puzzles, puzzle_json))
      .add("next_cursor", or_null(page.next_cursor))
      .text();
}

std::string json(const Matches& matches) {
  Fields fields;
  fields.add("grid", matches.grid.text())
      .add("canonical", matches.canonical.text())
      .add("hash", to_hex(matches.hash));
  if (matches.near) fields.add("solutions", name_of(matches.near->solutions));
  return add_matches(fields, matches).text();
}

std::string json(const Explanation& comparison) {
  Fields fields;
  return add_explanation(fields, comparison, true).text();
}

std::string json(const Verification& verification) {
  return Fields()
      .add("valid", verification.valid)
      .add("steps", array_of(verification.steps, [](const Grid& grid) { return grid.text(); }))
      .text();
}

std::string json(const Imported& imported) {
  Fields fields;
  fields.add("collection", imported.collection)
      .add("stored", imported.stored)
      .add("classes", imported.classes);
  return add_read_notes(fields, imported.notes).text();
}

std::string json(const Collection& collection) {
  return dumped(collection_json(collection));
}

std::string json(const CollectionPage& page) {
  return Fields()
      .add("collections", array_of(page.collections, collection_json))
      .add("next_cursor", or_null(page.next_cursor))
      .text();
}

std::string json(const Stats& stats) {
  return Fields()
      .add("puzzles", stats.puzzles)
      .add("classes", stats.classes)
      .add("collections", stats.collections)
      .text();
}

void write_json_report(Report& report, const ByteSink& out) {
  // The lists are streamed into the overview's object, in place of its closing brace.
  std::string head = overview_text(report.overview());
  head.pop_back();
  out(head);

  bool first = true;
  const auto begin_list = [&](std::string_view opening) {
    out(opening);
    first = true;
  };
  const auto begin_item = [&] { out(std::exchange(first, false) ? "\n" : ",\n"); };

  begin_list(",\n\"findings\":[");
  report.visit_findings([&](const Finding& finding) {
    begin_item();
    out(finding_text(finding));
  });
  begin_list("],\n\"groups\":[");
  report.visit_repeats([&](const Repeat& repeat) {
    begin_item();
    if (repeat.index == 0) out(R"({"hash":")" + to_hex(repeat.hash) + R"(","members":[)");
    out(file_puzzle_fields(repeat.puzzle)
            .add("transform", transform_json(repeat.transform))
            .text());
    if (repeat.index + 1 == repeat.group_size) out("]}");
  });
  begin_list("],\n\"related\":[");
  report.visit_related([&](const Related& related) {
    begin_item();
    out(related_text(related));
  });
  out("]}\n");
}

}  // namespace kopi::render
