#include "render/html/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "render/html/frame.h"
#include "render/html/markup.h"
#include "render/html/overview.h"
#include "render/html/pair.h"
#include "render/words/archive.h"
#include "render/words/search.h"
#include "render/words/verdict.h"

namespace kopi::render {
namespace html {
namespace {

// Of each list. Nobody reads more, and a browser could not show many more.
constexpr std::uint64_t kMostExhibits = 2000;

std::string left_out_note(std::uint64_t count, std::string_view which) {
  if (count <= kMostExhibits) return "";
  return fmt::format(R"(<p class="caveat">Only the {} {} of {} are shown. The report as CSV has )"
                     "them all.</p>",
                     which, number(kMostExhibits), number(count));
}

std::string file_puzzle_name(const Puzzle& puzzle) {
  const std::string name = "Puzzle " + number(puzzle.position);
  const std::string title = puzzle.about.title.value_or(name);
  return title == name ? name : name + ": " + user_text(title);
}

// As in "3, page 2".
std::string number_and_place(std::uint64_t position, std::uint64_t line, const Origin& origin) {
  const std::string where = place(line, origin.part);
  return number(position) + (where.empty() ? "" : ", " + where);
}

Side file_side(const Puzzle& puzzle, const Overview& overview) {
  const Description& about = puzzle.about;
  std::string facts;
  if (about.title) facts += fact("Title", user_text(*about.title));
  if (about.author) facts += fact("Author", user_text(*about.author));
  if (about.source) facts += fact("Source", user_text(*about.source));
  facts +=
      fact("Place", "Puzzle&nbsp;" + number_and_place(puzzle.position, puzzle.line, puzzle.origin));
  if (const auto date = text_of(about.published)) facts += fact("Published", user_text(*date));
  return {puzzle.grid,
          "In " + user_text(own_name(overview)),
          facts,
          puzzle.origin,
          puzzle.origin.crop,
          about.published};
}

std::string stored_place(const Puzzle& puzzle) {
  std::string words = puzzle.collection ? user_text(*puzzle.collection) : "No collection";
  if (puzzle.position == 0) return words;
  return words + ", puzzle&nbsp;" + number_and_place(puzzle.position, puzzle.line, puzzle.origin);
}

// `from_file` is Overview::against_files, here and below.
std::string date_words(const Puzzle& puzzle, bool from_file) {
  if (from_file) {
    return puzzle.about.published ? "Published " + puzzle.about.published->text() : "No date given";
  }
  if (!puzzle.about.published) return fmt::format("Received {}", moment(puzzle.received_at));
  return fmt::format("Published {}; received {}", puzzle.about.published->text(),
                     moment(puzzle.received_at));
}

std::string first_recorded_words(const Puzzle& puzzle, bool from_file) {
  std::string words = date_words(puzzle, from_file);
  for (const std::string& caveat : record_caveats(puzzle))
    words += "; <strong>" + user_text(caveat) + "</strong>";
  return words;
}

Side stored_side(const Puzzle& puzzle, bool from_file) {
  std::string facts;
  if (puzzle.about.title) facts += fact("Title", user_text(*puzzle.about.title));
  facts += fact("Author", puzzle.about.author ? user_text(*puzzle.about.author) : "Not given");
  if (puzzle.about.source) facts += fact("Source", user_text(*puzzle.about.source));
  facts += fact(from_file ? "File" : "Collection", stored_place(puzzle));
  facts += fact("First recorded", first_recorded_words(puzzle, from_file));
  if (!from_file) facts += fact("Record", std::to_string(puzzle.id));
  return {puzzle.grid,
          puzzle.collection ? "In " + user_text(collection_words(*puzzle.collection))
                            : "In no collection",
          facts,
          puzzle.origin,
          {},
          puzzle.about.published};
}

std::string stored_in_brief(const Puzzle& puzzle) {
  std::string words;
  for (const auto* text : {&puzzle.about.title, &puzzle.about.author, &puzzle.about.source}) {
    if (*text) words += user_text(**text) + " · ";
  }
  return words + stored_place(puzzle) + doubt_warning(puzzle.origin);
}

std::string exhibit(const std::string& heading, const Side& a, const Side& b,
                    const Explanation& explanation, const Strength& strength,
                    std::uint64_t in_index = 0) {
  return fmt::format(
      R"(<div class="exhibit">{}<h3><span>{}</span> {}</h3>{}<p>{}</p></div>)",
      in_index == 0 ? "" : fmt::format(R"(<b class="label">Exhibit {}</b>)", number(in_index)),
      heading, badge(explanation.kind), drawn_pair(a, b, explanation),
      strength_words(explanation.kind, strength));
}

std::string others_opening(std::string_view heading) {
  return fmt::format(R"(<h4>{}</h4><table class="others">)", heading);
}

std::string other_matches(const Finding& finding, bool from_file) {
  std::string html;
  const std::size_t shown =
      std::ranges::count_if(finding.matches, [](const Match& one) { return !one.strength.weak(); });
  if (shown > 1) {
    html =
        others_opening(fmt::format("Other matches of puzzle {}", number(finding.puzzle.position)));
    for (std::size_t i = 1; i < finding.matches.size(); ++i) {
      const auto& [explanation, puzzle, strength] = finding.matches[i];
      if (strength.weak()) continue;
      html += fmt::format("<tr><td>{} {}<br>{}<small>{}</small><td>{}", badge(explanation.kind),
                          from_file ? "" : fmt::format("Record {}", puzzle.id),
                          stored_in_brief(puzzle), first_recorded_words(puzzle, from_file),
                          brief_pair(finding.puzzle.grid, puzzle.grid, explanation));
    }
    html += "</table>";
  }
  if (finding.total > shown) {
    html += fmt::format("<p>It has {} matches in all, of which {} shown.</p>",
                        number(finding.total), counted(shown, "is", "are"));
  }
  if (finding.near && finding.near->ranking_cut_short) {
    html += R"(<p class="caveat">Only some of the puzzles on this solution were ranked.</p>)";
  }
  return html;
}

// Browsers cannot print the page of a link, so the index leads to numbered exhibits.
void write_index(Report& report, const ByteSink& out) {
  std::array<std::vector<std::string>, kReportedKinds.size()> rows_by_kind;
  std::uint64_t exhibits = 0;
  report.visit_findings([&](const Finding& finding) {
    const auto& [explanation, puzzle, strength] = finding.matches.front();
    if (strength.weak()) return;
    rows_by_kind.at(static_cast<std::size_t>(explanation.kind))
        .push_back(fmt::format(
            R"(<tr><td><a href="#puzzle-{}">{}</a>{}<td>{}<td>{}<td>{}<td class="number">{})",
            finding.puzzle.position, file_puzzle_name(finding.puzzle),
            doubt_warning(finding.puzzle.origin),
            place(finding.puzzle.line, finding.puzzle.origin.part), badge(explanation.kind),
            stored_in_brief(puzzle), number(++exhibits)));
  });
  out(R"(<table id="index"><thead><tr><th>Puzzle<th>Place<th>Kind)"
      R"(<th>Match<th class="number">Exhibit</thead>)");
  for (const std::vector<std::string>& rows : rows_by_kind) std::ranges::for_each(rows, out);
  out("</table>\n");
}

// Weak matches get no exhibit, only a row at the end.
class WeakList {
 public:
  void add(const Puzzle& puzzle, MatchKind kind, const std::string& other) {
    if (listed_++ >= kMostWeakListed) return;
    rows_ += fmt::format("<tr><td>{}<td>{}<td>{}\n", file_puzzle_name(puzzle), badge(kind), other);
  }

