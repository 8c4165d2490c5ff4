#include <fmt/format.h>

#include <filesystem>

#include "core/text/text.h"
#include "files.h"
#include "support/files.h"
#include "zips.h"

namespace kopi::test {
namespace {

const std::string kFour = "4.2..........1.4";
const std::string kSix = ".2......14.2..23.51.52..3.65......6.";
// It has many solutions without its diagonals.
const std::string kCross =
    "3...4..5...9..3142....6..3.89.......................18.6..5....9756..3...2..3...7";
const std::string kPieces =
    "2.7.9...5.9.17.....2..6.1.....7....2.1.523.6.1....7.....6.1..2.....59.8.7...3.5.4";
const std::string kPiecesMap =
    "abbbcccccabbbccddcabbbefddcaeeeeffddaeeeeffddaggghhfidaaghhffiigaghhhfiiggghhiiii";
const std::string kPacked =
    "N4IgzglgXgpiBcAWANCALhNAbO8QBUIA7ATwAJBkchFQHMAnCAEwQG0XQA3AQywFdcUIGhA4wiCNHX4BfZMFmce/BA"
    "CZaIsRKkwF0gLrJ2uuboNGTF+WflyQ3PrgCM60ePiSZlu0oEvN77X0DEEYILhoAeyIeAFotGSA";
const std::string kPackedThermometer =
    "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc4lU0IiYA7BAFwyoF9lgvjyqEAJlr0mrdjF4cAuskJTuU2fMWq"
    "eyntxClK1AIwiGzeG05rt/ainSjjpydNkgWACxgYAtgHsPMFu/xQMghGGDB8PBAAJUEAYT0QVBjYwRBHGQ4gA=";

std::string board_sample(const std::string& name) {
  return read_file(source_path("tests/data/boards") / name);
}

// Rows of `side` cells, with `between` after each but the last.
std::string square(const std::string& cells, std::size_t side, const std::string& between = "") {
  return rows(cells, repeated("c" + between, side - 1) + "c\n");
}

std::string respelt(std::string cells, const Lines& symbols) {
  for (std::size_t digit = 1; digit <= symbols.size(); ++digit)
    cells = replaced(cells, std::to_string(digit), symbols[digit - 1]);
  return cells;
}

std::string quotes(const std::string& text) {
  return replaced(text, "'", "\"");
}

TEST(OtherKinds, ALongListIsReadLikeAShortOne) {
  const std::string turned = kSix + "/boxes=3x2";
  const std::string jigsaw = kPieces + "/regions=" + kPiecesMap;
  for (const std::string& grid : {kFour, kSix, kCross + "/diagonal", jigsaw}) {
    for (const char* ending : {"\n", "\r\n"}) {
      Lines grids(600, grid);
      grids[400] = turned;
      std::string list;
      for (const std::string& line : grids) list.append(line).append(ending);
      grids.push_back(jigsaw);
      EXPECT_EQ(read(fmt::format("{}{}\n{}\n", list, kPieces, kPiecesMap)).grids, grids) << grid;
    }
  }
}

TEST(OtherKinds, SamplesGiveTheirPuzzlesAloneAndInAZip) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/boards"))) {
    const std::string name = entry.path().stem();
    if (entry.path().extension() != ".expected" || contains(name, ".pdf") || contains(name, ".jpg"))
      continue;
    ++count;
    const Lines grids = lines_of(read_file(entry.path()));
    EXPECT_EQ(read(board_sample(name)).grids, grids) << name;
    EXPECT_EQ(read(zipped({{name, board_sample(name)}}), {.descriptions = false}).grids, grids)
        << name;
  }
  EXPECT_GE(count, 10);
}

TEST(OtherKinds, TheNotationIsReadInEveryFamily) {
  const std::string list = read_file(source_path("tests/data/boards.txt"));
  const std::string joined(trimmed(list));
  expect_read({{list, lines_of(list)},
               {"puzzle,title\n" + replaced(list, "\n", ",Monday\n"), lines_of(list)},
               {quotes("['" + replaced(joined, "\n", "','") + "']"), lines_of(list)},
               {"<a><p>" + replaced(joined, "\n", "</p><p>") + "</p></a>", lines_of(list)}});
}

