#include "render/html/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "catalog/search/shortfalls.h"
#include "support/random_grids.h"

namespace kopi::render {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Lets a test choose notes and counts that would take a huge database to bring about. The browser
// tests read the reports of the real program.
struct ListedReport final : Report {
  std::optional<Receipt> receipt(PuzzleId /*id*/) override {
    throw std::logic_error("a page needs no receipt");
  }
  Overview head;
  std::vector<Finding> findings;
  std::vector<Repeat> repeats;
  std::vector<Related> related;

  const Overview& overview() const override { return head; }
  void visit_findings(const std::function<void(const Finding&)>& visit) override {
    std::for_each(findings.begin(), findings.end(), visit);
  }
  void visit_repeats(const std::function<void(const Repeat&)>& visit) override {
    std::for_each(repeats.begin(), repeats.end(), visit);
  }
  void visit_related(const std::function<void(const Related&)>& visit) override {
    std::for_each(related.begin(), related.end(), visit);
  }
  void keep_strongest(std::size_t /*most*/) override {}

  Finding& add_finding(const Grid& asked, const Grid& stored) {
    const Match match{compare(asked, stored), {.id = 7, .grid = stored}};
    ++head.summary[match.explanation.kind];
    ++head.strong[match.explanation.kind];
    head.searched_puzzles = 1;
    const std::uint64_t position = ++head.puzzles;
    return findings.emplace_back(
        Finding{{.grid = asked, .position = position, .line = position}, 1, {match}});
  }

  std::string html() {
    std::string text;
    write_html_report(*this, [&](std::string_view piece) { text += piece; });
    return text;
  }
};

// Every stretch of `text` from an `opening` to the next `closing`.
std::vector<std::string> stretches(const std::string& text, std::string_view opening,
                                   std::string_view closing) {
  std::vector<std::string> found;
  for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    found.push_back(text.substr(at, text.find(closing, at) - at));
  }
  return found;
}

std::vector<int> numbers_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
  std::istringstream words(text);
  return {std::istream_iterator<int>(words), {}};
}

// What a reader sees in a drawing, without its marked clues if so asked.
Grid drawn_grid(const std::string& svg, bool with_marked) {
  const auto xs = numbers_in(stretches(svg, "<text x=\"", "\"").at(0));
  const auto ys = numbers_in(stretches(svg, "\" y=\"", "\"").back());
  const std::string digits = stretches(stretches(svg, "<text", "/text").at(0), ">", "<").at(0);
  Grid grid;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    grid.at(ys.at(i) / 10, xs.at(i) / 10) = digits[i] - '0';
  }
  if (with_marked) return grid;
  for (const char* shape : {"<circle", "<rect"}) {
    for (const std::string& mark : stretches(svg, shape, ">")) {
      grid.at(numbers_in(mark).at(1) / 10, numbers_in(mark).at(0) / 10) = 0;
    }
  }
  return grid;
}

// Moves each clue as a reader would who follows the look-up table.
Grid looked_up(const Grid& grid, const std::string& table) {
  const std::vector<int> entries = numbers_in(table);
  const bool crosswise = table.find("Row → column") != std::string::npos;
  Grid result;
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] == 0) continue;
    int row = entries.at(kSide + cell / kSide) - 1;
    int column = entries.at(2 * kSide + cell % kSide) - 1;
    if (crosswise) std::swap(row, column);
    result.at(row, column) = entries.at(3 * kSide + grid.cells[cell] - 1);
  }
  return result;
}

