#include "files.h"

namespace kopi::test {
namespace {

// The files below have single quotes in place of double ones.
std::string json(const std::string& text) {
  return replaced(text, "'", "\"");
}

std::string array_of(const std::string& grid, std::string_view pattern = "[c,c,c,c,c,c,c,c,c],") {
  std::string text = "[" + rows(grid, pattern);
  text.back() = ']';
  return text;
}

std::string ipuz(const std::string& more, const std::string& puzzle = array_of(zeros(kA))) {
  return json("{'version':'http://ipuz.org/v2'," + more + "'puzzle':" + puzzle + "}");
}

TEST(Json, FindsGridsInAnyShape) {
  const Lines both{kA, kB};
  const std::string a = array_of(zeros(kA));
  const std::string b = array_of(zeros(kB));
  std::vector<Readable> cases{
      {a, {kA}},
      {"[" + a + "," + b + "]", both},
      {a + "\n" + array_of(zeros(kB), "c,") + "\n", both},
      {"[" + array_of(kA, "'ccccccccc',") + "," + replaced(array_of(kB, "'c',"), ".", "") + "]",
       both},
      {replaced(a, "0", "-1"), {kA}},
      {"{'puzzle':" + zeros(kA) + "}", {kA}},
      {"{'newboard':{'grids':[{'value':" + a + ",'solution':" + array_of(kSolvedA) +
           "}],'results':1}}",
       {kA}},
      {"{'easy':['$A'],'hard':['$B'],'tags':['x']}", both},
      {"{'monday':'$A','tuesday':{'grid':'$B'}}", both},
      {"{'puzzles':['$A','$B'],'solutions':['$a','$b']}", both},
      {"{'puzzle':{'0':'$A','1':'$B'},'solution':{'0':'$a','1':'$b'}}", both},
      {"{'columns':['id','p','s'],'data':[[1,'$A','$a'],[2,'$B','$b']]}", both},
      {"{'meta':'v1'}\n{'x':'$a','y':'$A'}\n\n{'puzzle':'$B','state':'$C'}", both},
      {"{'grid':'$A','canonical':'$C'}{'grid':'$B'}", both},
      {"// exported\n```json\n['$A',\n'$B']\n```\n", both},
      {"[{'puzzle':'$A','dates':['2024-01-01','2024-01-02','2024-01-03','2024-01-04']}]", {kA}},
      {replaced(array_of(zeros(kA), "{'value':c,'fixed':true},"), "0,'fixed':true",
                "5,'fixed':false"),
       {kA}},
      {"{'puzzles':['$A'],'ratings':[" + repeated("1,", 50) + "2]}", {kA}},
      {"ipuz(" + ipuz("") + ")", {kA}},
      {ipuz("'empty':'#',",
            replaced(replaced(array_of(zeros(kA)), "0", "'#'"), "4", "{'given':4}")),
       {kA}},
      {ipuz("'saved':" + b + ",'cages':[],"), {kA}}};
  for (Readable& each : cases) each.file = json(each.file);
  expect_read(cases);
}

TEST(Json, RefusesWhatIsNoGrid) {
  std::vector<Refusable> cases{
      {"['$A',\n'abc']", "line 2: cell 1 is \"a\""},
      {"['$A',\nnull]", "line 2: the puzzle is missing"},
      {"{'puzzle':'$A'}\n{'puzzle':'123','solution':'$b'}\n", "line 2: 3 cells"},
      {"{'puzzle':'$A'}\n{'id':2}\n", "line 2: the record has no puzzle"},
      {"{'puzzle':'$A'}\n{'solution':'$b'}\n", "line 2: there is no puzzle"},
      {"{'a':'$A','b':'$B'}\n{'a':'$A','b':'$B'}\n", "line 1: \"a\" and \"b\" could each be"},
      {"{'puzzle':'$A','more':['$B']}", "\"puzzle\" and \"more\" could each be"},
      {"{'puzzle':8.00001e+78}", "scientific notation"},
      {"{'puzzle':\n" + array_of(zeros(kA.substr(9))) + "}", "line 2: grid has 8 rows"},
      {replaced(array_of(zeros(kA)), "[4,1,", "[4,"), "row 1 has 8 cells"},
      {replaced(array_of(zeros(kA)), "[4,1,", "[4,10,"), "row 1, column 2 is \"10\""},
      {replaced(array_of(zeros(kA)), "0", "[1,2]"), "pencil-mark"},
      {array_of(zeros(kA.substr(1)), "c,"), "80 cells"},
      {array_of(zeros(kA.substr(0, 16)), "[c,c,c,c],"), "a 4x4 grid must"},
      {"{'board':'$a','given':[" + repeated("true,false,", 40) + "true]}", "a player's"},
      {"{'type':'Jigsaw','puzzles':['$A']}", "variant (jigsaw)"},
      {"{'puzzle':'$A','constraints':{'thermos':[[1,2]]}}", "variant (thermo)"},
      {ipuz("'kind':['http://ipuz.org/crossword#1'],"), "crossword"},
      {ipuz("'charset':'123456',"), "charset has 6"},
      {ipuz("'boxes':false,"), "variant (jigsaw)"},
      {"[\n'$A',\n'$B',\n]", "line 4: invalid JSON at \"]\"; remove the comma"},
      {"[\n'$A',\n'$B'", "line 3: the JSON is cut short"},
      {"{'title':'a\\u0000','puzzle':'$A'}", "NUL"},
      {"[]", "holds no puzzle"},
      {"{'puzzles':[]}", "holds no puzzle"},
      {"{}", "holds no puzzle"}};
  for (Refusable& each : cases) each.file = json(each.file);
  expect_refused(cases);
}

TEST(Json, ReadsTheChosenField) {
  expect_read({{json("{'a':'$A','b':'$B'}\n{'a':'$B','b':'$C'}"), {kB, kC}},
               {json("{'rows':[{'a':'$A','b':'$B'}]}"), {kB}},
               {json("{'a':['$A'],'b':['$B','$C']}"), {kB, kC}}},
              {.column = "b"});
}

TEST(Json, DescribesAPuzzleByWhatSurroundsIt) {
  const Outcome outcome = read(filled(json(
      "{'title':'Set','author':'Desk','puzzles':[{'grid':'$A','author':'Guest','tags':[1, 'a b'],"
      "'meta':{'title':'\\u00e9'}},'$B'],'date':'2024-03-01T10:00:00Z'}")));
  ASSERT_EQ(outcome.about.size(), 2) << outcome.error;
  EXPECT_TRUE((outcome.about[0] ==
               Description{"é", "Guest", {}, Date{2024, 3, 1}, {{"tags", "[1,\"a b\"]"}}}));
  EXPECT_TRUE(
      (outcome.about[1] == Description{{}, "Desk", {}, Date{2024, 3, 1}, {{"title", "Set"}}}));
}

TEST(Json, SkipsOnlyTheBrokenLines) {
  for (const std::string bad : {"{'puzzle':'12", "{'puzzle':", "{'id':1,", "{'puzzle':'12'}",
                                "not JSON at all", "{'puzzle' 1}"}) {
    const Outcome outcome =
        read(filled(json("{'puzzle':'$A'}\n" + bad + "\n{'puzzle':'$B'}\n{'puzzle':'$C'}\n")),
             {.skip_invalid = true});
    EXPECT_THAT(outcome.lines, ElementsAre(1, 3, 4)) << bad << outcome.error;
    EXPECT_THAT(outcome.skipped_lines(), ElementsAre(2)) << bad;
  }
}

TEST(Json, StreamsALargeArray) {
  const std::string elements = repeated(filled(json("{'puzzle':'$A'},\r\n")), 2000);
  const Outcome outcome = read("[" + elements + json("'" + kB + "']"));
  ASSERT_EQ(outcome.grids.size(), 2001) << outcome.error;
  EXPECT_EQ(outcome.lines.back(), 2001);
  expect_refused({{"[" + elements, "line 2001: the JSON is cut short"},
                  {"[" + elements + "]", "line 2001: "}});
}

}  // namespace
}  // namespace kopi::test
