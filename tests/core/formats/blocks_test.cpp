#include "files.h"

namespace kopi::test {
namespace {

// Three bands with `rule` between them.
std::string banded(const std::string& grid, std::string_view pattern, const std::string& rule) {
  return rows(grid.substr(0, 27), pattern) + rule + rows(grid.substr(27, 27), pattern) + rule +
         rows(grid.substr(54), pattern);
}

std::string framed(const std::string& grid) {
  const std::string rule = "+-------+-------+-------+\n";
  return rule + banded(grid, "| c c c | c c c | c c c |\n", rule) + rule;
}

std::string side_by_side(const Lines& blocks, std::string_view gap) {
  std::string text;
  for (std::size_t line = 0; line < lines_of(blocks[0]).size(); ++line) {
    for (const std::string& block : blocks) text.append(lines_of(block)[line]).append(gap);
    text.resize(text.size() - gap.size());
    text += '\n';
  }
  return text;
}

TEST(Blocks, TakeAnyUsualDrawing) {
  const std::string dashes = replaced(kB.substr(9), ".", "-");
  const std::string empty_top = repeated(".", 9) + kB.substr(9);
  expect_read(
      {{rows(kA) + rows(kB), {kA, kB}},
       {banded(kA, "ccc ccc ccc\n", "\n") + "\n" + banded(kB, "ccc ccc ccc\n", "\n"), {kA, kB}},
       {banded(kA, "ccc|ccc|ccc\n", "---|---|---\n") + banded(kB, "ccc!ccc!ccc\n", "---------\n"),
        {kA, kB}},
       {rows(kA) + "---------\n" + rows(kB) + "=========\n", {kA, kB}},
       {"---------\n" + rows(dashes), {empty_top}},
       {rows(replaced(kA, ".", "X")) + "\n" + rows(replaced(kB, ".", "_"), "c c c c c c c c c\n"),
        {kA, kB}},
       {replaced(framed(kA), ".", " ") + replaced(framed(empty_top), ".", " "), {kA, empty_top}},
       {replaced(replaced(replaced(framed(kA), "|", "│"), "-", "─"), "+", "┼"), {kA}},
       {rows(replaced(kA, ".", " "), "| c | c | c | c | c | c | c | c | c |\n+---+---+\n"), {kA}},
       {"    1 2 3   4 5 6   7 8 9\n" + rows(kA, "A | c c c | c c c | c c c |\n"), {kA}},
       {"    1 2 3   4 5 6   7 8 9\n" + rows(kA, "# | c c c | c c c | c c c |\n"), {kA}},
       {rows(kA, "r#: ccc ccc ccc\n"), {kA}},
       {rows(kA.substr(0, 9), "ccc|ccc|ccc  SE 7.2\n") + rows(kA.substr(9), "ccc|ccc|ccc\n"), {kA}},
       {"board = [\n" + rows(zeros(kA), "  [c, c, c, c, c, c, c, c, c],\n") + "]\n", {kA}},
       {rows(zeros(kA), "[c, c, c, c, c, c, c, c, c]\n"), {kA}},
       {"[" + rows(zeros(kA), "[c c c c c c c c c]\n") + "]", {kA}},
       {rows(zeros(kA), "{c,c,c,c,c,c,c,c,c},\n"), {kA}},
       {"```\n" + framed(kA) + "```\n[quote=\"x\"][code]" + rows(kB) + "[/code][/quote]", {kA, kB}},
       {side_by_side({rows(kA), rows(kB), rows(kC)}, "   "), {kA, kB, kC}},
       {side_by_side({framed(kA), framed(kB)}, " vs "), {kA, kB}},
       {rows(repeated(".", 81)) + "\n" + rows(kSolvedA), {repeated(".", 81), kSolvedA}}});
}

TEST(Blocks, TakeCaptionsOfAnyKind) {
  const std::string captioned = "CAPTION\n" + rows(kA) + "CAPTION\n\n" + framed(kB);
  for (const char* caption :
       {"Grid 7", "No. 12, 01.03.2024", "2024-03-01", "12.", "7.2", "--- 12 ---",
        "Puzzle 123456789", "ED=11.9/1.2/1.2", "#12", "Sudoku 9x9 (30 clues)"}) {
    expect_read({{replaced(captioned, "CAPTION", caption), {kA, kB}}});
  }
  expect_read({{"1\n" + rows(kA) + "2\n" + rows(kB), {kA, kB}}, {"07\n" + rows(kA), {kA}}});
  const Outcome outcome =
      read("Title: One\nAuthor: Desk\n" + rows(kA) + "\nAuthor: Guest\nSecond\n" + rows(kB));
  EXPECT_TRUE((outcome.about == std::vector<Description>{{"One", "Desk"}, {"Second", "Guest"}}));
  EXPECT_THAT(read("Killer 7\n" + rows(kA)).notices, HasSubstr("a caption names a variant"));
}

TEST(Blocks, LeaveOutSolutionsWhereverTheyArePrinted) {
  const std::string statistics = "Number of Givens: 25\nDifficulty: Easy\n";
  const Lines files{
      framed(kA) + framed(kSolvedA) + statistics + framed(kB) + framed(kSolvedB) + statistics,
      rows(kA) + "\n" + rows(kB) + "Solutions\n" + rows(kSolvedA) + "No. 2\n" + rows(kSolvedB),
      side_by_side({rows(kA), rows(kSolvedA)}, "  ") + "\n" +
          side_by_side({rows(kB), rows(kSolvedB)}, "  "),
      side_by_side({rows(kA), rows(kB)}, "  ") + "\n" +
          side_by_side({rows(kSolvedA), rows(kSolvedB)}, "  "),
      rows(kA) + kSolvedA + "\n" + kB + "\n" + rows(kSolvedB)};
  for (const std::string& file : files) {
    const Outcome outcome = read(file);
    EXPECT_THAT(outcome.grids, ElementsAre(kA, kB)) << file << outcome.error;
    EXPECT_THAT(outcome.notices, HasSubstr("1 more: solutions were left out"));
  }
}

TEST(Blocks, KeepAFullGridThatIsNoPrintedSolution) {
  expect_read({{rows(kA) + "\n" + rows(kSolvedB), {kA, kSolvedB}},
               {"2\n" + rows(kA) + "\n" + rows(kSolvedA), {kA, kSolvedA}},
               {"Solution grid\n" + rows(kSolvedA), {kSolvedA}}});
}

TEST(Blocks, AreRefusedAtTheFaultyGridOrRow) {
  expect_refused(
      {{rows(kA.substr(9)) + "\n" + rows(kB), "line 1: grid has 8 rows"},
       {rows(kA.substr(9)) + "\n" + rows(kB + kC.substr(0, 9)), "line 1: grid has 8 rows"},
       {rows(kA + kC.substr(0, 9)) + "\n" + rows(kB), "line 1: grid has 10 rows"},
       {rows(kA) + "\n" + rows(kB.substr(0, 27)), "line 11: grid has 3 rows"},
       {replaced(framed(kA), "| . 5 . | . 4 . | . . . |\n", "") + framed(kB),
        "line 2: grid has 8 rows"},
       {rows(kA.substr(0, 27)) + "1234.678\n" + rows(kA.substr(36)), "line 4: row has 8 cells"},
       {"03089007\n" + rows(zeros(kA.substr(9))), "line 1: row has 8 cells"},
       {rows(kA.substr(0, 27)) + "1234.6789.\n" + rows(kA.substr(36)), "line 4: row has 10 cells"},
       {rows(kA.substr(0, 27)) + "1234?6789\n" + rows(kA.substr(36)), "line 4: \"?\" is neither"},
       {"$A\n" + rows(replaced(kB, ".", "?")), "line 2: \"?\" is neither"},
       {repeated("1 0 3 0 0 6\n", 6), "line 1: a 6x6 grid must"},
       {repeated("1 . 12 . . 16 . 3 . . 10 . . . 7 .\n", 16), "line 1: a 16x16 grid must"},
       {repeated("123 1.3 ... .2. 123 ... 1.. ..3 12.\n", 27), "line 1: pencil-mark"},
       {repeated("12 34 56 78 19 23 45 67 89\n", 9), "line 1: pencil-mark"},
       {rows(kA.substr(0, 9), "ccccccccc 123456789\n") + rows(kA.substr(9)),
        "line 1: row has 18 cells"}});
}

TEST(Blocks, LoseOnlyTheFaultyGridWhenSkipping) {
  for (const std::string& bad :
       {rows(kB.substr(9)), rows(kB + kB.substr(72)), replaced(rows(kB), "48", "4"),
        sample("refuse-pencil-marks.txt")}) {
    const Outcome outcome = read(rows(kA) + "\n" + bad + "\n" + rows(kC), {.skip_invalid = true});
    EXPECT_THAT(outcome.grids, ElementsAre(kA, kC)) << bad;
    EXPECT_EQ(outcome.skipped.size(), 1) << bad;
  }
  // With no gaps, a lost row could be anywhere.
  EXPECT_THAT(read(rows(kA.substr(9)) + rows(kB) + "\n" + rows(kC), {.skip_invalid = true}).grids,
              ElementsAre(kC));
}

TEST(Blocks, StreamThroughALongFile) {
  for (const std::string& pair :
       {rows(kA) + rows(kB), framed(kA) + framed(kSolvedA) + framed(kB)}) {
    const Outcome outcome = read(repeated(pair, 300));
    EXPECT_TRUE(outcome.grids == lines_of(repeated(filled("$A\n$B\n"), 300))) << outcome.error;
  }
}

TEST(Blocks, TakeMinusOneForABlankAndRowsThatAreJoinedStrings) {
  std::string numbers, strings = "var puzzle = ";
  for (std::size_t cell = 0; cell < kA.size(); ++cell) {
    numbers += (kA[cell] == '.' ? "-1" : kA.substr(cell, 1)) + (cell % 9 == 8 ? '\n' : ' ');
    if (cell % 9 == 0) strings += '"' + kA.substr(cell, 9) + (cell < 72 ? "\" +\n  " : "\";\n");
  }
  expect_read({{numbers, {kA}}, {strings, {kA}}});
}

}  // namespace
}  // namespace kopi::test
