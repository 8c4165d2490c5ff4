// Files that no Sudoku program wrote: source code, home-made XML, and the like.

#include <filesystem>

#include "files.h"
#include "support/files.h"

namespace kopi::test {
namespace {

// The pattern for each clue, in which R, C and D stand for its row, column and digit.
std::string clues(const std::string& grid, const std::string& pattern, char origin = '1') {
  std::string text;
  for (int cell = 0; cell < kCells; ++cell) {
    for (const char c : grid[cell] == '.' ? "" : pattern) {
      text += static_cast<char>(c == 'R'   ? origin + cell / kSide
                                : c == 'C' ? origin + cell % kSide
                                : c == 'D' ? grid[cell]
                                           : c);
    }
  }
  return text;
}

std::string mask_of(std::string grid, char clue = '1') {
  for (char& c : grid) c = static_cast<char>(c == '.' ? clue ^ 1 : clue);
  return grid;
}

// With `open` and `close` around each row of zeros and commas.
std::string listed(const std::string& grid, const std::string& open = "[",
                   const std::string& close = "], ") {
  return replaced(replaced(rows(zeros(grid), "<c, c, c, c, c, c, c, c, c>"), ">", close), "<",
                  open);
}

TEST(Layouts, SamplesGiveTheirPuzzlesOrTheirCause) {
  const std::filesystem::path folder = source_path("tests/data/more-formats");
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".expected") continue;
    ++count;
    const std::string file = read_file(folder / entry.path().stem());
    const Lines grids = lines_of(read_file(entry.path()));
    EXPECT_EQ(read(file).grids, grids) << entry.path();
    EXPECT_EQ(read(without(file, {0})).grids, Lines(grids.begin() + 1, grids.end()))
        << without(file, {0});
    if (!file.starts_with('\x1F')) expect_read({{replaced(file, "\n", "\r\n"), grids}});
  }
  EXPECT_EQ(count, 20);
  expect_refused(
      {{read_file(folder / "refuse-line-ends-lost.csv"),
        "only 1 of 5 puzzles can be told apart; the input has no line ends"},
       {read_file(folder / "refuse-named-style.ipuz"), "variant"},
       {read_file(folder / "refuse-short-row-named-like-a-total.csv"), "line 3: 80 cells"}});
}

TEST(Layouts, ArraysAreReadInAnyPunctuation) {
  const std::string flat = rows(zeros(kA), "c, ");
  for (const std::string& file : Lines{
           "int grid[9][9] = {" + listed(kA, "{", "},\n") + "};\nint main() { return 0; }\n",
           "static int[][] a = new int[][] {\n" + listed(kA, "new int[] {", "}, // row\n") + "};\n",
           "let b = vec![" + listed(kA, "vec![") + "];",
           "val b = arrayOf(" + listed(kA, "intArrayOf(", "),\n") + ")\n",
           "b = (" + listed(kA, "(", "),\n") + ")\n",
           "B = [" + rows(zeros(kA), "c c c c c c c c c;\n") + "];\n",
           "m <- matrix(c(" + flat + "), nrow = 9, byrow = TRUE)\n",
           "(def b [" + rows(zeros(kA), "[c c c c c c c c c]") + "])\n",
           "problem(1, [" + replaced(listed(kA), "0", "_") + "]).\n",
           "[" + replaced(listed(kA), "0", "None") + "]",
           "[" + listed(kA, "[", "],\n") + "]",
           "{" + listed(kA, "{", "},") + "}",
           "b = [" + rows(kA, "'ccccccccc', ") + "]\n",
           "b = [" + rows(kA, "['c','c','c','c','c','c','c','c','c'],\n") + "]\n",
           "[" + rows(zeros(kA), "[c. c. c. c. c. c. c. c. c.]\n") + "]",
           "const b = [\n" + flat.substr(0, 78) + '\n' + flat.substr(78, 78) + '\n' +
               flat.substr(156) + "\n];\n",
           "b = [\n" + rows(zeros(kA), "  c,\n") + "]\n",
           "grid:\n" + rows(zeros(kA), "  - c\n"),
           rows(kA, "c\n"),
           "rows:\n" + rows(kA, "  - \"ccccccccc\"\n"),
           "rows:\n" + rows(zeros(kA), "  - ccccccccc\n"),
           "[game]\nb = [" + listed(kA) + "]\n",
           "{'id': 1, 'puzzle': '$A'}\n",
           "[{puzzle: '$A'}]\n",
           "b = [" + clues(kA, "(R, C, D), ", '0') + "]\n",
           clues(kA, "R C D\n"),
           "row,col,value\n" + clues(kA, "R,C,D\n", '0'),
           clues(kA, "given(R,C,D).\n"),
           clues(kA, "rRcC=D\n"),
           "[" + clues(kA, "[R,C,D],") + "]",
           rows(replaced(kA, ".", " "), "c & c & c & c & c & c & c & c & c \\\\\n"),
           rows(zeros(kA), "c-c-c-c-c-c-c-c-c\n"),
           replaced(rows(zeros(kA), "c@ c@ c@ c@ c@ c@ c@ c@ c@\n"), "@",
                    ".000000000000000000e+00"),
           replaced(rows(kA), ".", "?"),
           replaced(rows(kA, "c c c c c c c c c\n"), ".", "#"),
           replaced(rows(kA), ".", "○")}) {
    expect_read({{file, {kA}}});
  }
  expect_read({{"x = [[" + listed(kA) + "], [" + listed(kB) + "]]", {kA, kB}},
               {"x = ['$A', '$B']\n", {kA, kB}},
               {"$A,$B,$C\n", {kA, kB, kC}},
               {rows(zeros(kA + kB), "c\n"), {kA, kB}}});
  EXPECT_EQ(read("const monday: number[][] = [" + listed(kA) + "];").about.at(0).title, "monday");
}