TEST(OtherKinds, AnySideIsReadInEveryLayout) {
  const std::string sixteen = lines_of(board_sample("letters-16.txt.expected")).at(0);
  for (const auto& [cells, side] : {std::pair{kFour, 4}, {kSix, 6}, {sixteen, 16}}) {
    const std::string sheet = replaced(square(cells, side, ","), ".", "");
    const std::string array = "[[" + replaced(square(cells, side, "','"), "\n", "'],['");
    for (const std::string& file :
         {fmt::format("{0}\n{0} Daily\n", cells), square(cells, side) + square(cells, side),
          "One\n" + square(cells, side, " ") + "\nTwo\n" + square(cells, side, " | "),
          fmt::format("{0}\n{0}", sheet),
          zipped({{"a.csv", sheet}, {"b.txt", square(cells, side)}}),
          quotes("{'a':['" + cells + "'],'b':[['" + array.substr(2, array.size() - 5) + "]}")}) {
      expect_read({{file, {cells, cells}}});
    }
    EXPECT_EQ(read_single_grid(square(cells, side, " ")).text(), cells);
  }
  expect_read({{"grid = [[4, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 4]]\n", {kFour}},
               {"4\n" + square(kFour, 4, " "), {kFour}},
               {repeated(kFour + "\n", 16), Lines(16, kFour)}});
}

TEST(OtherKinds, AnySymbolsStandForTheDigits) {
  for (const Lines& symbols : {Lines{"A", "B", "C", "D", "E", "F", "G", "H", "I"},
                               Lines{"1", "2", "3", "4", "5", "6", "7", "Q", "R"},
                               Lines{"α", "β", "γ", "δ", "ε", "ζ", "η", "θ", "ι"},
                               Lines{"١", "٢", "٣", "٤", "٥", "٦", "٧", "٨", "٩"},
                               Lines{"一", "二", "三", "四", "五", "六", "七", "八", "九"}}) {
    expect_read({{respelt(kCross, symbols) + "\n", {kCross}},
                 {respelt(square(kCross, 9, " "), symbols), {kCross}},
                 {respelt(replaced(square(kCross, 9, ";"), ".", ""), symbols), {kCross}},
                 {"id,puzzle\n7," + respelt(kCross, symbols) + "\n", {kCross}}});
    EXPECT_EQ(read_single_grid(respelt(kCross, symbols)).text(), kCross);
  }
  const std::string letters = respelt(kA, {"A", "B", "C", "D", "E", "F", "G", "H", "I"});
  expect_refused({{letters + "\n" + letters.substr(1) + "\n", "line 2: "},
                  {"$A\n" + replaced(kB, "9", "g") + "\n", "line 2: "}});
}

TEST(OtherKinds, ACutOffLineStaysAFault) {
  const std::string cut = "1.2.......3....4......5.........6...";
  expect_read({{"$A\n" + kSix + "\n" + kFour + "\n", {kA, kSix, kFour}}, {cut + "\n", {cut}}});
  expect_refused({{"$A\n" + cut + "\n", "line 2: 36 cells, expected 81"},
                  {"........1..2..3.\n$A\n", "line 1: 16 cells, expected 81"},
                  {"id,puzzle\n1," + cut + "\n2,$A\n", "line 2: 36 cells, expected 81"}});
  expect_read({{"id,puzzle\n0001002003004000,$A\n", {kA}}, {"0001002003004000 $A\n", {kA}}});
}

TEST(OtherKinds, AFaultySmallPuzzleIsReadWhereTheFileShowsItsSize) {
  const std::string loose = "1.2.......3....4......5.........6...";
  // Its last cells would put two 3s in a row of a 9x9.
  const std::string no_classic = "............2..........6..2.31.34...";
  expect_read({{"type,puzzle\nClassic,$A\n6x6," + loose + "\n", {kA, loose}},
               {"size,puzzle\n9,$A\n6," + loose + "\n", {kA, loose}},
               {"title,puzzle\nOne,$A\nMini 6 × 6," + loose + "\n", {kA, loose}},
               {quotes("['$A',{'size':6,'puzzle':'" + loose + "'}]"), {kA, loose}},
               {"$A\n" + loose + "\n" + kSix + "\n", {kA, loose, kSix}},
               {"$A\n" + no_classic + "\n", {kA, no_classic}}});
  expect_refused({{"size,puzzle\n9,$A\n9," + loose + "\n", "line 3: 36 cells, expected 81"},
                  {"$A\n" + loose + "\n" + kFour + "\n", "line 2: 36 cells, expected 81"}});
}

TEST(OtherKinds, TheCommasOfAGameIdPartNoFields) {
  // Its sums have 81 characters, as a grid has.
  const std::string id =
      "3x3k:zzzc,a__a_b_____aa______a_a__a__a______b__aa_a_a_____aaa_ba_ba__a__a__a__aaa_aaa__aaa_"
      "aab__a_aab_aaa_,24a7_15_4a9_15e15_6a6a4_13a11b16_7_13a3b29d19a11_7c9_9_22c9e10a5a13_26a10a11"
      "a12_17a9b9h";
  const std::string killer = read(id, {.format = Format::kList}).grids.at(0);
  EXPECT_THAT(killer, HasSubstr("/cage=24:1.2."));
  expect_read({{id + "\n", {killer}},
               {"7," + id + ",hard\n8,$A,easy\n", {killer, kA}},
               {"puzzle,title\n" + id + ",Monday\n$A,Tuesday\n", {killer, kA}}});
}

