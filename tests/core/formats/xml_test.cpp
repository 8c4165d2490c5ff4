#include "files.h"

namespace kopi::test {
namespace {

std::string open_sudoku(const std::string& content) {
  return "<opensudoku>\n" + content + "</opensudoku>";
}

TEST(Xml, ReadsGamesOfEachVersion) {
  expect_read(
      {{open_sudoku("<!-- <game data='$C'/> --><game data='$A'></game><game\ndata=\"$B\"/>"),
        {kA, kB}},
       {open_sudoku("<folder><game data='version: 3&#10;" +
                    replaced(rows(kA, "c|-|0|"), ".|-|0|", "5|-|1|") + "'/></folder>"),
        {kA}},
       {open_sudoku("<game data='version: 4\n" +
                    replaced(rows(kA, "c|0|0|0|"), ".|0|0|0|", "5|0|0|1|") + "'/>"),
        {kA}}});
  EXPECT_EQ(read(filled(open_sudoku("<author>Ren\xE9</author><game data='$A'/>")),
                 {.encoding = "windows-1252"})
                .about.at(0)
                .author,
            "René");
}

TEST(Xml, RefusesFaultsAtTheirLine) {
  expect_refused(
      {{open_sudoku("<game data='$A'/>\n<game data='$B1'/>"), "line 3: 82 cells"},
       {open_sudoku("<game/>"), "line 2: the puzzle is missing"},
       {open_sudoku("<game data='version: 1&#10;1|-|0|'/>"), "line 2: the saved game has 3 values"},
       {open_sudoku("<game data='$A'/>\n<puzzle>$B</puzzle>"), "line 3: "},
       {open_sudoku("<game data='$A'/>\n<game data='$B'>"), "line 3: invalid XML"},
       {"<?xml version='1.0'?>\n<other><p>$A.</p></other>", "line 2: 82 cells"},
       {"<!DOCTYPE opensudoku [<!ENTITY a 'aa'>]>" + open_sudoku("<game data='$A'/>"),
        "line 1: XML entities"},
       {open_sudoku(repeated("<a>", 100000) + repeated("</a>", 100000)), "holds no puzzle"}});
}

}  // namespace
}  // namespace kopi::test