TEST(Layouts, FaultyArraysAreNeverPiecedTogether) {
  const std::string uneven =
      "4, 1, 0, 0, 0, 6, 0, 0@7, 0, 0, 6, 5, 0, 0, 0, 0, 0@" + listed(kA.substr(18), "", "@");
  for (const std::string& file : Lines{
           "b = [[" + replaced(uneven, "@", "],\n[") + "]]\n",
           "b = [\n" + replaced(uneven, "@", ",\n") + "]\n", "b = [" + listed(kA.substr(9)) + "]\n",
           rows(zeros(kA.substr(1)), "c\n"), "1\n" + rows(zeros(kA), "c\n")}) {
    EXPECT_NE(read(filled(file)).error, "") << file;
  }
}

TEST(Layouts, WhatIsNotReadIsNamed) {
  for (const std::string& unknown :
       Lines{rows(zeros(kB), "row # is c then c then c then c, c, c, c, c and c\n"),
             rows(kB, "// ccccccccc\n"), "v2~" + replaced(kB, ".", "zz") + '\n',
             rows(zeros(kB), "\\setrow{#}{c}{c}{c}{c}{c}{c}{c}{c}{c}\n"),
             clues(kB, "set(game1, R, C, D);\n")}) {
    const Outcome outcome = read((kA + '\n').append(unknown));
    const bool said = outcome.grids.size() == 2 || !outcome.error.empty() ||
                      outcome.notices.find("may be a puzzle") != std::string::npos;
    EXPECT_TRUE(said) << unknown;
  }
}

TEST(Layouts, SolutionsAreNoPuzzles) {
  for (const std::string& file :
       Lines{"Rätsel: $A\nLösung: $a\nRätsel: $B\n", "$A\n$B\nLösungen\n$a\n$b\n",
             "x = [('$A', '$a'), ('$B', '$b')]\n", "x = [\n['$A', '$a'],\n['$B', '$b'],\n]\n",
             "p = [\n'$A',\n'$B'\n]\ns = [\n'$a',\n'$b'\n]\n", R"(["$A","$a","$B","$b"])",
             "kind,grid\npuzzle,$A\nsolution,$a\npuzzle,$B\n",
             "a = [" + listed(kA) + "]\nb = [" + listed(kB) + "]\nc = [" + listed(kSolvedA) + "]\n",
             "$a " + mask_of(kA) + "\n$b " + mask_of(kB) + '\n',
             "$a," + mask_of(kA) + "\n$b," + mask_of(kB) + '\n',
             "hidden,solution\n" + mask_of(kA, '0') + ",$a\n" + mask_of(kB, '0') + ",$b\n",
             "puzzle,mask\n$A," + mask_of(kA) + "\n$B,\n",
             R"([{"solution":"$a","mask":")" + mask_of(kA) + R"("},"$B"])",
             rows(kSolvedA) + '\n' + rows(mask_of(kA)) + '\n' + rows(kB)}) {
    expect_read({{file, {kA, kB}}});
  }
  expect_refused({{"mask,solution\n" + mask_of(kA, '0') + ",$a\n", "may mean a clue or a blank"}});
}