  void write(const ByteSink& out) const {
    if (listed_ == 0) return;
    out(R"(<section id="weak"><h2>Weak matches</h2><p>Among so many pairs, accident could well )"
        "give these, so they are no evidence of copying.</p>"
        "<table><thead><tr><th>Puzzle<th>Kind<th>Its closest match</thead>");
    out(rows_);
    out(listed_ > kMostWeakListed ? "</table><p>The report as CSV has the rest.</p></section>\n"
                                  : "</table></section>\n");
  }

 private:
  std::string rows_;
  std::size_t listed_ = 0;
};

void write_findings_section(Report& report, WeakList& weak, const ByteSink& out) {
  const Overview& overview = report.overview();
  const std::uint64_t count = overview.strong.total();
  const bool from_file = overview.against_files;
  if (count > 0)
    out(R"(<section id="findings"><h2>Strong matches</h2>)" + left_out_note(count, "strongest"));
  if (count > 1) {
    out("<p>Listed strongest first. The exhibits follow by number, in the order of the file.</p>");
    write_index(report, out);
  }
  std::uint64_t exhibits = 0;
  report.visit_findings([&](const Finding& finding) {
    const auto& [explanation, stored, strength] = finding.matches.front();
    if (strength.weak()) return weak.add(finding.puzzle, explanation.kind, stored_in_brief(stored));
    out(fmt::format("<article id=\"puzzle-{}\">{}{}</article>\n", finding.puzzle.position,
                    exhibit(file_puzzle_name(finding.puzzle), file_side(finding.puzzle, overview),
                            stored_side(stored, from_file), explanation, strength, ++exhibits),
                    other_matches(finding, from_file)));
  });
  if (count > 0) out("</section>\n");
}

// A group's first two members are drawn, and the rest listed.
void write_repeat(const Repeat& repeat, const Overview& overview, bool is_last,
                  const ByteSink& out) {
  if (repeat.index == 0) return;
  const Explanation explanation{.kind = repeat.kind(), .transform = repeat.transform};
  if (repeat.index == 1) {
    out("<article>");
    const std::string times =
        repeat.group_size == 2 ? "twice" : number(repeat.group_size) + " times";
    out(exhibit(fmt::format("Puzzle {} occurs {}", number(repeat.first.position), times),
                file_side(repeat.first, overview), file_side(repeat.puzzle, overview), explanation,
                repeat.strength));
  } else {
    if (repeat.index == 2) out(others_opening("Its other occurrences"));
    out(fmt::format("<tr><td>{} {}<small>{}</small>{}<td>{}\n", badge(explanation.kind),
                    file_puzzle_name(repeat.puzzle),
                    place(repeat.puzzle.line, repeat.puzzle.origin.part),
                    doubt_warning(repeat.puzzle.origin),
                    brief_pair(repeat.first.grid, repeat.puzzle.grid, explanation)));
  }
  if (is_last || repeat.index + 1 == repeat.group_size) {
    out(repeat.index > 1 ? "</table></article>\n" : "</article>\n");
  }
}

void write_repeats_section(Report& report, WeakList& weak, const ByteSink& out) {
  const Overview& overview = report.overview();
  const std::uint64_t count = overview.puzzles - overview.classes + overview.groups;
  std::uint64_t visited = 0;
  bool is_open = false;
  report.visit_repeats([&](const Repeat& repeat) {
    ++visited;
    if (repeat.strength.weak()) {
      if (repeat.index > 0) weak.add(repeat.puzzle, repeat.kind(), file_puzzle_name(repeat.first));
      return;
    }
    if (!std::exchange(is_open, true))
      out(R"(<section id="repeats"><h2>Repeats within the file</h2>)" +
          left_out_note(count, "first"));
    write_repeat(repeat, overview, visited == kMostExhibits, out);
  });
  if (is_open) out("</section>\n");
}

void write_related_section(Report& report, WeakList& weak, const ByteSink& out) {
  const Overview& overview = report.overview();
  bool is_open = false;
  report.visit_related([&](const Related& related) {
    const auto& [puzzle, to, explanation, strength] = related;
    if (strength.weak()) return weak.add(puzzle, explanation.kind, file_puzzle_name(to));
    if (!std::exchange(is_open, true)) {
      out(R"(<section id="related"><h2>Near matches within the file</h2>)"
          "<p>Each puzzle is shown with the closest of those that come before it.</p>" +
          left_out_note(overview.related.total(), "strongest"));
    }
    out(fmt::format(
        "<article>{}</article>\n",
        exhibit(fmt::format("Puzzles {} and {}", number(puzzle.position), number(to.position)),
                file_side(puzzle, overview), file_side(to, overview), explanation, strength)));
  });
  if (is_open) out("</section>\n");
}

void write_decided_section(const Overview& overview, const ByteSink& out) {
  if (overview.decided.empty()) return;
  out(R"(<section id="decided"><h2>Decided pairs</h2><p>Only those decided as a copy count above.)"
      "</p><table><thead><tr><th>Puzzle<th>Kind<th>Match<th>Decision</thead>");
  for (const DecidedPair& pair : overview.decided) {
    out(fmt::format("<tr><td>{}<td>{}<td>{}<td>{}\n", file_puzzle_name(pair.puzzle),
                    badge(pair.match.explanation.kind), stored_in_brief(pair.match.puzzle),
                    user_text(decision_words(pair.decision))));
  }
  out("</table></section>\n");
}

void write_doubtful_section(const Overview& overview, const ByteSink& out) {
  if (overview.doubtful.empty()) return;
  out(R"(<section id="doubtful"><h2>Doubtful grids</h2>)"
      "<p>The shaded cells may have been misread, which can hide a match or change its kind. "
      "Compare them with the picture.</p>");
  for (const Puzzle& puzzle : overview.doubtful)
    out(drawn_alone(file_side(puzzle, overview)) + '\n');
  out("</section>\n");
}

}  // namespace
}  // namespace html

std::string html_report_policy(const Overview& overview) {
  return fmt::format("{}{}", html::kPlainPolicy, overview.has_pages ? "; img-src data:" : "");
}

void write_html_report(Report& report, const ByteSink& out) {
  const Overview& overview = report.overview();
  report.keep_strongest(html::kMostExhibits);
  out(html::opening("Sudoku evidence report", html_report_policy(overview)));
  out(html::summary_section(overview));
  out(html::scope_section(overview));
  out(html::reading_section(overview));
  if (overview.strong.total() + overview.strong_within > 0) out(html::kHowToVerify);
  html::WeakList weak;
  html::write_findings_section(report, weak, out);
  html::write_repeats_section(report, weak, out);
  html::write_related_section(report, weak, out);
  html::write_decided_section(overview, out);
  weak.write(out);
  html::write_doubtful_section(overview, out);
  out(html::faults_section(overview.faults, overview.fault_count));
  out(html::kClosing);
}

}  // namespace kopi::render