TEST(OtherKinds, AListOfSmallGridsIsNoLargeOne) {
  const auto list = [](const std::string& item, std::size_t count) {
    return "[" + repeated(item + ",", count - 1) + item + "]";
  };
  for (const std::size_t count : {4, 5, 9, 16}) {
    for (const std::string& item :
         Lines{"[4,0,2,0,0,0,0,0,0,0,0,0,0,1,0,4]", "[[4,0,2,0],[0,0,0,0],[0,0,0,0],[0,1,0,4]]",
               quotes("'" + kFour + "'")})
      expect_read({{list(item, count), Lines(count, kFour)}});
  }
}

TEST(OtherKinds, AKillerNeedsNoGridBesideItsCages) {
  const std::string one = quotes("{'size':4,'cages':[{'sum':3,'cells':[[0,0],[0,1]]}]}");
  const std::string halves = quotes(
      "{'cages':[{'sum':10,'cells':[0,1,2,3]},{'sum':10,'cells':[4,5,6,7]},"
      "{'sum':10,'cells':[8,9,12,13]},{'sum':10,'cells':[10,11,14,15]}]}");
  const std::string blanks(16, '.'), killer = blanks + "/cage=3:1.2";
  expect_read(
      {{one, {killer}},
       {replaced(replaced(one, "0", "0.0"), "3", "3.0"), {killer}},
       {zipped({{"a.json", "{\"puzzles\":[" + one + "," + one + "]}"}}), {killer, killer}},
       {halves,
        {blanks + "/cage=10:1.2.3.4/cage=10:5.6.7.8/cage=10:9.10.13.14/cage=10:11.12.15.16"}}});
}

TEST(OtherKinds, WordsStandForTheDigits) {
  for (const char* between : {" ", ",", " | "}) {
    const std::string grid =
        respelt(square("4.2...3......1.4", 4, between), {"cat", "dog", "hen", "äpfel"});
    expect_read({{fmt::format("{0}\n{0}", grid), Lines(2, "4.2...3......1.4")}});
  }
  EXPECT_EQ(read(repeated("all work no play\n", 4) + "$A\n").notices.find("variant"),
            std::string::npos);
}

TEST(OtherKinds, TheCluesShowWhichWayTheBoxesLie) {
  std::string turned;
  for (int cell = 0; cell < 36; ++cell) turned += kSix[cell % 6 * 6 + cell / 6];
  expect_read({{square(turned, 6), {turned + "/boxes=3x2"}}});
}

TEST(OtherKinds, AMapOfRegionsGoesWithItsClues) {
  const std::string jigsaw = kPieces + "/regions=" + kPiecesMap;
  std::string from_zero = kPiecesMap;
  for (char& c : from_zero) c = static_cast<char>(c - 'a' + '0');
  for (const std::string& map : {kPiecesMap, from_zero}) {
    expect_read(
        {{rows(kA) + "\n" + rows(map) + "\n" + rows(kPieces), {kA, jigsaw}},
         {rows(kPieces) + "Regions\n" + rows(map) + "\n" + rows(kB), {jigsaw, kB}},
         {repeated(fmt::format("{}\n{}\n", kPieces, map), 3), Lines(3, jigsaw)},
         {fmt::format("{} {}\n", kPieces, map), {jigsaw}},
         {fmt::format("puzzle,layout\n{},{}\n", kPieces, map), {jigsaw}},
         {quotes(fmt::format("{{'regions':'{}','puzzle':'{}'}}", map, kPieces)), {jigsaw}}});
  }
}

