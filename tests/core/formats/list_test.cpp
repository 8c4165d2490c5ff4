#include "core/support/error.h"
#include "files.h"
#include "support/files.h"
#include "support/random_grids.h"

namespace kopi::test {
namespace {

TEST(Lists, TakeFieldsLabelsAndMarksOfAnyKind) {
  expect_read({{"1. $A\n2) $B\n#3 $C", {kA, kB, kC}},
               {"easy: $A\nhard\t$B\t7.2\n\"$C\",\n", {kA, kB, kC}},
               {"$A # first\n// note\n$B#second\n% note\n", {kA, kB}},
               {"1\n$A\n2\n$B\n", {kA, kB}},
               {"Try this one:\n[code]$A[/code]\nand <b>$B</b>.\n", {kA, kB}},
               {"[1] $A\n[2] $B\n", {kA, kB}},
               {"id puzzle solution\n1 $A $a\n2 $B $b\n", {kA, kB}},
               {"$A$a\n$B$b\n", {kA, kB}},
               {"$a:$A\n$b:$B\n", {kA, kB}},
               {"$A 123456789012345678901234567890ab\n", {kA}},
               {replaced(kA, ".", "·") + "\n" + replaced(kB, ".", "?") + "\n", {kA, kB}},
               {replaced(kB, "...", "…") + "\n" + replaced(kC, ".", " ") + "\n", {kB, kC}},
               {rows(kA, "ccccccccc ") + "\n" + rows(kB, "ccccccccc/") + "\n", {kA, kB}},
               {rows(zeros(kA), "c ") + "\n" + rows(kB, "ccc|") + " easy\n", {kA, kB}},
               {"https://example.com/play/$A/\nhttps://example.com/#$B\n", {kA, kB}},
               {"$A\n" + repeated("-", 80) + "\n$B\n" + repeated("=", 81) + "\n\x1A", {kA, kB}},
               {"Puzzles\n$A 1.2\n$B\n", {kA, kB}},
               {"Puzzles, 2024\n$A by Desk, Paris\n$B\n", {kA, kB}},
               {"Sudoku\n2\n$A\n$B\n", {kA, kB}},
               {"$A\n\n" + rows(kB) + "\n$C\n", {kA, kB, kC}}});
}

TEST(Lists, TakeAny81CellsAsAGrid) {
  const Lines grids{repeated(".", 81), repeated("1", 81),        kA,
                    kSolvedA,          "12" + repeated(".", 79), kSolvedB};
  std::string file;
  for (const std::string& grid : grids) file += zeros(grid) + '\n';
  expect_read({{file, grids},
               {zeros(grids[4]), {grids[4]}},
               {grids[0], {grids[0]}},
               {repeated("x", 81) + "\n$A\n", {grids[0], kA}},
               {"$A\n$a\n", {kA, kSolvedA}}});
}

TEST(Lists, LeaveOutSolutionsThatFollowEveryPuzzleOrAreLabelled) {
  for (const char* file :
       {"$A\n$a\n$B\n$b\n", "Puzzle\n$A\nSolution\n$a\nPuzzle\n$B\nSolution\n$b\n",
        "Puzzle,$A\nSolution,$a\nPuzzle,$B\nSolution,$b\n",
        "Puzzle: $A\nSolution: $a\nPuzzle: $B\nSolution: $b\n", "$A\n$B\nSolutions\n$a\n$b\n"}) {
    const Outcome outcome = read(filled(file));
    EXPECT_THAT(outcome.grids, ElementsAre(kA, kB)) << file;
    EXPECT_THAT(outcome.notices, HasSubstr("1 more: solutions were left out")) << file;
  }
}

TEST(Lists, RefuseWhatMayHaveBeenAPuzzle) {
  expect_refused(
      {{"$A\n$B5\n", "line 2: 82 cells, expected 81"},
       {"$A\n12345\n$B\n", "line 2: 5 cells, expected 81"},
       {"$A\n" + kB.substr(0, 9) + "\n", "line 2: 9 cells, expected 81"},
       {"$A\n" + kB.substr(0, 20) + "\n", "line 2: 20 cells, expected 81"},
       {kB.substr(1) + " 5\n$A\n", "line 1: 80 cells"},
       {"$A\n" + kB.substr(0, 40) + " " + kB.substr(40) + "\n", "line 2: 40 cells"},
       {"$A\n?" + kB.substr(1) + "\n", "line 2: cell 1 is \"?\""},
       {"$A\n" + kB.substr(1) + "é\n", "line 2: cell 81 is \"é\""},
       {"$A $a\n" + kB.substr(1) + " $b\n", "line 2: 80 cells"},
       {"ab $A 1.2\ncd 007090000000080 5.6\n", "line 2: 15 cells"},
       {"1 $A $a\n2 $b\n", "line 2: the line has a solution but no puzzle"},
       {"$A $B\n", "line 1: \"field 1\" and \"field 2\" could each be the puzzle"},
       {"$A$B\n$C\n", "line 1: 162 cells"},
       {"https://example.com/killersudoku.htm?bd=$A\n", "line 1: another variant (killer)"},
       {"$A\nhttps://example.com/?s=5Sh6D2bBcaN7k2E1GhtYu3Ddf4\n",
        "line 2: the link does not spell out"},
       {kA.substr(0, 36) + "\n", "line 1: 36 cells, expected 81"},
       {repeated("123456789", 81) + "\n", "line 1: pencil-mark"},
       {"$A\n8.00001E+78\n", "line 2: a spreadsheet turned"},
       {"1\n$A\n$B\n", "line 1: count line says 1 puzzles but the file holds 2"},
       {"# nothing\nhello\n", "holds no puzzle"},
       {"", "holds no puzzle"}});
}

TEST(Lists, MentionWhatTheyPassOver) {
  const Outcome outcome = read(filled("$A\n#$B\nSome words\n$C\n"));
  EXPECT_THAT(outcome.grids, ElementsAre(kA, kC));
  EXPECT_THAT(lines_of(outcome.notices),
              ElementsAre(HasSubstr("line 2: a comment holds"), HasSubstr("line 3: text")));
}

TEST(Lists, GiveTheirHeaderToEachPuzzle) {
  const Outcome outcome = read(filled("# Author: Desk\n# Date: 3 May 2024\n$A\n$B\n$C\n$A\n"));
  ASSERT_EQ(outcome.about.size(), 4);
  for (const Description& about : outcome.about)
    EXPECT_TRUE((about == Description{{}, "Desk", {}, Date{2024, 5, 3}}));
}

TEST(Lists, SkipAndListInvalidLinesOnRequest) {
  const Outcome outcome = read(filled("4\n$A\n$B.\n12345\n$C\n"), {.skip_invalid = true});
  EXPECT_THAT(outcome.grids, ElementsAre(kA, kC));
  EXPECT_THAT(outcome.skipped_lines(), ElementsAre(3, 4));
  EXPECT_EQ(outcome.notices, "");
  expect_refused({{"$A.\n", "line 1: 82 cells, expected 81; the file holds no valid puzzle"}},
                 {.skip_invalid = true});
}

TEST(SkippedPuzzles, KeepTheirNumbersInEveryFamily) {
  const auto block = [](const std::string& grid, const std::string& between) {
    std::string text;
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
      text += grid[cell] + (cell % 9 == 8 || cell + 1 == grid.size() ? "\n" : between);
    return text + '\n';
  };
  const std::string bad = kB.substr(1);
  const auto each = [&](const auto& write) {
    return write(kA) + write(bad) + write(kB) + write(bad) + write(bad) + write(kC);
  };
  for (const std::string& file :
       {each([](const auto& grid) { return grid + '\n'; }),
        each([&](const auto& grid) { return block(grid, ""); }),
        each([&](const auto& grid) { return block(grid, ","); }),
        "title,puzzle\n" + each([](const auto& grid) { return "No," + grid + '\n'; }),
        each([](const auto& grid) { return R"({"grid": ")" + grid + "\"}\n"; }),
        "<a>" + each([](const auto& grid) { return "<game data='" + grid + "'/>\n"; }) + "</a>"}) {
    std::vector<std::uint64_t> positions;
    for (const Entry& entry : read(file, {.skip_invalid = true}).entries)
      positions.push_back(entry.position);
    EXPECT_THAT(positions, ElementsAre(1, 3, 6)) << file;
  }
}

TEST(Lists, ReadTheChosenField) {
  expect_read({{"$A $B\n$B $C\n", {kB, kC}}}, {.column = "2"});
}

TEST(Lists, AreCutEvery81CellsOnlyIfTheWholeFileIsOneSoundRun) {
  expect_read({{"$A$B$C", {kA, kB, kC}}, {"2$A$a", {kA, kSolvedA}}});
  expect_refused({{"$A$B.", "no line ends"},
                  {"$A" + kB.substr(1) + "$C.", "no line ends"},
                  {"3$A$B", "no line ends"}});
}

TEST(Lists, NumberTheLinesOfALongFile) {
  Random random(1);
  std::string file;
  Outcome expected;
  for (std::uint64_t line = 1; line <= 5000; ++line) {
    if (random_below(random, 50) != 0) {
      expected.grids.push_back(random_cells(random, random_below(random, 81)).text());
      expected.lines.push_back(line);
      file += expected.grids.back();
    }
    file += line / 700 % 2 == 0 ? "\n" : "\r\n";
  }
  const Outcome outcome = read(file);
  EXPECT_TRUE(outcome.grids == expected.grids) << outcome.error;
  EXPECT_TRUE(outcome.lines == expected.lines);
}

TEST(Lists, NoticeABadCharacterInAnyCell) {
  for (int cell = 0; cell < kCells; ++cell) {
    std::string bad = kB;
    bad[cell] = cell % 2 == 0 ? '/' : ':';
    expect_refused({{"$A\n$A\n" + bad + "\n$A\n$A\n", "line 3: "}});
  }
}

TEST(SingleGrid, IsReadInAnyForm) {
  for (const std::string& text :
       {kA, " " + zeros(kA) + "\r\n", rows(kA), rows(kA, "| c c c | c c c | c c c |\n"),
        rows(kA, "ccccccccc "), "https://example.com/?bd=" + zeros(kA)}) {
    EXPECT_EQ(read_single_grid(text).text(), kA) << text;
  }
  const Lines faulty{std::string(),  std::string("123"), "1" + kA,          kA + kB,
                     kA + "\n" + kB, kA.substr(1),       rows(kA.substr(9))};
  for (const std::string& text : faulty) {
    EXPECT_THROW(read_single_grid(text), InputError) << text;
  }
}

}  // namespace
}  // namespace kopi::test
