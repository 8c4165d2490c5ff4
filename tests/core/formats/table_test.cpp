#include "files.h"

namespace kopi::test {
namespace {

std::string sheet(const std::string& grid, std::string_view pattern = "c,c,c,c,c,c,c,c,c\n") {
  return replaced(rows(grid, pattern), ".", "");
}

std::string spread(const std::string& grid) {
  return rows(zeros(grid), "c,").substr(0, 2 * grid.size() - 1);
}

TEST(Tables, FindThePuzzleColumnByItsContent) {
  const Lines both{kA, kB};
  std::string cell_names = "id";
  for (int cell = 0; cell < kCells; ++cell) cell_names += ",c" + std::to_string(cell);
  expect_read(
      {{"x,y\n$a,$A\n$b,$B\n", both},
       {"$a,$A\n$b,$B\n", both},
       {"Puzzle;Aufgabe;Lösung\n1;$A;$a\n2;$B;$b\n", both},
       {"sep=;\n\"Title, long\";;\n;;\n\"id\";\"grid\";\"note\"\n\"1\";\"$A\";\"a\nb\"\n;;\n2;$B\n",
        both},
       {"puzzle,state,canonical\n$A,$a,$C\n$B,$C,$C\n", both},
       {"#,puzzle\n#1,$A\n#2,$B\n", both},
       {"puzzle,level\n$A,1\npuzzle,level\n$B,2\nTotal,3\nExported today\n", both},
       {"| id | puzzle |\n|---|---|\n| 1 | $A |\n| 2 | $B |\n", both},
       {"puzzle\n'" + zeros(kA) + "\n\"=\"\"" + zeros(kB) + "\"\"\"\n", both},
       {"id,puzzle\n1,\"" + rows(kA) + "\"\n2,https://example.com/?s=$B\n", both},
       {"id,puzzle\n1,\"[" + spread(kA) + "]\"\n2,\"" + rows(kB, "ccccccccc ") + "\"\n", both},
       {"title,puzzle\n12\" single,$A\n\"Big\" one,$B\n", both},
       {spread(kA) + "\n" + spread(kB) + "\n", both},
       {spread(kA + kSolvedA) + "\n" + spread(kB + kSolvedB) + "\n", both},
       {cell_names + ",level\n1," + spread(kA) + ",2\n2," + spread(kB) + ",3\n", both},
       {"id,grid\n1,$a\n2,$b\n", {kSolvedA, kSolvedB}},
       {"puzzle,solution\n$a,$a\n$B,$b\n", {kSolvedA, kB}}});
}

TEST(Tables, RefuseRowsAndColumnsInDoubt) {
  expect_refused(
      {{"a,b\n$A,$B\n",
        "line 1: \"a\" and \"b\" could each be the puzzle; column= names the one to read"},
       {"puzzle,other\n" + repeated("$A,\n", 300) + "$A,$B\n",
        "line 302: \"puzzle\" and \"other\""},
       {"id,solution\n1,$a\n", "there is no puzzle"},
       {"puzzle,solution\n$A,$a\n,$b\n", "line 3: the puzzle is missing"},
       {"id,puzzle,level\n1,$A,2\n2,,3\n", "line 3: the puzzle is missing"},
       {"id,puzzle\n1,12345\n2,$A\n", "line 2: 5 cells"},
       {"id,puzzle\n1,abc\n", "line 2: cell 1 is \"a\""},
       {"id,puzzle,solution\n1,$A,$a\n$B,$b\n", "line 3: the grid in \"puzzle\" is full"},
       {"title,puzzle\nOne,$A\nTwo, too,$B\n", "the row has 3 fields and the header 2"},
       {"title,puzzle\nOne,$A\n\"Two,$B\nThree,$C\n", "line 3: a quote is never closed"},
       {"title,puzzle\n\"One,$A\nTwo\",$B\n", "line 2: a quoted field runs on"},
       {"quizzes;solutions\n8,00001E+78;5,98135E+80\n", "line 2: a spreadsheet turned"},
       {"1,8.00001E+78,$a\n", "line 1: a spreadsheet turned"},
       {"puzzle,solution\n", "holds no puzzle"},
       {spread(kA) + "\n" + spread(kB.substr(1)) + "\n", "line 2: 80 cells"},
       {spread(kA) + "\n" + spread(kB) + ",5\n", "line 2: 82 cells"}});
  expect_refused({{"a,b\n$A,$B\n", "\"c\" is not among \"a\", \"b\""}}, {.column = "c"});
}

TEST(Tables, ReadTheChosenColumn) {
  expect_read({{"a,Copy\n$A,$B\n", {kB}}, {"puzzle,copy\n$A,$a\n", {kSolvedA}}},
              {.column = "copy"});
  expect_read({{"a,b\n$A,$B\n", {kB}}, {"$A,$B\n", {kB}}}, {.column = "2"});
}

TEST(Tables, RefuseRoundingOnlyWhenEveryRowShowsIt) {
  const std::string rounded = "600000201030005" + repeated("0", 66);
  const std::string grid = replaced(rounded, "0", ".");
  expect_read({{"puzzle\n" + rounded + "\n" + zeros(kA) + "\n", {grid, kA}},
               {rounded + "\n", {grid}},
               {"puzzle\n" + grid + "\n", {grid}}});
  expect_refused(
      {{"1," + rounded + "\n2," + rounded + "\n", "line 1: only the first 15 digits"},
       {"puzzle,solution\n" + rounded + "," + kSolvedA.substr(0, 15) + repeated("0", 66) + "\n",
        "line 2: only the first 15 digits"},
       // Two to the power of 268, as a program prints a double in full.
       {"puzzle\n474284397516047136454946754595585670566993857190463750305618264096412179005177856"
        "\n",
        "line 2: only the first 15 digits"}});
}

TEST(Tables, KeepTitleAuthorSourceDateAndTheRest) {
  const Outcome outcome =
      read(filled("Name,TITLE,Setter,Publisher,Date,x,x,puzzle\nn,Caf\xE9,a,p,25/12/"
                  "2023,1,2,$A,more\n,,,,soon,,,$B\n"),
           {.encoding = "windows-1252"});
  ASSERT_EQ(outcome.about.size(), 2) << outcome.error;
  EXPECT_TRUE((outcome.about[0] ==
               Description{"Café",
                           "a",
                           "p",
                           Date{2023, 12, 25},
                           {{"Name", "n"}, {"x", "1"}, {"x (3)", "2"}, {"field 9", "more"}}}));
  EXPECT_TRUE((outcome.about[1] == Description{.details = {{"Date", "soon"}}}));
  EXPECT_THAT(outcome.notices, HasSubstr("line 3: a date in \"Date\" names no day, month or year"));
}

TEST(Tables, SkipInvalidRowsOnRequest) {
  const Outcome outcome =
      read(filled("t,puzzle\n\"a\nb\",$A\nc,123\n\"d,$B\ne,$C\n"), {.skip_invalid = true});
  EXPECT_THAT(outcome.grids, ElementsAre(kA, kC));
  EXPECT_THAT(outcome.lines, ElementsAre(2, 6));
  EXPECT_THAT(outcome.skipped_lines(), ElementsAre(4, 5));
}

TEST(Sheets, FindTheirGrids) {
  const std::string gap = ",,,,,,,,\n";
  const std::string empty_top = repeated(".", 9) + kB.substr(9);
  std::string pair;
  for (int cell = 0; cell < kCells; cell += kSide)
    pair += kA.substr(cell, kSide) + kB.substr(cell, kSide);
  expect_read({{sheet(empty_top), {empty_top}},
               {gap + sheet(kA) + gap + gap, {kA}},
               {sheet(kA) + gap + sheet(empty_top) + gap + sheet(kC), {kA, empty_top, kC}},
               {sheet(kA) + sheet(kB) + "\n" + sheet(kC), {kA, kB, kC}},
               {"Monday,,,,,,,,\n" + sheet(kA) + "Solution,,,,,,,,\n" + sheet(kSolvedA) +
                    "Puzzle,2,,,,,,,\n" + sheet(kB),
                {kA, kB}},
               {sheet(kA, ",,c,c,c,c,c,c,c,c,c,\n"), {kA}},
               {sheet(kA, "\"c\";\"c\";\"c\";\"c\";\"c\";\"c\";\"c\";\"c\";\"c\"\n"), {kA}},
               {"A,B,C,D,E,F,G,H,I\n" + sheet(kA), {kA}},
               {"0,1,2,3,4,5,6,7,8\n" + sheet(zeros(kA)), {kA}},
               {",1,2,3,4,5,6,7,8,9\n" + sheet(kA, "#,c,c,c,c,c,c,c,c,c\n"), {kA}},
               {rows(zeros(kA), "c.0,c.0,c.0,c.0,c.0,c.0,c.0,c.0,c.0\n"), {kA}},
               {sheet(kA, "c\tc\tc\tc\tc\tc\tc\tc\tc\tok\n"), {kA}},
               {sheet(kA, "c|c|c|c|c|c|c|c|c\n"), {kA}},
               {sheet(pair, "c,c,c,c,c,c,c,c,c,,c,c,c,c,c,c,c,c,c\n"), {kA, kB}}});
}

TEST(Sheets, AreRefusedWhereTheGridIsInDoubt) {
  const std::string gap = ",,,,,,,,\n";
  expect_refused(
      {{sheet(kA.substr(9)), "line 1: grid has 8 rows"},
       {"2\n" + sheet(zeros(kA)), "line 1: count line says 2"},
       {sheet(kA.substr(0, 27)) + gap + sheet(kA.substr(27)), "line 1: grid has 10 rows"},
       {gap + sheet(kA.substr(9)) + gap, "in doubt where the grid starts"},
       {sheet(kA.substr(0, 27)) + "1,,,,,,,\n" + sheet(kA.substr(36)), "line 4: row has 8 cells"},
       {sheet(kA, "c,c,c,c,c,c,c,c,c,5\n"), "row has 10 cells"},
       {replaced(sheet(kA), "5", "25"), "line 1: a cell holds several digits"},
       {replaced(sheet(kA), "4,1", "4,l"), "line 1, column 2"},
       {repeated("1,,12,,,16,,3,,,10,,,,7,\n", 16), "line 1: a 16x16 grid must"},
       {repeated("1,,3,,,6\n", 6), "line 1: a 6x6 grid must"},
       {sheet(kA) + "\n" + rows(kB), "line 11: this row lacks the separators"}});
}

}  // namespace
}  // namespace kopi::test
