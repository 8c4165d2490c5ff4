#include "render/json/answers.h"

#include "render/json/reading.h"
#include "render/json/verdict.h"
#include "render/json/words.h"
#include "render/json/writer.h"
#include "render/words/archive.h"
#include "render/words/reading.h"
#include "render/words/search.h"
#include "render/words/verdict.h"

namespace kopi::render {
namespace {

// The text of one object, whose fields write(JsonWriter&) gives.
template <typename Write>
std::string object_text(Write write) {
  JsonWriter json;
  write(json.begin_object());
  return json.end_object().take();
}

// Turns a function that writes an item's fields into one that writes it as an object.
template <typename Fields>
auto as_object(Fields fields) {
  return [fields](JsonWriter& json, const auto& item) {
    fields(json.begin_object(), item);
    json.end_object();
  };
}

void clue_fields(JsonWriter& json, const Clue& clue) {
  json.field("row", clue.row).field("column", clue.column).field("digit", clue.digit);
}

void cage_fields(JsonWriter& json, const CellGroup& cage) {
  json.field("sum", cage.sum);
  json.list("cells", cage.cells, [](JsonWriter& out, int cell) { out.value(cell + 1); });
}

void untried_field(JsonWriter& json, const std::vector<MatchKind>& kinds) {
  json.list("untried", kinds, [](JsonWriter& out, MatchKind kind) { out.value(name_of(kind)); });
}

void difference_fields(JsonWriter& json, const Change& change) {
  json.field("field", change.field);
  if (change.field == "details") {
    details_field(json, decode_details(change.from.value_or("{}")), "from");
    details_field(json, decode_details(change.to.value_or("{}")), "to");
  } else {
    json.field("from", change.from).field("to", change.to);
  }
}

void change_fields(JsonWriter& json, const Change& change) {
  difference_fields(json.field("at", rfc3339(change.at)), change);
  if (change.by) json.field("by", change.by);
  if (change.import) json.field("import", change.import);
}

void field_change_fields(JsonWriter& json, const FieldChange& one) {
  difference_fields(json.field("id", one.id), one.change);
  if (one.undoes_correction) json.field("undoes_correction", true);
}

void event_fields(JsonWriter& json, const Event& event) {
  json.field("seq", event.seq).field("at", rfc3339(event.at.value_or(0))).field("by", event.by);
  json.field("kind", event.kind)
      .field("collection", event.collection)
      .field("puzzle", event.puzzle);
  json.field("import", event.batch).field("former_name", event.former_name);
  json.field("detail", event.detail);
}

void import_fields(JsonWriter& json, const ImportRecord& import) {
  const Batch& batch = import.batch;
  json.field("id", batch.id)
      .field("file", import.name)
      .field("updated", import.updated)
      .field("removed", import.removed)
      .field("received_at", rfc3339(batch.received_at))
      .field("file_sha256", to_hex(batch.file.value()))
      .field("index", name_of(batch.indexes))
      .field("stored", batch.added)
      .field("reviews", import.to_screen == 0 ? std::optional(import.reviews) : std::nullopt)
      .field("puzzles", batch.puzzles);
  details_field(json, decode_details(batch.options.value_or("{}")), "options");
}

void puzzle_fields(JsonWriter& json, const Puzzle& puzzle) {
  json.field("id", puzzle.id)
      .field("grid", puzzle.grid)
      .field("canonical", puzzle.canonical)
      .field("hash", to_hex(puzzle.hash))
      .field("clues", puzzle.grid.clues());
  kind_fields(json, puzzle.grid);
  json.field("received_at", rfc3339(puzzle.received_at))
      .field("title", puzzle.about.title)
      .field("author", puzzle.about.author)
      .field("source", puzzle.about.source)
      .field("published", puzzle.about.published)
      .field("collection", puzzle.collection)
      .field("position", unless_zero(puzzle.position))
      .field("line", unless_zero(puzzle.line));
  origin_fields(json, puzzle.origin);
  details_field(json, puzzle.about.details);
  json.field("first_received_at", puzzle.about.first_received_at)
      .field("sealed_at",
             puzzle.sealed_at ? std::optional(rfc3339(*puzzle.sealed_at)) : std::nullopt)
      .list("changed_after_receipt", changes_of_origin(puzzle.about, puzzle.history),
            as_object(change_fields));
}

void solved_puzzle_fields(JsonWriter& json, const SolvedPuzzle& solved) {
  puzzle_fields(json, solved.puzzle);
  json.field("solutions", name_of(solved.solutions));
}

void explanation_fields(JsonWriter& json, const Explanation& explanation, bool with_clues) {
  json.field("kind", name_of(explanation.kind));
  transform_field(json, explanation.transform);
  if (with_clues) {
    json.field("shared", explanation.shared)
        .list("removed", explanation.removed, as_object(clue_fields))
        .list("added", explanation.added, as_object(clue_fields));
  }
  if (!explanation.is_classic) {
    if (!with_clues) return;
    json.list("removed_cages", explanation.removed_cages, as_object(cage_fields))
        .list("added_cages", explanation.added_cages, as_object(cage_fields));
    if (explanation.other_rules) json.field("other_rules", true);
    return;
  }
  if (explanation.kind >= MatchKind::kEdited) {
    json.field("usual", explanation.usual).field("unusual", explanation.unusual);
  }
  if (explanation.chance) json.field("chance", explanation.chance);
}

void comparison_fields(JsonWriter& json, const Explanation& comparison) {
  explanation_fields(json, comparison, true);
  if (!comparison.is_classic) untried_field(json, comparison.untried);
}

void strength_fields(JsonWriter& json, const Strength& strength) {
  json.field("weak", strength.weak()).field("expected", strength.expected);
  if (strength.reused_solution) json.field("reused_solution", true);
}

void match_fields(JsonWriter& json, const Match& match) {
  explanation_fields(json, match.explanation, match.explanation.kind > MatchKind::kEquivalent);
  strength_fields(json, match.strength);
  as_object(puzzle_fields)(json.key("puzzle"), match.puzzle);
}

void matches_fields(JsonWriter& json, const Matches& found, bool words = false) {
  const auto fields = [&](JsonWriter& out, const Match& match) {
    match_fields(out, match);
    if (words) match_words(out, found.grid, match);
  };
  if (words) json.field("headline", search_headline(found)).list("caveats", search_caveats(found));
  completeness_fields(json.field("depth", name_of(found.depth)), found.incomplete);
  if (found.canonical.classic() == nullptr) untried_field(json, untried_kinds(found));
  json.field("total", found.total)
      .list("matches", found.matches, as_object(fields))
      .field("next_cursor", found.next_cursor);
  if (!found.near) return;
  json.list("unsearched", found.near->unsearched)
      .field("ranking_cut_short", found.near->ranking_cut_short);
  if (found.near->search_cut_short) json.field("search_cut_short", found.near->search_cut_short);
}

void decision_fields(JsonWriter& json, const Decision& decision) {
  json.field("verdict", decision.verdict).field("note", decision.note);
  json.field("by", decision.by).field("at", rfc3339(decision.at));
}

void review_fields(JsonWriter& json, const Review& review, bool words) {
  const auto& [record, puzzle, match] = review;
  json.field("id", record.id).field("opened_at", rfc3339(record.opened_at));
  json.field("import", puzzle.position == 0 ? std::nullopt : std::optional(record.batch));
  as_object(puzzle_fields)(json.field("sent_by", record.sent_by).key("puzzle"), puzzle);
  match_fields(json.key("match").begin_object(), match);
  if (words) match_words(json, puzzle.grid, match);
  json.end_object();
  if (record.decision) return as_object(decision_fields)(json.key("decision"), *record.decision);
  json.field("decision", std::nullopt);
}

void decided_fields(JsonWriter& json, const DecidedPair& pair) {
  file_puzzle_fields(json.field("review", pair.review), pair.puzzle);
  as_object(match_fields)(json.key("match"), pair.match);
  as_object(decision_fields)(json.key("decision"), pair.decision);
}

void token_fields(JsonWriter& json, const Token& token) {
  json.field("name", token.name).field("role", token.role);
  json.field("created_at", rfc3339(token.created_at)).field("by", token.created_by);
}

void collection_fields(JsonWriter& json, const Collection& collection) {
  json.field("name", collection.name)
      .field("puzzles", collection.puzzles)
      .field("index", name_of(collection.indexes))
      .field("received_at", rfc3339(collection.received_at));
}

void finding_fields(JsonWriter& json, const Finding& finding) {
  file_puzzle_fields(json, finding.puzzle);
  if (finding.near) {
    json.field("solutions", name_of(finding.near->solutions))
        .field("ranking_cut_short", finding.near->ranking_cut_short);
    if (const auto cut = finding.near->search_cut_short) json.field("search_cut_short", *cut);
  }
  json.field("total", finding.total).list("matches", finding.matches, as_object(match_fields));
}

void related_fields(JsonWriter& json, const Related& related) {
  file_puzzle_fields(json, related.puzzle);
  json.field("to", related.to.position)
      .field("to_line", unless_zero(related.to.line))
      .field("to_title", related.to.about.title)
      .field("to_author", related.to.about.author)
      .field("to_grid", related.to.grid);
  origin_fields(json, related.to.origin, "to_");
  explanation_fields(json, related.explanation, true);
  strength_fields(json, related.strength);
}

// A group's object opens with its first member and closes with its last.
void write_group_member(JsonWriter& json, const Repeat& repeat) {
  if (repeat.index == 0) {
    strength_fields(json.begin_object().field("hash", to_hex(repeat.hash)), repeat.strength);
    json.key("members").begin_array();
  }
  file_puzzle_fields(json.begin_object(), repeat.puzzle);
  transform_field(json, repeat.transform);
  json.end_object();
  if (repeat.index + 1 == repeat.group_size) json.end_array().end_object();
}

void inputs_field(JsonWriter& json, const char* name, const std::vector<Fingerprint>& files) {
  json.list(name, files, [](JsonWriter& out, const Fingerprint& file) {
    out.begin_object().field("name", file.name).field("sha256", to_hex(file.sha256)).end_object();
  });
}

void run_fields(JsonWriter& json, const Overview& overview) {
  json.field("version", overview.version)
      .field("checked_at", rfc3339(overview.checked_at))
      .field("input_sha256", to_hex(overview.input_sha256))
      .field("command", command_of(overview))
      .field("scope", scope_words(overview))
      .list("left_out", overview.left_out, as_object([](JsonWriter& out, const Batch& own) {
              out.field("collection", own.collection)
                  .field("import", own.id)
                  .field("puzzles", own.puzzles);
            }))
      .list("corrected", overview.corrected, as_object(file_puzzle_fields));
  inputs_field(json, "inputs", overview.files);
  inputs_field(json, "against", overview.other_files);
  json.key("options")
      .begin_object()
      .field("depth", name_of(overview.options.depth))
      .field("near", overview.options.near())
      .field("deep", overview.options.deep())
      .list("collection", overview.options.scope.only)
      .list("exclude", overview.options.scope.exclude)
      .field("skip_invalid", overview.read.skip_invalid)
      .field("include_own", overview.include_own)
      .field("against_files", overview.against_files)
      .field("alone", overview.alone)
      .field("stored", overview.is_collection)
      .end_object();
  json.list("collections", overview.collections, as_object(collection_fields))
      .field("searched_puzzles", overview.searched_puzzles);
}

void overview_fields(JsonWriter& json, const Overview& overview) {
  json.field("puzzles", overview.puzzles).field("classes", overview.classes);
  json.field("not_classic", overview.others);
  json.field("strong", overview.strong.total()).field("strong_within", overview.strong_within);
  completeness_fields(json.field("depth", name_of(overview.options.depth)), overview.incomplete);
  summary_field(json, overview.summary, overview.options);
  if (overview.options.near()) {
    json.key("solutions").begin_object();
    for (std::size_t i = 0; i < overview.solutions.size(); ++i) {
      json.field(name_of(static_cast<Solutions>(i)), overview.solutions[i]);
    }
    json.end_object();
    json.list("unsearched", overview.unsearched)
        .field("ranking_cut_short", overview.ranking_cut_short);
  }
  if (overview.options.deep()) json.field("search_cut_short", overview.search_cut_short);
  verdict_fields(json, overview);
  json.list("decided", overview.decided, as_object(decided_fields));
  reading_fields(json, overview);
  json.list("caveats", report_caveats(overview));
  as_object(run_fields)(json.key("run"), overview);
}

}  // namespace

std::string json(const SolvedPuzzle& puzzle, bool words) {
  return object_text([&](JsonWriter& out) {
    solved_puzzle_fields(out, puzzle);
    if (words) out.list("caveats", record_caveats(puzzle.puzzle));
  });
}

std::string json(const AddedPuzzle& added) {
  return object_text([&](JsonWriter& out) {
    solved_puzzle_fields(out, added.stored);
    matches_fields(out, added.copies);
  });
}

std::string json(const PuzzlePage& page) {
  return object_text([&](JsonWriter& out) {
    out.list("puzzles", page.puzzles, as_object(puzzle_fields))
        .field("next_cursor", page.next_cursor)
        .field("total", page.total);
  });
}

std::string json(const Matches& matches, bool words) {
  return object_text([&](JsonWriter& out) {
    out.field("grid", matches.grid)
        .field("canonical", matches.canonical)
        .field("hash", to_hex(matches.hash));
    kind_fields(out, matches.grid);
    if (matches.near) out.field("solutions", name_of(matches.near->solutions));
    matches_fields(out, matches, words);
  });
}

std::string json(const Explanation& comparison) {
  return object_text([&](JsonWriter& out) { comparison_fields(out, comparison); });
}

std::string json_with_words(const Explanation& comparison, const Course& course) {
  return object_text([&](JsonWriter& out) {
    comparison_fields(out, comparison);
    comparison_words(out, course);
  });
}

std::string json(const Imported& imported) {
  return object_text([&](JsonWriter& out) {
    out.field("collection", imported.collection)
        .field("stored", imported.stored)
        .field("classes", imported.classes)
        .field("index", name_of(imported.indexes));
    out.field("mode", name_of(imported.mode))
        .field("dry_run", imported.dry_run)
        .field("id", imported.id)
        .field("updated", imported.updated)
        .field("unchanged", imported.unchanged)
        .field("removed", imported.removed)
        .field("already_present", imported.already_present)
        .field("repeat", imported.repeat)
        .field("deleted_since", imported.deleted_since)
        .field("reviews", imported.reviews)
        .list("changes", imported.changes, as_object(field_change_fields))
        .list("removals", imported.removals, as_object(puzzle_fields));
    read_notes_fields(out.list("caveats", page_caveats(imported.notes)), imported.notes);
    completeness_fields(out, imported.incomplete);
  });
}

std::string json(const HistoryPage& page) {
  return object_text([&](JsonWriter& out) {
    out.list("changes", page.changes, as_object(change_fields))
        .field("next_cursor", page.next_cursor);
  });
}

std::string json(const ImportPage& page) {
  return object_text([&](JsonWriter& out) {
    out.list("imports", page.imports, as_object(import_fields))
        .field("next_cursor", page.next_cursor);
  });
}

std::string json(const EventPage& page) {
  return object_text([&](JsonWriter& out) {
    out.list("events", page.events, as_object(event_fields)).field("next_cursor", page.next_cursor);
  });
}

std::string json(const Collection& collection) {
  return object_text([&](JsonWriter& out) { collection_fields(out, collection); });
}

std::string json(const CollectionPage& page) {
  return object_text([&](JsonWriter& out) {
    out.list("collections", page.collections, as_object(collection_fields))
        .field("next_cursor", page.next_cursor);
  });
}

std::string json(const Stats& stats) {
  return object_text([&](JsonWriter& out) {
    out.field("puzzles", stats.puzzles)
        .field("classes", stats.classes)
        .field("collections", stats.collections);
    if (stats.awaiting_index > 0) out.field("awaiting_index", stats.awaiting_index);
  });
}

std::string json(const Decision& decision) {
  return object_text([&](JsonWriter& out) { decision_fields(out, decision); });
}

std::string json(const Review& review, bool words) {
  return object_text([&](JsonWriter& out) { review_fields(out, review, words); });
}

std::string json(const ReviewPage& page, bool words) {
  const auto fields = [&](JsonWriter& out, const Review& one) { review_fields(out, one, words); };
  return object_text([&](JsonWriter& out) {
    out.list("reviews", page.reviews, as_object(fields)).field("next_cursor", page.next_cursor);
    out.field("open", page.open).field("screening", page.screening);
  });
}

std::string json(const NewToken& made) {
  return object_text([&](JsonWriter& out) {
    token_fields(out, made.token);
    out.field("token", made.secret);
  });
}

std::string json(const TokenPage& page) {
  return object_text([&](JsonWriter& out) {
    out.list("tokens", page.tokens, as_object(token_fields)).field("next_cursor", page.next_cursor);
  });
}

void write_collection(JsonWriter& json, const Collection& collection) {
  as_object(collection_fields)(json, collection);
}

void write_json_report(Report& report, const ByteSink& out) {
  JsonWriter json;
  overview_fields(json.begin_object(), report.overview());
  json.new_line().key("findings").begin_array();
  json.pass_to(out);
  const auto write = [](const Finding& finding, const ByteSink& text) {
    JsonWriter one;
    as_object(finding_fields)(one.after_item().new_line(), finding);
    one.pass_to(text);
  };
  // The first has no comma before it.
  report.write_findings(write, [&, skipped = 1](std::string_view text) mutable {
    if (!text.empty()) out(text.substr(std::exchange(skipped, 0)));
  });
  json.end_array().new_line().key("groups").begin_array();
  report.visit_repeats([&](const Repeat& repeat) {
    write_group_member(json.new_line(), repeat);
    json.pass_to(out);
  });
  json.end_array().new_line().key("related").begin_array();
  report.visit_related([&](const Related& related) {
    as_object(related_fields)(json.new_line(), related);
    json.pass_to(out);
  });
  out(json.end_array().end_object().take() + '\n');
}

}  // namespace kopi::render
