// Puzzles that stand inside something else: a quotation, a prompt, a record or a saved game.

#include <fmt/format.h>

#include "core/text/text.h"
#include "files.h"

namespace kopi::test {
namespace {

TEST(Embedded, RowsOfXmlAreReadWhateverStandsBesideThem) {
  const auto in_rows = [](const std::string& grid) {
    return rows(zeros(grid), "<row>ccccccccc</row>\n");
  };
  expect_read(
      {{"<all><one>" + in_rows(kA) + "</one><one><title>B</title>" + in_rows(kB) + "</one></all>",
        {kA, kB}},
       {"<one><grid>" + in_rows(kA) + "</grid><solution>" + in_rows(kSolvedA) + "</solution></one>",
        {kA}},
       {"<one>" + rows(kA, "<row# values='ccccccccc'/>") + "</one>", {kA}}});
}

TEST(Embedded, AKeyTellsAFilledGridOnEitherSideOfItsPuzzle) {
  const std::string begun = kSolvedA.substr(0, 20) + kA.substr(20);
  expect_read({{"- output: '$a'\n  prompt: Solve $A now\n- output: '$b'\n  prompt: Solve $B now\n",
                {kA, kB}},
               {"givens:\n" + rows(kA) + "state:\n" + rows(begun), {kA}},
               {"- current: " + begun + "\n  puzzle: $A\n- current: $B\n", {kA, kB}},
               {"Easier:\n" + rows(begun) + "Harder:\n" + rows(kA), {begun, kA}}});
}

TEST(Embedded, AQuoteMayNameItsWriterAndPlacedCellsMayBeEntries) {
  const std::string reply = "Ann wrote:\n" + rows(kA, "Ann> ccccccccc\n");
  std::string xml = "<sudoku><cell row='1' col='3' given='false'>2</cell>";
  for (int cell = 0; cell < kCells; ++cell) {
    if (kA[cell] == '.') continue;
    xml += fmt::format("<cell row='{}' col='{}'>{}</cell>", cell / kSide + 1, cell % kSide + 1,
                       kA[cell]);
  }
  expect_read({{reply, {kA}}, {xml + "</sudoku>", {kA}}});
}

TEST(Embedded, RowsOfYamlMayHaveAnyWordForABlank) {
  for (const char* blank : {"null", "~", "None"}) {
    const auto item = [&](const std::string& name, const std::string& grid) {
      return "  - name: " + name + "\n    grid:\n" +
             replaced(rows(grid, "      - [c, c, c, c, c, c, c, c, c]\n"), ".", blank);
    };
    const Outcome outcome = read("puzzles:\n" + item("One", kA) + item("Two", kB));
    EXPECT_THAT(outcome.grids, ElementsAre(kA, kB)) << outcome.error;
    EXPECT_EQ(outcome.about.at(1).title, "Two");
  }
}

TEST(Embedded, AReplyMayQuoteAGrid) {
  for (const char* row :
       {"> ccccccccc\n", "> > | c c c | c c c | c c c |\n", ">c,c,c,c,c,c,c,c,c\n"})
    expect_read({{"Bob wrote:\n>\n" + rows(kA, row) + "\nMine:\n" + rows(kB), {kA, kB}}});
}

TEST(Embedded, ASavedGameGivesItsCluesAlone) {
  const std::string game =
      "SAVEFILE:9:Portable\nPARAMS  :3:3x3\nDESC    :81:" + replaced(kA, ".", "a") +
      "\nMOVE    :6:R2,0,2\n";
  expect_read({{game, {kA}}});
  EXPECT_THAT(read(game).notices, HasSubstr("entries were left out"));
  expect_read({{replaced(game, "3:3x3", "4:3x3x"), {kA + "/diagonal"}}});
}

TEST(Embedded, APuzzleInATextOutranksItsSolution) {
  for (const std::string& text :
       {"Solve " + kA,
        "Solve this:\n" + replaced(rows(kA, "c c c c c c c c c\n"), ".", "?") + "Go."}) {
    const std::string quoted = json_string(text);
    expect_read(
        {{R"({"text": )" + quoted + R"(, "board": "$a"})", {kA}},
         {R"({"messages": [{"role": "system", "content": "Hi"}, {"role": "user", "content": )" +
              quoted + R"(}, {"role": "assistant", "content": "It is $a"}]})",
          {kA}},
         {"text,out\n\"" + text + "\",$a\n", {kA}},
         {"<all><one><text>" + text + "</text><out>$a</out></one></all>", {kA}}});
  }
  expect_refused(
      {{R"({"text": ")" + repeated("r1c2=5 ", 20) + R"(", "out": "$a"})", "may give its clues"}});
}

TEST(Embedded, TheRulesAboveAGridAreNotItsTitle) {
  EXPECT_FALSE(read("Fill the grid so that each row\nholds the digits 1 to 9.\n" + rows(kA))
                   .about.at(0)
                   .title);
}

}  // namespace
}  // namespace kopi::test
