#include <filesystem>

#include "core/text/text.h"
#include "files.h"
#include "support/files.h"
#include "zips.h"

namespace kopi::test {
namespace {

std::string workbook(const std::string& name) {
  return read_file(source_path("tests/data/workbooks") / name);
}

// The rows of an xlsx sheet that has the cells of `csv`, which has no quotes. Empty cells are not
// stored.
std::string cells_of(const std::string& csv) {
  std::string xml = "<row>";
  std::string cell;
  int column = 0;
  for (const char c : filled(csv)) {
    if (c != ',' && c != '\n') {
      cell += c;
      continue;
    }
    const std::string name = (column < 26 ? "" : std::string(1, 'A' + column / 26 - 1)) +
                             static_cast<char>('A' + column % 26);
    if (!cell.empty())
      xml.append("<c r='").append(name).append("1' t='str'><v>").append(cell).append("</v></c>");
    cell.clear();
    column = c == ',' ? column + 1 : 0;
    if (c == '\n') xml += "</row><row>";
  }
  return xml + "</row>";
}

std::string drawn(const std::string& grid, std::string_view pattern = "c,c,c,c,c,c,c,c,c\n") {
  return replaced(rows(grid, pattern), ".", "");
}

TEST(Workbooks, SamplesGiveTheirPuzzles) {
  for (const std::string name : {"drawn-grids.xlsx", "folder.zip", "ledger.ods", "ledger.xlsx",
                                 "libreoffice.ods", "libreoffice.xlsx"}) {
    const Outcome outcome = read(workbook(name));
    EXPECT_EQ(outcome.grids, lines_of(workbook(name + ".expected"))) << name << outcome.error;
  }
  EXPECT_THAT(read(workbook("refuse-stored-as-number.xlsx")).error,
              testing::AllOf(HasSubstr("sheet \"Sheet\", row 2: "), HasSubstr("15 digits")));
}

TEST(Workbooks, KeepDatesTitlesAndPlaces) {
  for (const char* name : {"libreoffice.ods", "libreoffice.xlsx"}) {
    SCOPED_TRACE(name);
    const Outcome outcome = read(workbook(name));
    ASSERT_EQ(outcome.grids.size(), 6) << outcome.error;
    EXPECT_TRUE(
        (outcome.about[0] ==
         Description{"Судоку №  1", "Renée\nDesk", {}, Date{2024, 3, 1}, {{"Rating", "7.2"}}}));
    EXPECT_TRUE(
        (outcome.about[1] == Description{"Monthly", {}, {}, Date{2024, 4}, {{"Rating", "3"}}}));
    EXPECT_EQ(outcome.about[2].title, "Monday");
    EXPECT_EQ(outcome.about[3].title, "Tuesday");
    EXPECT_THAT(outcome.lines, ElementsAre(4, 6, 3, 3, 1, 2));
    EXPECT_EQ(outcome.entries[4].extras().part.sheet, "Plain");
    EXPECT_THAT(outcome.notices, HasSubstr("sheet \"Fees\": passed over"));
    EXPECT_THAT(outcome.notices, HasSubstr("sheet \"Lösungen\", row 1: solutions were left out"));
  }
}

TEST(Workbooks, FollowTheRulesOfCsv) {
  const std::string empty_top = repeated(".", 9) + kB.substr(9);
  for (const std::string& csv :
       Lines{"$A\n$B\n", ",,$A\n,,$B\n", "title,puzzle\nOne,$A\n,$B\nTotal,2\n", "a,b\n$A,$B\n",
             "id,puzzle\n1,$A\n2,$B.\n", "puzzle,type\n$A,killer\n",
             drawn(kA, "c,") + '\n' + drawn(kB, "c,") + '\n', drawn(empty_top),
             drawn(kA) + ",,,,,,,,\n" + drawn(kB),
             "One,,,,,,,,\n" + drawn(kA) + "Solution,,,,,,,,\n" + drawn(kSolvedA),
             ",1,2,3,4,5,6,7,8,9\n" + drawn(kA, "#,c,c,c,c,c,c,c,c,c\n"),
             replaced(drawn(kA), "4,1", "4,l")}) {
    const Outcome text = read(filled(csv));
    const Outcome book = read(xlsx(cells_of(csv)));
    EXPECT_EQ(book.grids, text.grids) << csv << book.error;
    EXPECT_EQ(book.lines, text.lines) << csv;
    EXPECT_TRUE(book.about == text.about) << csv;
    EXPECT_EQ(replaced(book.error, "sheet \"S\", row", "line"), text.error) << csv;
  }
}

TEST(Workbooks, NeverShiftAGridWhoseEdgeIsNotStored) {
  std::string no_right = kA;
  for (int row = 0; row < kSide; ++row) no_right[row * kSide + 8] = '.';
  const std::string no_bottom = kA.substr(0, 72) + repeated(".", 9);
  expect_read({{xlsx(cells_of(drawn(no_right))), {no_right}},
               {xlsx(cells_of(drawn(no_bottom))), {no_bottom}}});
  expect_refused({{xlsx(cells_of(drawn(no_right, ",c,c,c,c,c,c,c,c,c\n"))), "in doubt"},
                  {xlsx(cells_of(drawn(no_right, ",,c,c,c,c,c,c,c,c,c\n"))), "in doubt"},
                  {xlsx(cells_of("\n\n" + drawn(no_bottom))), "in doubt"},
                  {xlsx(replaced(cells_of(drawn(kA)), " t='str'><v>7</v>", "><f>3+4</f>")),
                   "a formula was never worked out"}});
}

TEST(Workbooks, ReadSharedStringsAndEitherCalendar) {
  const std::string filler = repeated("<si><t>" + repeated("x", 900'000) + "</t></si>", 6);
  const std::string strings =
      "<sst><si><r><t>a_x0009_</t></r><r><t>b</t></r><rPh><t>c</t></rPh></si>" + filler +
      "<si><t>" + kA + "</t></si></sst>";
  const std::string sheet =
      cells_of("title,date,puzzle\n") +
      "<row><c t='s'><v>0</v></c><c s='1'><v>45352.5</v></c><c t='s'><v>7</v></c></row>";
  EXPECT_THAT(read(xlsx(sheet, {{"xl/t.xml", strings}})).about,
              ElementsAre(Description{"a\tb", {}, {}, Date{2024, 3, 1}}));
  const std::string mac = "<w><workbookPr date1904='1'/><sheet name='S' id='a'/></w>";
  EXPECT_EQ(
      read(xlsx(sheet, {{"xl/t.xml", strings}, {"xl/workbook.xml", mac}})).about.at(0).published,
      (Date{2028, 3, 2}));
}

TEST(Workbooks, RefuseDamageAndWhatWouldBlowUp) {
  const std::string cell = "<table-cell><p>" + kA + "</p></table-cell>";
  EXPECT_THAT(read(ods("<table-row number-rows-repeated='3'>" + cell +
                       "</table-row><table-row number-rows-repeated='1048000'>"
                       "<table-cell style-name='a' number-columns-repeated='16384'/></table-row>"))
                  .lines,
              ElementsAre(1, 2, 3));
  const std::string whole = workbook("ledger.xlsx");
  expect_refused(
      {{ods("<table-row number-rows-repeated='999999999'>" + cell + "</table-row>"),
        "over the limit"},
       {ods("<table-row>" +
            replaced(cell, "<table-cell", "<table-cell number-columns-repeated='99999'") +
            "</table-row>"),
        "16384 columns"},
       {ods("<table-row number-rows-repeated='9999999'><table-cell "
            "number-columns-repeated='9999'><p>1</p></table-cell></table-row>"),
        "uncompressed"},
       {xlsx(repeated("<a>", 300) + repeated("</a>", 300)), "nested over the limit"},
       {xlsx("<row>"), "damaged: mismatched tag"},
       {xlsx("<row><c t='s'><v>3</v></c></row>"), "a cell's text is missing"},
       {xlsx("", {{"xl/s.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>"}}), "damaged"},
       {xlsx(cells_of("Fee,12\n")), "sheet \"S\": the sheet holds no puzzle"},
       {whole.substr(0, whole.size() / 2), "damaged or cut short"}});
}

TEST(AwkwardFiles, GiveTheirPuzzles) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/awkward"))) {
    if (entry.path().extension() != ".expected") continue;
    const Outcome outcome = read(read_file(entry.path().parent_path() / entry.path().stem()));
    EXPECT_EQ(outcome.grids, lines_of(read_file(entry.path()))) << entry << outcome.error;
    ++files;
  }
  EXPECT_EQ(files, 10);
}

TEST(Workbooks, KeepAsMuchOfADateAsItsFormatShows) {
  const auto dates_in = [](const std::string& file) {
    Lines dates;
    for (const Description& about : read(file).about)
      dates.push_back(text_of(about.published).value_or(""));
    return dates;
  };
  EXPECT_THAT(dates_in(read_file(source_path("tests/data/awkward/dates.ods"))),
              ElementsAre("2024-03-01", "2024-03-08", "2024-03-01", "2024-03-01", "2024-03",
                          "2024-03", "2024", "2024-03"));
  const std::string styles =
      "<s><numFmts><numFmt numFmtId='164' formatCode='yyyy'/></numFmts><cellXfs><xf/>"
      "<xf numFmtId='57'/><xf numFmtId='31'/><xf numFmtId='164'/></cellXfs></s>";
  std::string sheet = cells_of("date,puzzle\n");
  for (const char* cell : {"'1'><v>45352", "'1'><v>45353", "'2'><v>45352", "'3'><v>45352"})
    sheet.append("<row><c s=")
        .append(cell)
        .append("</v></c><c t='str'><v>")
        .append(kA)
        .append("</v></c></row>");
  EXPECT_THAT(dates_in(xlsx(sheet, {{"xl/styles.xml", styles}})),
              ElementsAre("2024-03", "2024-03-02", "2024-03-01", "2024"));
}

// Nine rows of the solution of kA, with one pattern for a clue and one for an answer. In each, "#"
// is the digit.
std::string solved_rows(const std::string& row, const std::string& clue,
                        const std::string& answer) {
  std::string xml;
  for (int first = 0; first < kCells; first += kSide) {
    std::string cells;
    for (int cell = first; cell < first + kSide; ++cell)
      cells += replaced(kA[cell] == '.' ? answer : clue, "#", kSolvedA.substr(cell, 1));
    xml += replaced(row, "#", cells);
  }
  return xml;
}

TEST(Workbooks, ReadOnlyTheDigitsThatShow) {
  const std::string white =
      "<s><fonts><font/><font><color rgb='FFFFFFFF'/></font></fonts><cellXfs><xf/><xf "
      "fontId='1'/></cellXfs></s>";
  const std::string row = "<table-row>#</table-row>",
                    number = "<table-cell value='#'><p>#</p></table-cell>";
  const std::string merged =
      "<table-cell number-rows-spanned='5' "
      "number-columns-spanned='3'>#</table-cell><covered-table-cell number-columns-repeated='2'/>";
  expect_read({{xlsx(solved_rows("<row>#</row>", "<c><v>#</v></c>", "<c s='1'><v>#</v></c>"),
                     {{"xl/styles.xml", white}}),
                {kA}},
               {ods(solved_rows(row, number, "<table-cell value='#'><p/></table-cell>")), {kA}},
               {ods(solved_rows(row + repeated("<table-row/>", 4),
                                replaced(merged, "#", "<p>#</p>"), replaced(merged, "#", ""))),
                {kA}}});
}

std::string docx(const std::string& body) {
  return zipped({{"_rels/.rels", "<R><Relationship Type='x/officeDocument' Target='d.xml'/></R>"},
                 {"d.xml", "<document>" + body + "</document>"}});
}

TEST(Workbooks, TellCluesFromEntriesAndFromDigitsInTheColourOfTheirGround) {
  const std::string styles =
      "<s><fonts><font/><font><color rgb='FF0000FF'/></font><font><b/></font></fonts><fills><fill/>"
      "<fill><patternFill patternType='solid'><fgColor "
      "rgb='FF0000FF'/></patternFill></fill></fills>"
      "<cellXfs><xf/><xf fontId='1'/><xf fontId='2'/><xf fontId='1' fillId='1'/></cellXfs></s>";
  const auto cell = [](const std::string& look) { return "<c s='" + look + "'><v>#</v></c>"; };
  const auto run = [](const std::string& look) {
    return "<tc><p><r><rPr>" + look + "</rPr><t>#</t></r></p></tc>";
  };
  const auto sheet = [&](const std::string& cells) {
    return xlsx(cells, {{"xl/styles.xml", styles}});
  };
  // Only the 8s and 5s were entered.
  const auto begun = [](const char* row, const std::string& clue, const std::string& entry,
                        const char* blank) {
    std::string xml = solved_rows(row, clue, entry);
    for (const char* digit : {"1", "2", "3", "4", "6", "7", "9"})
      xml = replaced(xml, replaced(entry, "#", digit), blank);
    return xml;
  };
  const std::string blue = sheet(begun("<row>#</row>", cell("0"), cell("1"), "<c/>"));
  EXPECT_THAT(read(blue).notices, HasSubstr("entries were left out"));
  expect_read({{blue, {kA}},
               {sheet(begun("<row>#</row>", cell("2"), cell("0"), "<c/>")), {kA}},
               {sheet(solved_rows("<row>#</row>", cell("2"), cell("0"))), {kSolvedA}},
               {sheet(solved_rows("<row>#</row>", cell("0"), cell("3"))), {kA}},
               {docx("<tbl>" + begun("<tr>#</tr>", run(""), run("<color val='0000FF'/>"), "<tc/>") +
                     "</tbl>"),
                {kA}}});
  for (const char* look : {"<vanish/>", "<color val='FFFFFF'/>"})
    expect_read({{docx("<tbl>" + solved_rows("<tr>#</tr>", run(""), run(look)) + "</tbl>"), {kA}}});
  const std::string on_blue = run("<color val='FFFFFF'/><shd fill='0000FF'/>");
  expect_read({{docx("<tbl>" + solved_rows("<tr>#</tr>", on_blue, "<tc/>") + "</tbl>"), {kA}}});
}

TEST(Workbooks, ReadATableOfBoxes) {
  std::string xml = "<tbl>";
  for (int box = 0; box < kSide; ++box) {
    xml += box % 3 == 0 ? "<tr><tc><tbl>" : "<tc><tbl>";
    for (int row = 0; row < 3; ++row) {
      xml += "<tr>";
      for (const char c : kA.substr((box / 3 * 3 + row) * kSide + box % 3 * 3, 3))
        xml.append("<tc><t>").append(1, c == '.' ? ' ' : c).append("</t></tc>");
      xml += "</tr>";
    }
    xml += box % 3 == 2 ? "</tbl></tc></tr>" : "</tbl></tc>";
  }
  expect_read({{docx(xml + "</tbl>"), {kA}}});
}

TEST(Workbooks, RefuseFormulasThatWereNeverWorkedOut) {
  const std::string formula = "<c><f>A1</f><v/></c>";
  for (const std::string& file :
       {read_file(source_path("tests/data/awkward/refuse-formulas-never-run.xlsx")),
        xlsx(solved_rows("<row>#</row>", formula, formula))}) {
    EXPECT_THAT(read(file).error, HasSubstr("a formula was never worked out"));
  }
}

TEST(Workbooks, PassOverFiguresButNoGridAmongThem) {
  const std::string ratings = repeated("3,5,5,1,2,4,3,3,2,5\n", 30),
                    sales = repeated("2024,310,7,12.5\n", 250);
  for (const std::string& figures : {ratings, sales})
    expect_read(
        {{zipped({{"a.txt", kA}, {"b.xlsx", xlsx(cells_of(figures))}, {"c.csv", figures}}), {kA}}});
  expect_refused({{zipped({{"a.txt", kA}, {"b.xlsx", xlsx(cells_of(sales + drawn(kB)))}}),
                   "follow other figures"}});
}

TEST(Workbooks, ReadAGridBesideALegend) {
  const Lines grid = lines_of(drawn(kA));
  for (const Lines& legend :
       {Lines{"Level,3", "Clues,25", "Setter,Ann", ",", ",", ",", ",", ",", ","},
        Lines{"1,3", "2,3", "3,3", "4,3", "5,3", "6,3", "7,3", "8,3", "9,3"},
        Lines(kSide, "blue is given and white is to fill,")}) {
    std::string left, right;
    for (int row = 0; row < kSide; ++row) {
      left += legend[row] + ",," + grid[row] + '\n';
      right += grid[row] + ",," + legend[row] + '\n';
    }
    expect_read(
        {{left, {kA}}, {right, {kA}}, {xlsx(cells_of(left)), {kA}}, {xlsx(cells_of(right)), {kA}}});
  }
}

TEST(Workbooks, SayHowToConvertWhatIsNotRead) {
  expect_refused({{"\xD0\xCF\x11\xE0", "save a workbook as xlsx without a password"},
                  {std::string("\0\0\0\x18", 4) + "ftypisom", "this is a video"},
                  {zipped({{"[Content_Types].xml", "<a/>"}, {"ppt/presentation.xml", "<a/>"}}),
                   "save it as PDF"},
                  {zipped({{"xl/workbook.bin", "a"}}), "save it as xlsx"},
                  {zipped({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                           {"META-INF/manifest.xml", "<m><encryption-data/></m>"}}),
                   "password"}});
}

}  // namespace
}  // namespace kopi::test
