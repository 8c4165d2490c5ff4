#include "render/text/report.h"

#include <fmt/format.h>

#include "render/words/archive.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/steps.h"

namespace kopi::render {
namespace {

std::string titled(const std::optional<std::string>& title) {
  return title ? fmt::format(" \"{}\"", printable(*title)) : "";
}

std::string doubt_mark(const Origin& origin) {
  return origin.is_doubtful() ? fmt::format(" [doubtful: {}]", doubtful_cells(origin)) : "";
}

std::string credit_text(const Description& about) {
  const std::optional<std::string> date = text_of(about.published);
  return (about.author ? " by " + printable(*about.author) : "") +
         (date ? ", published " + *date : "");
}

std::string place_in_file(const Puzzle& puzzle) {
  const std::string place = printable(place_words(puzzle.line, puzzle.origin.part));
  const std::string name = fmt::format("puzzle {}", puzzle.position);
  return (place.empty() ? name : fmt::format("{} ({})", place, name)) + titled(puzzle.about.title) +
         doubt_mark(puzzle.origin);
}

std::string place_in_store(const Puzzle& puzzle, bool against_files) {
  std::string text = against_files ? "" : fmt::format("id {}", puzzle.id);
  if (puzzle.collection) text += (text.empty() ? "" : " in ") + printable(*puzzle.collection);
  const std::string place = place_words(puzzle.line, puzzle.origin.part);
  if (!place.empty()) text += ", " + printable(place);
  text += titled(puzzle.about.title) + doubt_mark(puzzle.origin);
  text += credit_text(puzzle.about);
  if (!against_files && !puzzle.about.published)
    text += ", recorded " + rfc3339(puzzle.received_at).substr(0, 10);
  for (const std::string& caveat : record_caveats(puzzle)) text += "; " + caveat;
  return text;
}

// Empty for an exact match.
std::string edits_text(const Explanation& explanation) {
  if (explanation.kind <= MatchKind::kEquivalent) return "";
  std::string text = "      " + counted(explanation.shared, "clue", "clues") + " shared";
  if (!explanation.removed.empty()) text += "; remove " + clues_text(explanation.removed);
  if (!explanation.added.empty()) text += "; add " + clues_text(explanation.added);
  for (const Edit& change : changes_of(explanation)) text += "\n      " + change.text;
  text += "\n      " + usual_words(explanation);
  if (explanation.chance) {
    text += fmt::format("; chance {:.2g}{}", *explanation.chance,
                        explanation.kind == MatchKind::kSameSolution
                            ? ", taking the shared solution as given"
                            : "");
  }
  return text + '\n';
}

std::string steps_line(const Operations& transform) {
  return transform.empty() ? "" : fmt::format("      steps: {}\n", transform_text(transform));
}

std::string match_lines(const Explanation& explanation, const std::string& other) {
  return fmt::format("    {}: {}\n{}{}", name_of(explanation.kind), other,
                     steps_line(explanation.transform), edits_text(explanation));
}

void write_finding_lines(const Finding& finding, bool against_files, const ByteSink& out) {
  out(fmt::format("  {}{}\n", place_in_file(finding.puzzle), credit_text(finding.puzzle.about)));
  for (const Match& match : finding.matches) {
    out(match_lines(match.explanation, place_in_store(match.puzzle, against_files)));
  }
  if (finding.total > finding.matches.size()) {
    out(fmt::format("    and {} more\n", number(finding.total - finding.matches.size())));
  }
}

void write_repeat_lines(const Repeat& repeat, const ByteSink& out) {
  if (repeat.index == 0) return out(fmt::format("  {}\n", place_in_file(repeat.puzzle)));
  out(match_lines({.kind = repeat.kind(), .transform = repeat.transform},
                  place_in_file(repeat.puzzle)));
}

// What was searched for, and what could have been missed.
std::string search_lines(const SearchOptions& options, const NearNotes& notes, Spelling spelling) {
  std::string text = fmt::format("{}\n", search_words(options.near(), options.deep()));
  if (!options.near()) {
    text += fmt::format("Edited copies were not searched for; {} does that.\n",
                        spelling({"near", "true"}));
  }
  for (const std::string& name : notes.unsearched) {
    text += fmt::format("Note: {} not searched for {} matches; `kopi reindex{}` mends that.\n",
                        name.empty() ? "puzzles in no collection were"
                                     : "the collection " + printable(name) + " was",
                        name_of(options.indexes()), options.deep() ? " --deep" : "");
  }
  if (notes.search_cut_short.value_or(false)) text += fmt::format("Note: {}\n", kSearchCutShort);
  if (notes.ranking_cut_short)
    text += "Note: so many puzzles share a solution that only the first recorded were ranked.\n";
  return text;
}

void write_caveat_lines(const Overview& overview, const ByteSink& out, Spelling spelling) {
  for (const std::string& sentence : reading_caveats(overview)) out(printable(sentence) + '\n');
  for (const std::string& line : note_lines(overview.notes, spelling))
    out("Note: " + printable(line) + '\n');
  if (overview.searched_puzzles == 0 && !overview.alone)
    out("Note: there were no stored puzzles to compare with.\n");
  out(search_lines(overview.options,
                   {.unsearched = overview.unsearched,
                    .ranking_cut_short = overview.ranking_cut_short,
                    .search_cut_short = overview.search_cut_short},
                   spelling));
  if (overview.notes.skipped_total > 0) {
    out(fmt::format(
        "Note: {} skipped, and not checked.\n",
        counted(overview.notes.skipped_total, "invalid entry was", "invalid entries were")));
  }
}

void write_summary_lines(const Overview& overview, const ByteSink& out, Spelling spelling) {
  out(fmt::format(
      "Checked {} ({}) against {}.\n", counted(overview.puzzles, "puzzle", "puzzles"),
      counted(overview.classes, "class", "classes"),
      overview.alone ? "each other" : counted(overview.searched_puzzles, "puzzle", "puzzles")));
  const auto row = [&](std::uint64_t count, std::string_view what) {
    out(fmt::format("{:>11} {}\n", number(count), what));
  };
  for (const MatchKind kind : kReportedKinds) {
    if (!overview.alone && is_searched(kind, overview.options))
      row(overview.summary[kind], name_of(kind));
  }
  row(overview.puzzles - overview.classes, "repeated within the file");
  if (overview.options.near())
    row(overview.related.total(), "related to an earlier one in the file");
  write_caveat_lines(overview, out, spelling);
}

void write_verdict_lines(const Overview& overview, const ByteSink& out, Spelling spelling) {
  out(statement_lines(file_statements(overview)) + '\n');
  for (const std::string& notice : stored_file_notices(overview)) {
    out(fmt::format("{} {} does that.\n\n", printable(notice), spelling({"exclude", "NAME"})));
  }
  for (std::size_t i = 0; i < overview.sources.size(); ++i) {
    const Source& source = overview.sources[i];
    out(fmt::format(
        "{}\n{}\n", printable(source_headline(source, overview)),
        i < kMostDetailedSources ? statement_lines(source_statements(source, overview)) : ""));
  }
  if (!overview.sources.empty())
    out("A match does not show who made either puzzle, or that one was taken from the other.\n\n");
}

}  // namespace

std::string statement_lines(const std::vector<Statement>& statements) {
  std::string lines;
  for (const auto& [topic, text] : statements)
    lines += fmt::format("  {:<18}{}\n", topic, printable(text));
  return lines;
}

std::string fault_line(const FaultyPuzzle& faulty) {
  return fmt::format("  {} {}\n", place_in_file(faulty.puzzle), fault_words(faulty.kind));
}

void write_text_report(Report& report, const ByteSink& out, Spelling spelling) {
  const Overview& overview = report.overview();
  write_verdict_lines(overview, out, spelling);
  if (overview.summary.total() > 0) {
    out("Matches, the strongest and first recorded first:\n");
    report.visit_findings(
        [&](const Finding& finding) { write_finding_lines(finding, overview.against_files, out); });
    out("\n");
  }
  if (overview.groups > 0) {
    out("Repeats within the file:\n");
    report.visit_repeats([&](const Repeat& repeat) { write_repeat_lines(repeat, out); });
    out("\n");
  }
  if (overview.related.total() > 0) {
    out("Related within the file:\n");
    report.visit_related([&](const Related& related) {
      out(fmt::format("  {}\n{}", place_in_file(related.puzzle),
                      match_lines(related.explanation, place_in_file(related.to))));
    });
    out("\n");
  }
  if (!overview.doubtful.empty()) {
    out("Doubtful grids, to compare with their pictures:\n");
    for (const Puzzle& puzzle : overview.doubtful) {
      out(fmt::format("  {}\n    {}\n", place_in_file(puzzle), puzzle.grid.text()));
    }
    out("\n");
  }
  if (!overview.faults.empty()) {
    out("Puzzles without a unique solution:\n");
    for (const FaultyPuzzle& faulty : overview.faults) out(fault_line(faulty));
    if (const std::uint64_t more = overview.fault_count - overview.faults.size(); more > 0)
      out(fmt::format("  and {} more, which the file's profile lists\n", number(more)));
    out("\n");
  }
  write_summary_lines(overview, out, spelling);
}

std::string matches_text(const Matches& found, const SearchOptions& options) {
  std::string text =
      found.total == 0 ? "No match.\n" : counted(found.total, "match", "matches") + ":\n";
  for (const Match& match : found.matches)
    text += match_lines(match.explanation, place_in_store(match.puzzle, false));
  if (found.next_cursor) text += fmt::format("There are more, at cursor={}\n", *found.next_cursor);
  return text + search_lines(options, found.near.value_or(NearNotes{}), as_parameter);
}

std::string comparison_text(const Grid& from, const Grid& to, const Explanation& explanation) {
  std::string text =
      fmt::format("{}: {} shared, of {} and {}\n", name_of(explanation.kind),
                  counted(explanation.shared, "clue", "clues"), from.clues(), to.clues());
  if (explanation.kind >= MatchKind::kEdited) text += weight_words(explanation) + '\n';
  // Steps between strangers would only look like evidence.
  if (explanation.kind == MatchKind::kDifferent && !explanation.unusual) return text;
  if (const auto motion = plain_motion(from, to)) text += fmt::format("It is {}.\n", *motion);
  for (const Operation& operation : explanation.transform) {
    text += fmt::format("  {:<7}{}\n", operation.text(), step_words(operation));
  }
  for (const auto& [edit, cells] : edits_of(explanation))
    text += fmt::format("  {:<7}{}\n", "", edit);
  return text;
}

}  // namespace kopi::render
