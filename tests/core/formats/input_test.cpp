#include <filesystem>
#include <stdexcept>

#include "files.h"
#include "support/files.h"
#include "zips.h"

namespace kopi::test {
namespace {

Lines files_of(const Outcome& outcome) {
  Lines names;
  for (const Entry& entry : outcome.entries) names.push_back(entry.extras().part.file);
  return names;
}

Lines dates_of(const std::string& column, const ReadOptions& options = {}) {
  const Outcome outcome =
      read("date,puzzle\n" + replaced(column + ' ', " ", ',' + kA + '\n'), options);
  Lines dates;
  for (const Entry& entry : outcome.entries)
    dates.push_back(text_of(entry.described({.published = Date{1111}}).published).value_or("none"));
  return dates;
}

TEST(Archives, AreOneInputInTheOrderOfTheirNames) {
  const NamedFiles files{{"b/2.csv.gz", gzipped(filled("title,puzzle\nTwo,$B\n"))},
                         {"c.zip", zipped({{"../../3.txt", kC}})},
                         {"README.md", filled("Such as $C\n")},
                         {"a.sdk", "1\n" + rows(kA)},
                         {"b/.DS_Store", "x"},
                         {"notes.txt", "2024\nAgreed fee: 120\n"},
                         {"old.xls", "\xD0\xCF\x11\xE0"},
                         {"program", std::string("\x7F\0\1", 3)},
                         {"solved.txt", filled("$b\n$a\n")}};
  const TempDirectory folder;
  std::filesystem::create_directory(folder.path() / "b");
  for (const auto& [name, content] : files) folder.write(name, content);
  for (const Outcome& outcome : {read(zipped(files)), read_from(InputFile::open(folder.path()))}) {
    EXPECT_THAT(outcome.grids, ElementsAre(kA, kB, kC)) << outcome.error;
    EXPECT_THAT(files_of(outcome), ElementsAre("a.sdk", "b/2.csv.gz", "c.zip/../../3.txt"));
    EXPECT_THAT(
        lines_of(outcome.notices),
        ElementsAre(HasSubstr("README.md: passed over"), HasSubstr(".DS_Store: passed over"),
                    HasSubstr("notes.txt: passed over"), HasSubstr("as xlsx"),
                    HasSubstr("program: passed over"),
                    HasSubstr("solved.txt, line 1 and 1 more: solutions")));
  }
}

TEST(Archives, TakeSeveralPathsInTheOrderGiven) {
  const TempDirectory folder;
  const Lines paths{folder.write("b", kB), folder.write("a", kA)};
  const InputFile both = InputFile::open_all(paths);
  EXPECT_THAT(files_of(read_from(both)), ElementsAre("b", "a"));
  EXPECT_FALSE(can_filter(both));
  EXPECT_TRUE(can_filter(InputFile::open(folder.write("c", gzipped(kA)))));
  EXPECT_FALSE(can_filter(InputFile::open(folder.write("d", zipped({{"a", kA}})))));
  const Digest before = both.sha256();
  folder.write("a", kC);
  EXPECT_NE(InputFile::open_all(paths).sha256(), before);
}

TEST(Archives, NameTheFileOfAFault) {
  const std::string zip = zipped(
      {{"1.txt", kA}, {"2.txt", rows(kB.substr(9))}, {"3.json", filled("[\"$B\"")}, {"4.txt", kC}});
  EXPECT_THAT(read(zip).error, HasSubstr("2.txt, line 1: grid has 8 rows"));
  const Outcome outcome = read(zip, {.skip_invalid = true});
  EXPECT_THAT(outcome.grids, ElementsAre(kA, kC));
  EXPECT_EQ(outcome.skipped.at(1).part.file, "3.json");
  EXPECT_EQ(outcome.entries.at(1).position, 4);
}

TEST(Archives, RefusePasswordsAndWhatIsOverALimit) {
  std::string nested = kA;
  for (int depth = 0; depth < 5; ++depth) nested = zipped({{"a", nested}});
  const auto claiming = [](std::string zip, const std::string& size) {
    return zip.replace(zip.rfind("PK\1\2") + 24, 4, size);
  };
  const std::string one = zipped({{"a", repeated(kA + '\n', 10)}});
  const std::string huge = claiming(one, "\xF0\xFF\xFF\xFF");
  const std::string zip64 = "PK\3\4PK\6\6" + repeated("\1", 52) + "PK\6\7";
  expect_refused({{zipped({{"a", kA}}, "secret"), "password"},
                  {nested, "zips inside each other"},
                  {claiming(one, std::string("\x52\0\0\0", 4)), "damaged"},
                  {zipped({{"a", huge}}), "uncompressed, is over the limit"},
                  {zip64, "over the limit of 100000 files"},
                  {zipped({{"README", kA}}), "holds no puzzle"}});
  EXPECT_TRUE(read(one, {.limits = {.bytes = 800}}).over_limit);
  EXPECT_TRUE(read(zipped({{"a", kA}, {"b", kB}}), {.limits = {.puzzles = 1}}).over_limit);
}

TEST(Reader, StopsWhenItsListenerThrows) {
  const std::string zip = zipped({{"a", kA}});
  StringSource source(zip);
  PuzzleReader reader(source, {.skip_invalid = true},
                      Progress([](const Progress::Step&) { throw std::range_error("stop"); }));
  std::vector<Entry> entries;
  EXPECT_THROW(reader.read(entries, 1), std::range_error);
}

TEST(Reader, GivesTheStatedSolutionOnRequest) {
  for (const std::string& file :
       Lines{"puzzle,solution\n$A,$b\n", "$A $b\n", R"({"grid":"$A","solution":"$b"})",
             rows(kA) + "Solution\n" + rows(kSolvedB)}) {
    EXPECT_EQ(read(filled(file), {.solutions = true}).entries.at(0).extras().solution,
              Grid::parse(kSolvedB))
        << file;
    EXPECT_EQ(read(filled(file)).entries.at(0).more, nullptr) << file;
  }
  EXPECT_FALSE(
      read(filled("$A\n$C\nSolutions\n$a\n"), {.solutions = true}).entries.at(1).extras().solution);
}

TEST(Reader, SettlesTheOrderOfDatesByTheirColumn) {
  EXPECT_THAT(dates_of("01/03/2024 25/03/2024 02/03/24"),
              ElementsAre("2024-03-01", "2024-03-25", "2024-03-02"));
  EXPECT_THAT(dates_of("3/25/2024 01/03/2024"), ElementsAre("2024-03-25", "2024-01-03"));
  EXPECT_THAT(dates_of("3/25/2024 01/03/2024 25/3/2024"),
              ElementsAre("2024-03-25", "none", "2024-03-25"));
  EXPECT_THAT(dates_of("01/03/2024 soon "), ElementsAre("none", "none", "1111"));
  EXPECT_THAT(dates_of("01/03/2024", {.date_order = DateOrder::kDayFirst}),
              ElementsAre("2024-03-01"));
  EXPECT_EQ(dates_of(repeated("01/03/2024 ", 1100) + "25/03/2024").at(0), "2024-03-01");
}

TEST(Reader, RefusesToStoreTextThatItCannotDecode) {
  const std::string name = "\xD1\xF3\xE4\xEE\xEA\xF3";
  const std::string message = "line 3: some text is not valid UTF-8; encoding=windows-1252";
  for (const std::string& form :
       {"title,puzzle\nOne,$B\n" + name + ",$A\n", "$B\n\n$A " + name + '\n',
        "[{\"grid\":\"$B\"},\n\n{\"title\":\"" + name + "\",\"grid\":\"$A\"}]",
        "[{\"grid\":\"$B\"},\n\n{\"title\":\"" + name + "\\t\",\"grid\":\"$A\"}]",
        "<all>\n<p grid=\"$B\"/>\n<p title=\"" + name + "\" grid=\"$A\"/></all>"}) {
    const std::string file = filled(form);
    SCOPED_TRACE(file);
    EXPECT_THAT(read(file, {.stores = true}).error, HasSubstr(message));
    EXPECT_THAT(read(file, {.skip_invalid = true, .stores = true}).error, HasSubstr(message));
    EXPECT_THAT(read(zipped({{"a", kC}, {"b", file}}), {.stores = true}).error,
                HasSubstr("b, " + message));
    EXPECT_THAT(read(file).grids, ElementsAre(kB, kA));
    EXPECT_THAT(read(file).about.at(1).title.value_or(""), HasSubstr("\uFFFD"));
    EXPECT_THAT(read(file).notices, HasSubstr(message));
    EXPECT_THAT(read(file, {.descriptions = false}).notices, HasSubstr(message));
    EXPECT_EQ(read(file, {.encoding = "cp1251", .stores = true}).about.at(1).title, "Судоку");
    EXPECT_EQ(without(file, {}, {.encoding = "cp1251"}), file);
    EXPECT_EQ(without(file, {}), file);
  }
  expect_refused({{"$A \x90\x20\n", "line 1: some text is not valid Shift_JIS; encoding= must"}},
                 {.encoding = "shift_jis", .stores = true});
  expect_refused({{replaced(kA, ".", "\xB7"), "not valid UTF-8; encoding=windows-1252"}});
}

TEST(Reader, StoresAFileWhoseUndecodableBytesAreNotKept) {
  expect_read({{"# Caf\xE9\n$A\n", {kA}},
               {"R\xE4tsel,L\xF6sung\n$A,$a\n", {kA}},
               {rows(kA) + "\nL\xF6sung\n" + rows(filled("$a")), {kA}},
               {"$A A real \uFFFD\n", {kA}}},
              {.stores = true});
}

}  // namespace
}  // namespace kopi::test