TEST(HtmlReport, ItsDrawingsMarksAndLookUpTableAgree) {
  test::Random random(8);
  for (int round = 0; round < 50; ++round) {
    const Grid asked = test::random_cells(random, 25);
    Grid stored = test::random_subset(asked, 24, random);
    *std::find(stored.cells.begin(), stored.cells.end(), 0) = 1 + round % kSide;
    stored = test::disguise(stored, random);
    ListedReport report;
    Finding& finding = report.add_finding(asked, stored);
    const bool from_stored = round % 2 == 1;
    finding.puzzle.about.published = Date{2010};
    finding.matches[0].puzzle.about.published = from_stored ? Date{2000} : Date{2020};
    const std::string html = report.html();
    EXPECT_THAT(html, HasSubstr(from_stored ? "From B to A" : "From A to B"));

    const auto drawings = stretches(html, "role=\"img\"", "</svg>");
    ASSERT_EQ(drawings.size(), 4U);
    EXPECT_EQ(drawn_grid(drawings[0], true), asked);
    EXPECT_EQ(drawn_grid(drawings[1], true), stored);
    const std::string& earlier = drawings[from_stored ? 1 : 0];
    const std::string& later = drawings[from_stored ? 0 : 1];
    EXPECT_THAT(earlier + drawings[2], Not(HasSubstr("<rect")));
    EXPECT_THAT(later + drawings[3], Not(HasSubstr("<circle")));
    const Grid shared = drawn_grid(later, false);
    EXPECT_EQ(drawn_grid(drawings[2], false), shared);
    EXPECT_EQ(drawn_grid(drawings[3], false), shared);
    EXPECT_EQ(drawn_grid(drawings[3], true), drawn_grid(later, true));
    Grid shaded;
    for (const std::string& corner :
         stretches(stretches(drawings[2], "class=\"shared\"", "/>").at(0), "M", "h")) {
      const int cell = numbers_in(corner).at(1) / 10 * kSide + numbers_in(corner).at(0) / 10;
      shaded.cells[cell] = drawn_grid(drawings[2], true).cells[cell];
    }
    EXPECT_EQ(shaded, shared);
    EXPECT_GE(shared.clues(), 24);
    EXPECT_EQ(looked_up(drawn_grid(earlier, false),
                        stretches(html, "<table class=\"lookup\">", "</table>").at(0)),
              shared);
  }
}

TEST(HtmlReport, SaysWhenOnePuzzleContainsTheOther) {
  test::Random random(9);
  const Grid more = test::random_cells(random, 25);
  const Grid less = test::disguise(test::random_subset(more, 24, random), random);
  const auto html_of = [](const Grid& a, const Grid& b) {
    ListedReport report;
    report.add_finding(a, b);
    return report.html();
  };
  EXPECT_THAT(html_of(more, less), HasSubstr("A contains all the clues of B"));
  EXPECT_THAT(html_of(less, more), HasSubstr("B contains all the clues of A"));
  EXPECT_THAT(html_of(more, more), Not(HasSubstr("contains all")));
}

TEST(HtmlReport, MarksCorrectedCellsAndQualifiesTheLikeness) {
  test::Random random(10);
  const Grid grid = test::random_cells(random, 25);
  ListedReport report;
  report.add_finding(grid, grid).puzzle.origin.corrected = {{{0, 1}, 3, 0}, {{8, 4}, 0, 5}};
  const std::string html = report.html();
  EXPECT_THAT(html,
              HasSubstr("cell for cell. <strong>That is after a person corrected 2 cells of A."));
  const auto drawings = stretches(html, "role=\"img\"", "</svg>");
  EXPECT_THAT(stretches(drawings.at(0), "class=\"corrected\" d=\"M", "h"),
              testing::ElementsAre("10 0", "40 80"));
  EXPECT_THAT(drawings.at(1), Not(HasSubstr("corrected")));
}

TEST(HtmlReport, KeepsEveryTextFromOutsideAsText) {
  const std::string markup = "<script>\"&\x01</script>";
  ListedReport report;
  Finding& finding = report.add_finding({}, {});
  finding.puzzle.about.title = markup;
  finding.puzzle.origin = finding.matches[0].puzzle.origin = {{markup, 1, markup}};
  finding.matches[0].puzzle.position = 1;
  finding.matches[0].puzzle.about = {markup, markup, markup};
  finding.matches[0].puzzle.collection = markup;
  finding.matches.push_back(finding.matches[0]);
  report.findings.push_back(report.findings[0]);
  ++report.head.summary[MatchKind::kIdentical];
  ++report.head.strong[MatchKind::kIdentical];
  const Puzzle titled = report.findings[0].puzzle;
  for (const std::uint64_t index : {0, 1, 2})
    report.repeats.push_back({{}, index, 3, titled, titled});
  report.related.push_back({titled, titled, {.kind = MatchKind::kEdited}});
  report.head.groups = report.head.related[MatchKind::kEdited] = 1;
  report.head.notes = {{Notice{{"code", markup}}}, {{3, markup}}, 1};
  report.head.notes.skipped[0].part.sheet = markup;
  report.head.notes.pages_without_grid = {{markup, 2}};
  report.head.against = {{markup, report.head.notes}};
  report.head.doubtful = {titled};
  report.head.incomplete = shortfalls_of({.unsearched = {markup}});
  report.head.name = report.head.about.title = markup;
  report.head.files = {{markup}};
  report.head.arguments = {markup};
  report.head.sources = {{.collection = markup, .strong = report.head.strong}};
  report.related.push_back({titled, titled, {.kind = MatchKind::kEdited}, {1}});
  report.head.options.scope = {{markup}, {markup}};
  report.head.collections = {{.name = markup}};

  EXPECT_THAT(report.html(), AllOf(Not(HasSubstr("<script")), Not(HasSubstr("\x01")),
                                   HasSubstr("&lt;script&gt;&quot;&amp;&#xFFFD;&lt;/script&gt;")));
}

