#include <map>

#include "core/text/text.h"
#include "files.h"
#include "support/files.h"

namespace kopi::test {
namespace {

class OneByteSource final : public ByteSource {
 public:
  explicit OneByteSource(std::string_view text) : source_(text) {}
  std::size_t read(std::span<char> buffer) override { return source_.read(buffer.first(1)); }

 private:
  StringSource source_;
};

Lines expected_grids(const std::string& name) {
  return lines_of(sample(name + ".expected"));
}

// The sample as plain text with LF line ends.
std::string plain_sample(const std::string& name) {
  std::string text = replaced(sample(name), "\xEF\xBB\xBF", "");
  if (text.starts_with("\xFF\xFE")) text = replaced(text.substr(2), std::string(1, '\0'), "");
  return replaced(text, "\r\n", "\n");
}

std::u16string widened(std::string_view text) {
  std::u16string wide;
  for (const unsigned char c : text) wide += c;
  return wide;
}

TEST(Samples, GiveTheirPuzzles) {
  const Lines names = samples_with(".expected");
  ASSERT_EQ(names.size(), 32);
  for (const std::string& name : names) {
    EXPECT_EQ(read(sample(name)).grids, expected_grids(name)) << name;
    EXPECT_EQ(read(sample(name), {.descriptions = false}).grids, expected_grids(name)) << name;
  }
}

TEST(Samples, AreRefusedAtTheirLines) {
  const Lines names = samples_with(".refused");
  ASSERT_EQ(names.size(), 7);
  for (const std::string& name : names) {
    const std::string message = lines_of(sample(name + ".refused")).at(0);
    EXPECT_THAT(read(sample(name)).error, HasSubstr(message)) << name;
    EXPECT_THAT(read(gzipped(replaced(plain_sample(name), "\n", "\r"))).error, HasSubstr(message))
        << name;
  }
}

TEST(Samples, ReadAlikeAByteAndAPuzzleAtATime) {
  for (const std::string& name : samples_with(".expected")) {
    const Outcome whole = read(sample(name));
    for (const std::string& file : {sample(name), gzipped(sample(name))}) {
      OneByteSource source(file);
      const Outcome pieces = read_from(source, {}, 1);
      EXPECT_EQ(pieces.grids, whole.grids) << name;
      EXPECT_EQ(pieces.lines, whole.lines) << name;
      EXPECT_TRUE(pieces.about == whole.about) << name;
      EXPECT_EQ(pieces.notices, whole.notices) << name;
    }
  }
}

TEST(Samples, SurviveOtherEncodingsAndLineEnds) {
  for (const std::string& name : samples_with(".expected")) {
    const std::string text = plain_sample(name);
    const std::vector<std::uint64_t> lines = read(text).lines;
    for (const std::string& file :
         {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), "\xEF\xBB\xBF" + text,
          replaced(text, "\n", " \n"), text + "\n\n",
          gzipped(text.substr(0, 50)) + gzipped(text.substr(50)),
          as_utf16(u"\uFEFF" + widened(text), true),
          gzipped(as_utf16(u"\uFEFF" + widened(text), false))}) {
      const Outcome outcome = read(file);
      EXPECT_EQ(outcome.grids, expected_grids(name)) << name << ' ' << outcome.error;
      EXPECT_EQ(outcome.lines, lines) << name;
    }
    const std::string unmarked = as_utf16(widened(text), false);
    EXPECT_THAT(read(unmarked).error, HasSubstr("encoding=utf-16le")) << name;
    EXPECT_EQ(read(unmarked, {.encoding = "utf-16le"}).grids, expected_grids(name)) << name;
  }
}

TEST(Samples, SurviveTitlesEmptyLinesAndWideSpaces) {
  for (const std::string& name : samples_with(".expected")) {
    const std::string text = plain_sample(name);
    if (contains("[{<", text[0]) && !name.ends_with(".sdk")) continue;
    const Lines grids = expected_grids(name);
    expect_read({{"Our puzzles, spring 2024\n\n" + text, grids},
                 {"\n\n# Exported: 2025-04-11\n" + text + "\nEnd of file\n", grids},
                 {replaced(text, "\n", "\xC2\xA0\n"), grids}});
    expect_read({{replaced(text, " ", "\xA0"), grids}}, {.encoding = "windows-1252"});
    if (name != "sheet-grid.csv") expect_read({{replaced(text, "\n", "\n\n"), grids}});
  }
}

TEST(Samples, SurviveOtherSeparatorsAndCases) {
  for (const std::string& name : samples_with(".expected")) {
    if (!name.ends_with(".csv") && name != "list-rated-semicolons.txt") continue;
    const std::string text = replaced(plain_sample(name), ";", ",");
    std::string upper = text;
    for (char& c : upper) c = is_letter(c) ? static_cast<char>(c & ~0x20) : c;
    const Lines grids = expected_grids(name);
    for (const char* separator : {",", ";", "\t", "|", ", "}) {
      if (name == "sheet-grid.csv" && separator[0] == '|') continue;
      const std::string title = replaced("Report,,,,,,,,\n", ",", separator);
      expect_read({{replaced(text, ",", separator), grids},
                   {title + replaced(upper, ",", separator), grids}});
    }
  }
}

TEST(Samples, KeepWhatTheySayOfTheirFirstPuzzle) {
  const std::map<std::string, Description> expected{
      {"arrays.json", {{}, {}, "Example Press", {}, {{"id", "1"}, {"difficulty", "hard"}}}},
      {"classic.ipuz",
       {"Daily 214",
        "Puzzle Desk",
        "Example Press",
        Date{2024, 3, 1},
        {{"copyright", "2024 Example Press"}, {"difficulty", "Medium"}}}},
      {"collection-v1.opensudoku",
       {"Spring & Summer",
        "Puzzle Desk",
        "Example Press",
        Date{2024, 3, 1},
        {{"level", "easy"}, {"sourceURL", "http://www.example.com/puzzles"}}}},
      {"euler.txt", {"Grid 01"}},
      {"exchange-bank.txt", {.details = {{"field 1", "4c20373faa18"}, {"field 3", "5.6"}}}},
      {"export-v2.opensudoku", {.details = {{"created", "1709280000000"}, {"folder", "Easy"}}}},
      {"forum-boxed.txt", {"Puzzle 1 (SE 7.2)"}},
      {"hf-extreme.csv", {{}, {}, "puzzles0_example", {}, {{"rating", "0"}}}},
      {"hodoku-library.txt", {.details = {{"field 2", "0000"}, {"field 3", "x"}}}},
      {"kaggle-3m.csv", {.details = {{"id", "1"}, {"clues", "25"}, {"difficulty", "2.2"}}}},
      {"list-rated-ed.txt", {.title = "Lantern", .details = {{"ED", "11.9/1.2/1.2"}}}},
      {"list-rated-semicolons.txt",
       {.details = {{"field 2", "11.90"},
                    {"field 3", "1.20"},
                    {"field 4", "1.20"},
                    {"field 5", "EXP"},
                    {"field 6", "2024_03"},
                    {"field 7", "3274001"},
                    {"field 8", "26"}}}},
      {"qqwing-stats.csv",
       {.details = {{"Givens", "25"},
                    {"Singles", "36"},
                    {"Hidden Singles", "18"},
                    {"Naked Pairs", "3"},
                    {"Hidden Pairs", "0"},
                    {"Pointing Pairs/Triples", "1"},
                    {"Box/Line Intersections", "2"},
                    {"Guesses", "2"},
                    {"Backtracks", "8"},
                    {"Difficulty", "Expert"}}}},
      {"records.jsonl", {.details = {{"id", "train-0"}, {"rating", "0"}}}},
      {"share-urls.txt", {.details = {{"link", "https://www.sudokuwiki.org/sudoku.htm"}}}},
      {"sheet-ledger.csv",
       {.title = "Café special",
        .details = {{"No.", "101"}, {"Published", "01.03.2024"}, {"Level", "easy"}}}},
      {"sudocue.sdk",
       {"Café supplement, puzzle 12",
        "Puzzle Desk",
        "Example Press",
        {},
        {{"comment", "First printing"},
         {"date", "01-03-2024"},
         {"level", "Easy"},
         {"url", "http://www.example.com/sudoku/12"}}}}};
  for (const std::string& name : samples_with(".expected")) {
    const char* encoding = name == "sudocue.sdk" ? "windows-1252" : "utf-8";
    EXPECT_TRUE(read(sample(name), {.encoding = encoding}).about.at(0) ==
                (expected.contains(name) ? expected.at(name) : Description()))
        << name;
  }
  EXPECT_EQ(read(sample("sheet-ledger.csv")).about.at(1).title, "Weekend; \"tough\"");
  EXPECT_EQ(read(sample("list-rated-ed.txt")).about.at(2).title, "Example Press no. 12");
  EXPECT_EQ(read(sample("share-urls.txt")).about.at(2).details.back(),
            Details::value_type("d", "3"));
}

TEST(Samples, SayWhatTheyLeaveOutAndNothingElse) {
  const std::string solutions = "solutions were left out";
  const std::string entries = "a player's entries were left out";
  const std::map<std::string, std::string> expected{
      {"arrays.json", solutions},
      {"classic.ipuz", solutions},
      {"export-v2.opensudoku", entries},
      {"hf-extreme.csv", solutions},
      {"hodoku-library.txt", "line 2 and 1 more: " + entries},
      {"kaggle-1m.csv", solutions},
      {"kaggle-3m.csv", solutions},
      {"qqwing-compact-solution.txt", "line 11 and 1 more: " + solutions},
      {"qqwing-stats.csv", solutions},
      {"records.jsonl", solutions},
      {"sadman-state.sdk", entries},
      {"sheet-ledger.csv", "could be read two ways"},
      {"sudocue.sdk", "could be read two ways"}};
  for (const std::string& name : samples_with(".expected")) {
    Lines notices = lines_of(read(sample(name)).notices);
    if (name == "sudocue.sdk") {
      EXPECT_THAT(notices.at(0), HasSubstr("not valid UTF-8"));
      notices.erase(notices.begin());
    }
    if (expected.contains(name)) {
      EXPECT_THAT(notices, ElementsAre(HasSubstr(expected.at(name)))) << name;
    } else {
      EXPECT_THAT(notices, IsEmpty()) << name;
    }
  }
}

TEST(Samples, WithoutLineEndsAreReadRightOrRefusedWithTheCause) {
  for (const std::string& name : samples_with(".expected")) {
    const Outcome outcome = read(replaced(plain_sample(name), "\n", ""));
    if (outcome.error.empty()) {
      EXPECT_EQ(outcome.grids, expected_grids(name)) << name;
    } else {
      EXPECT_THAT(outcome.error, HasSubstr("no line ends")) << name;
    }
  }
}

TEST(Samples, ReadUnderTheirForcedFormat) {
  using Case = std::pair<std::string, std::string>;
  for (const auto& [name, format] :
       {Case{"list-count.txt", "list"}, Case{"kaggle-3m.csv", "list"}, Case{"euler.txt", "blocks"},
        Case{"kaggle-3m.csv", "CSV"}, Case{"list-zeros.sdm", "csv"}, Case{"sheet-grid.csv", "tsv"},
        Case{"classic.ipuz", "json"}, Case{"export-v2.opensudoku", "xml"}}) {
    EXPECT_EQ(read(sample(name), {.format = parse_format(format)}).grids, expected_grids(name))
        << name;
  }
  expect_refused({{sample("euler.txt"), "line 2: 9 cells, expected 81"}},
                 {.format = Format::kList});
  expect_refused({{"$A\n", "line 1: a puzzle on one line"}}, {.format = Format::kBlocks});
  expect_refused({{sample("euler.txt"), "to be read as a table"}}, {.format = Format::kTable});
  expect_refused({{"$A\n", "line 1: invalid JSON"}}, {.format = Format::kJson});
  expect_refused({{"$A\n", "invalid XML"}}, {.format = Format::kXml});
  EXPECT_THROW(parse_format("xlsx"), InputError);
}

TEST(Corpora, AreReadWhole) {
  for (const char* name : {"17-clue.txt", "top1465.txt", "multi-solution.txt"}) {
    const auto path = corpus_path(name);
    if (!path) GTEST_SKIP() << "the corpora are not here";
    const Outcome outcome = read(read_file(*path));
    EXPECT_TRUE(outcome.grids == lines_of(as_list(read_list(*path)))) << name;
    EXPECT_EQ(outcome.notices, "") << name;
  }
}

}  // namespace
}  // namespace kopi::test