TEST(Layouts, CaptionsMayBeFullOfDigits) {
  for (const std::string caption : {"12.3.2024", "17.05.2025:", "20240317", "2023-2024", "10:30:15",
                                    "640x480:8 JPG", "1600x1200:24 JPG", "5/3/24"}) {
    const std::string line = caption + '\n';
    const auto captioned = [&](const std::string& a, const std::string& b) {
      return std::string(line).append(a).append(line).append(b);
    };
    expect_read({{captioned(rows(kA), rows(kB)), {kA, kB}}, {captioned("$A\n", "$B\n"), {kA, kB}}});
  }
}

TEST(Layouts, XmlOfAnyShapeIsRead) {
  const auto book = [](const std::string& inner) {
    return "<book>\n" + inner + "\n<p>$B</p></book>";
  };
  for (const std::string& inner :
       Lines{"<p>$A</p>", "<p id='1' grid='$A' solution='$a'/>",
             "<s><![CDATA[\n" + rows(kA) + "]]></s>",
             "<g>" + rows(kA, "<row>ccccccccc</row>") + "</g>",
             "<g>" + rows(zeros(kA), "<f value='c'/>") + "</g>",
             "<g>" +
                 replaced(rows(kA,
                               "<tr><td>c</td><td>c</td><td>c</td><td>c</td><td>c</td><td>c</"
                               "td><td>c</td><td>c</td><td>c</td></tr>"),
                          ".", "") +
                 "</g>",
             "<g>" + clues(kA, "<cell row='R' col='C'>D</cell>") + "</g>",
             "<e><solution>$a</solution><q>$A</q><state>$C</state></e>"}) {
    expect_read({{book(inner), {kA, kB}}});
  }
  expect_read({{"<list>\n$A\n$B\n</list>", {kA, kB}}});
  for (const char* killer :
       {"<e><type>killer</type><q>$A</q></e>", "<e><q>$A</q><cages><c/></cages></e>"}) {
    expect_read({{book(killer), {kB}}});
    EXPECT_THAT(read(filled(book(killer))).notices, HasSubstr("another variant (killer)"));
  }
  const Outcome outcome = read(filled(
      "<set "
      "title='Set'><author>Desk</author><e><title>One</title><q>$A</q></e><e><q>$B</q></e></set>"));
  EXPECT_THAT(outcome.about, ElementsAre(Description{"One", "Desk"},
                                         Description{{}, "Desk", {}, {}, {{"title", "Set"}}}));
}

TEST(Layouts, KeepWhatTheirFieldsMean) {
  const std::string ipuz =
      R"({"version":"http://ipuz.org/v2","origin":"Maker 2","title":"<i>Caf&eacute;</i> &amp; &#x263A; 1 < 2","author":"A&lt;B","puzzle":"$A"})";
  EXPECT_THAT(read(filled(ipuz)).about,
              ElementsAre(Description{"Café & ☺ 1 < 2", "A<B", {}, {}, {{"origin", "Maker 2"}}}));
  EXPECT_EQ(read("#Agsf\n" + rows(kA)).about.at(0).author, "gsf");
  EXPECT_FALSE(read("#Archive\n" + rows(kA)).about.at(0).author);
  EXPECT_FALSE(read("sep=,\n" + rows(zeros(kA), "c,c,c,c,c,c,c,c,c\n")).about.at(0).title);
  expect_refused(
      {{"title,author,puzzle\nOne,Desk,$A\nTotal,Desk,\n", "line 3: the puzzle is missing"},
       {"title,puzzle\nOne,$A\nAverage," + zeros(kA).substr(0, 80) + '\n', "line 3: 80 cells"},
       {"1," + rows(zeros(kA.substr(2)), "c,") + "17\n", "cell 81 is \"17\""},
       {"$A\n" + kB.substr(1) + "┼\n", "cell 81 is \"┼\""},
       {"$A,One$B,Two$C,Three", "no line ends"}});
}

TEST(Layouts, ADrawnGridWithAnEmptyEdgeLiesWhereItSolves) {
  const std::string proper =
      "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
  const std::string gap = ",,,,,,,,\n";
  expect_read({{replaced(rows(proper, "c,c,c,c,c,c,c,c,c\n"), ".", "") + gap, {proper}}});
}

}  // namespace
}  // namespace kopi::test