TEST(HtmlReport, SaysWhatLimitsItsFindings) {
  ListedReport report;
  Finding& finding = report.add_finding({}, {});
  EXPECT_THAT(report.html(), AllOf(HasSubstr("Not searched"), Not(HasSubstr("class=\"caveat\""))));

  finding.total = 100'000;
  report.head.options.depth = Depth::kDeep;
  report.head.incomplete = shortfalls_of({{}, {"archive", ""}, true}, 2);
  report.head.notes = {
      {Notice{{"solutions", "Left out the solutions."}}}, {{12, "80 cells"}}, 1500};
  EXPECT_THAT(
      report.html(),
      AllOf(Not(HasSubstr("Not searched")),
            HasSubstr("100,000 matches in all, of which 1 is shown"),
            HasSubstr("“archive” lacks an index"), HasSubstr("in no collection lack an index"),
            HasSubstr("only some of them were compared"), HasSubstr("gave up on 2 puzzles"),
            HasSubstr("1,500 more were not read"), HasSubstr("Left out the solutions."),
            HasSubstr("12<td><bdi>80 cells"), HasSubstr("1,499 more were skipped")));
}

TEST(HtmlReport, DoesNotClearAFileThatWasComparedWithNothing) {
  ListedReport report;
  report.head.puzzles = 3;
  EXPECT_THAT(report.html(), AllOf(HasSubstr("no stored puzzles"), Not(HasSubstr("No match"))));
  report.head.searched_puzzles = 1200;
  EXPECT_THAT(report.html(),
              HasSubstr("No match was found for the 3 puzzles of the checked file among 1,200"));
}

TEST(HtmlReport, ListsEveryMemberOfAGroup) {
  test::Random random(9);
  ListedReport report;
  const Puzzle first{.grid = test::random_cells(random, 20), .position = 1};
  report.head.groups = 1;
  report.repeats.push_back({{}, 0, 4, first, first});
  for (const std::uint64_t index : {1, 2, 3}) {
    const Grid grid = test::disguise(*first.grid.classic(), random);
    report.repeats.push_back({{},
                              index,
                              4,
                              {.grid = grid, .position = index + 1},
                              first,
                              compare(*first.grid.classic(), grid).transform});
  }
  const std::string html = report.html();
  EXPECT_THAT(html, HasSubstr("Puzzle 1 occurs 4 times"));
  for (const Repeat& repeat : report.repeats)
    EXPECT_THAT(html, HasSubstr(repeat.puzzle.grid.text()));
  EXPECT_EQ(stretches(html, "<table", ">").size(), stretches(html, "</table", ">").size());
}

TEST(HtmlReport, WritesALongReportInSmallPieces) {
  ListedReport report;
  for (int i = 0; i < 2000; ++i) report.add_finding({}, {});
  std::size_t largest = 0;
  std::size_t articles = 0;
  write_html_report(report, [&](std::string_view piece) {
    largest = std::max(largest, piece.size());
    articles += piece.starts_with("<article") ? 1 : 0;
  });
  EXPECT_EQ(articles, 2000U);
  EXPECT_LT(largest, 16'000U);
}

}  // namespace
}  // namespace kopi::render
