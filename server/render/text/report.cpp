#include "render/text/report.h"

#include <fmt/format.h>

#include "core/match/board_keys.h"
#include "render/words/archive.h"
#include "render/words/kinds.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/search.h"
#include "render/words/steps.h"

namespace kopi::render {
namespace {

std::string titled(const std::optional<std::string>& title) {
  return title ? fmt::format(" \"{}\"", printable(*title)) : "";
}

std::string doubt_mark(const Origin& origin) {
  return (origin.is_doubtful() ? fmt::format(" [doubtful: {}]", doubtful_cells(origin)) : "") +
         (origin.corrected.empty() ? "" : fmt::format(" [corrected: {}]", corrected_cells(origin)));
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
         doubt_mark(puzzle.origin) + credit_text(puzzle.about);
}

std::string place_in_store(const Puzzle& puzzle, bool against_files) {
  std::string text = against_files ? "" : fmt::format("record {}", puzzle.id);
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
std::string edits_text(const Explanation& explanation, const AnyGrid& from) {
  if (explanation.kind <= MatchKind::kEquivalent) return "";
  std::string text = "      " + counted(explanation.shared, "clue", "clues") + " shared";
  const std::string removed =
      clues_text(explanation.removed, explanation.removed_cages, from.side());
  const std::string added = clues_text(explanation.added, explanation.added_cages, from.side());
  if (explanation.other_rules) text += ", under other rules";
  if (!removed.empty()) text += "; remove " + removed;
  if (!added.empty()) text += "; add " + added;
  for (const Edit& change : changes_of(explanation, 'A', from)) text += "\n      " + change.text;
  return text + '\n';
}

std::string steps_line(const Operations& transform) {
  return transform.empty() ? "" : fmt::format("      steps: {}\n", transform_text(transform));
}

// A weak match gets one line.
std::string match_lines(const AnyGrid& from, const Explanation& explanation,
                        const Strength& strength, const std::string& other) {
  if (strength.weak()) return fmt::format("    {} (weak): {}\n", name_of(explanation.kind), other);
  return fmt::format("    {}: {}\n{}{}      {}\n", name_of(explanation.kind), other,
                     steps_line(explanation.transform), edits_text(explanation, from),
                     strength_words(explanation.kind, strength));
}

std::string match_lines(const AnyGrid& from, const Match& match, bool against_files) {
  return match_lines(from, match.explanation, match.strength,
                     place_in_store(match.puzzle, against_files));
}

// Gives the strong ones of a list in full, and after them the first weak ones.
class TextList {
 public:
  TextList(std::string_view heading, const ByteSink& out) : heading_(heading), out_(out) {}

  void add(bool weak, const std::string& lines) {
    if (!weak) return out_(strong_++ == 0 ? fmt::format("{}:\n{}", heading_, lines) : lines);
    if (weak_++ < kMostWeakListed) weak_lines_ += lines;
  }

  void finish(std::string_view weak_heading) const {
    if (strong_ > 0) out_("\n");
    if (weak_ == 0) return;
    out_(fmt::format("{}, which accident could well give:\n{}", weak_heading, weak_lines_));
    if (weak_ > kMostWeakListed)
      out_(fmt::format("  and {} more, in the report as CSV\n", number(weak_ - kMostWeakListed)));
    out_("\n");
  }

 private:
  std::string_view heading_;
  const ByteSink& out_;
  std::uint64_t strong_ = 0;
  std::uint64_t weak_ = 0;
  std::string weak_lines_;
};

std::string finding_lines(const Finding& finding, bool against_files) {
  std::string lines = fmt::format("  {}\n", place_in_file(finding.puzzle));
  if (finding.weak())
    return lines + match_lines(finding.puzzle.grid, finding.matches.front(), against_files);
  std::uint64_t more = finding.total;
  for (const Match& match : finding.matches) {
    if (match.strength.weak()) continue;
    lines += match_lines(finding.puzzle.grid, match, against_files);
    --more;
  }
  return more == 0 ? lines : fmt::format("{}    and {} more\n", lines, number(more));
}

std::string repeat_lines(const Repeat& repeat) {
  if (repeat.index == 0) return fmt::format("  {}\n", place_in_file(repeat.puzzle));
  return match_lines(repeat.first.grid, {.kind = repeat.kind(), .transform = repeat.transform},
                     repeat.strength, place_in_file(repeat.puzzle));
}

void write_run_lines(const Overview& overview, const ByteSink& out, Spelling spelling) {
  for (const std::string& line : note_lines(overview.notes, spelling))
    out("Note: " + printable(line) + '\n');
  for (const Notice& notice : against_notices(overview))
    out("Note: " + printable(notice.text(spelling)) + '\n');
  if (!overview.left_out.empty())
    out(fmt::format("Note: {} searches its own import too.\n", spelling({"include_own", "true"})));
  out(fmt::format("{}\n", search_words(overview.options.depth)));
  std::vector<Statement> facts{{"Looked in", scope_words(overview)}};
  for (const auto* side : {&overview.files, &overview.other_files}) {
    for (const auto& [name, digest] : *side)
      facts.push_back({"SHA-256", fmt::format("{}  {}", to_hex(digest), name)});
  }
  facts.push_back({"Command", command_of(overview)});
  out(statement_lines(facts));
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
      row(overview.strong[kind], name_of(kind));
  }
  if (const std::uint64_t weak = overview.summary.total() - overview.strong.total(); weak > 0)
    row(weak, "with only weak matches");
  row(overview.puzzles - overview.classes, "repeated within the file");
  if (overview.options.near())
    row(overview.related.total(), overview.strong_within == 0 && overview.related.total() > 0
                                      ? "only weakly related to an earlier one in the file"
                                      : "related to an earlier one in the file");
  write_run_lines(overview, out, spelling);
}

void write_verdict_lines(const Overview& overview, const ByteSink& out) {
  out(printable(report_headline(overview)) + '\n');
  for (const std::string& caveat : report_caveats(overview)) out(printable(caveat) + '\n');
  out('\n' + statement_lines(file_statements(overview)) + '\n');
  for (std::size_t i = 0; i < overview.sources.size(); ++i) {
    const Source& source = overview.sources[i];
    out(fmt::format(
        "{}\n{}\n", printable(source_heading(source, overview)),
        i < kMostDetailedSources ? statement_lines(source_statements(source, overview)) : ""));
  }
  if (overview.strong.total() > 0) out(fmt::format("{}\n\n", kWhatAMatchShows));
}

}  // namespace

std::string statement_lines(const std::vector<Statement>& statements) {
  std::string lines;
  for (const auto& [topic, text] : statements)
    lines += fmt::format("  {:<17} {}\n", printable(topic), printable(text));
  return lines;
}

std::string fault_line(const FaultyPuzzle& faulty) {
  return fmt::format("  {} {}\n", place_in_file(faulty.puzzle), fault_words(faulty.kind));
}

void write_text_report(Report& report, const ByteSink& out, Spelling spelling) {
  const Overview& overview = report.overview();
  write_verdict_lines(overview, out);
  TextList findings("Matches, the strongest and first recorded first", out);
  report.visit_findings([&](const Finding& finding) {
    findings.add(finding.weak(), finding_lines(finding, overview.against_files));
  });
  findings.finish("Weak matches");
  TextList repeats("Repeats within the file", out);
  report.visit_repeats(
      [&](const Repeat& repeat) { repeats.add(repeat.strength.weak(), repeat_lines(repeat)); });
  repeats.finish("Weak repeats within the file");
  TextList relatives("Related within the file", out);
  report.visit_related([&](const Related& related) {
    const auto& [puzzle, to, explanation, strength] = related;
    relatives.add(strength.weak(),
                  fmt::format("  {}\n{}", place_in_file(puzzle),
                              match_lines(puzzle.grid, explanation, strength, place_in_file(to))));
  });
  relatives.finish("Weak matches within the file");
  TextList decided("Decided pairs", out);
  for (const auto& [review, puzzle, match, decision] : overview.decided) {
    decided.add(false,
                fmt::format("  {}\n    {}: {}\n      review {}, {}\n", place_in_file(puzzle),
                            name_of(match.explanation.kind), place_in_store(match.puzzle, false),
                            review, printable(decision_words(decision))));
  }
  decided.finish("");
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

std::string matches_text(const Matches& found) {
  std::string text =
      found.total == 0 ? "No match.\n" : counted(found.total, "match", "matches") + ":\n";
  for (const Match& match : found.matches) text += match_lines(found.grid, match, false);
  if (found.next_cursor) text += fmt::format("There are more, at cursor={}\n", *found.next_cursor);
  for (const std::string& caveat : search_caveats(found)) text += printable(caveat) + '\n';
  return fmt::format("{}{}\n", text, search_words(found.depth));
}

std::string comparison_text(const AnyGrid& from, const AnyGrid& to,
                            const Explanation& explanation) {
  if (from.side() != to.side()) return "different: they are not of one size\n";
  if (!explanation.untried.empty()) {
    return fmt::format("different, but not tried for {}similar\n",
                       explanation.untried.size() > 1 ? "same_solution or " : "");
  }
  std::string text =
      fmt::format("{}: {} shared, of {} and {}\n", name_of(explanation.kind),
                  counted(explanation.shared, "clue", "clues"), from.clues(), to.clues());
  if (from.side() < kLeastSideForSameSolution)
    text += "Grids this small have few solutions, so puzzles can be alike by accident.\n";
  if (explanation.kind >= MatchKind::kEdited && explanation.is_classic)
    text += weight_words(explanation) + '\n';
  // Steps between strangers would only look like evidence.
  if (explanation.kind == MatchKind::kDifferent && !explanation.unusual) return text;
  if (const auto motion = plain_motion(from, to)) text += fmt::format("It is {}.\n", *motion);
  const int width = from.side() > kSide ? 9 : 7;
  auto operation = explanation.transform.begin();
  for (const Move& move : moves_of(from, explanation))
    text += fmt::format("  {:<{}}{}\n", operation++->text(), width, move.text);
  for (const Edit& edit : edits_of(explanation, 'A', from))
    text += fmt::format("  {:<{}}{}\n", "", width, edit.text);
  return text;
}

}  // namespace kopi::render