TEST(OtherKinds, RulesAreTakenFromWhatTheFileSays) {
  const std::string cross = kCross + "/diagonal";
  const std::vector<Readable> cases{
      {"Sudoku X\n" + repeated(kCross + "\n", 4) + "$A\n", {cross, cross, cross, cross, kA}},
      {"# Diagonal\nNo. 1\n" + rows(kCross) + "No. 2\n" + rows(kCross), {cross, cross}},
      {"Type: X\n$A\n", {kA + "/diagonal"}},
      {"title,puzzle\nDiagonal 3," + kCross + "\nHyper hard,$A\n", {cross, kA}},
      {"type,puzzle\nMini X," + kCross + "\ndiag," + kCross + "\nVery hard," + kCross + "\n",
       {cross, cross, kCross}},
      {"symmetry,puzzle\ndiagonal," + kCross + "\n", {kCross}},
      {"https://example.com/SudokuX.htm?bd=$A\n", {kA + "/diagonal"}},
      {"puzzle,cages\n$A,\n$B,r1c1+r1c2=12\n", {kA, kB + "/cage=12:1.2"}},
      {quotes("{'diagonal':true,'puzzles':['$A']}"), {kA + "/diagonal"}},
      {quotes("{'puzzle':'$A','cages':[{'sum':7,'cells':[[0,0],[1,0]]}]}"), {kA + "/cage=7:1.10"}},
      {quotes("{'kind':['http://ipuz.org/sudoku/hypersudoku#1'],'puzzle':'$A'}"),
       {kA + "/windows"}},
      {"https://www.f-puzzles.com/?load=" + kPacked + "\n", {kFour + "/extra=1.6.11.16"}},
      {"url\nhttps://sudokupad.app/fpuzzles" + replaced(kPacked, "/", "%2F") + "\n",
       {kFour + "/extra=1.6.11.16"}}};
  expect_read(cases);
  expect_read(cases, {.descriptions = false});
  EXPECT_EQ(read("https://f-puzzles.com/?load=" + kPacked).about.at(0).title, "Tiny ✓");
  expect_refused({{"https://f-puzzles.com/?load=" + kPacked.substr(0, 60), "line 1: the link is"},
                  {"3x3k:zzzc,aa_a,3b\n", "line 1: the game ID"}});
}

TEST(OtherKinds, TheOptionGivesTheRulesThatAFileDoesNotState) {
  const std::string a = kA + "/diagonal";
  expect_read({{repeated("$A\n", 4) + "$B/windows\n", {a, a, a, a, kB + "/windows"}},
               {"type,puzzle\neasy,$A\nClassic,$B\n", {a, kB}}},
              {.rules = parse_rules("Diagonal")});
  EXPECT_EQ(parse_rules("x, boxes=3x2"), "/diagonal/boxes=3x2");
  EXPECT_THROW(parse_rules("anti-knight"), InputError);
  EXPECT_THROW(parse_rules("killer"), InputError);
}

TEST(OtherKinds, AnUnknownRuleIsNamedAndNotChecked) {
  for (const auto& [file, name] : std::vector<std::pair<std::string, std::string>>{
           {"$A\nAnti-knight\n" + rows(kCross), "anti-knight"},
           {"$A\n" + kCross + " Arrow 7\n", "arrow"},
           {"$A\n$B/thermo=1.2.3\n", "thermo"},
           {"$A\n$B/diagonal/antiking\n", "anti-king"},
           {"type,puzzle\n,$A\nThermo,$B\n", "thermo"},
           {"type,puzzle\n,$A\nKiller,$B\n", "killer"},
           {"variant,puzzle\n,$A\nWheels," + kCross + "\n", "\"Wheels\""},
           {"type,puzzle\nFour-box,$A\nFour-box," + kCross + "\n", "\"Four-box\""},
           {"$A\nType: Four-box\n" + rows(kCross), "\"Four-box\""},
           {quotes("['$A',{'cages':[{'sum':7,'cells':[[0,0],[1,0]]}]}]"), "killer"},
           {"$A\n" + kCross + "\nCages: see the picture\n", "killer"},
           {quotes("['$A',{'puzzle':'$B','constraints':{'arrows':[[1,2]]}}]"), "arrow"},
           {"$A\nhttps://f-puzzles.com/?load=" + kPackedThermometer + "\n", "\"thermometer\""}}) {
    const std::string text = filled(file);
    StringSource source(text);
    PuzzleReader reader(source, {});
    std::vector<Entry> entries;
    reader.read(entries, 10);
    EXPECT_EQ(entries.size(), 1) << file;
    ASSERT_EQ(reader.notes().unread_puzzles(), 1) << file;
    EXPECT_THAT(reader.notes().incomplete()[0].message, HasSubstr("variant (" + name + ")"));
  }
}

TEST(OtherKinds, SolutionsAreLeftOutAndDuplicatesCanBeRemoved) {
  const std::string solved = "4321124334122134";
  expect_read({{square(kFour, 4) + "\n" + square(solved, 4), {kFour}},
               {"puzzle,solution\n" + kFour + "," + solved + "\n", {kFour}}});
  EXPECT_EQ(without("One\n" + square(kSix, 6) + "\nTwo\n" + square(kFour, 4), {0}),
            "Two\n" + square(kFour, 4));
}

}  // namespace
}  // namespace kopi::test
