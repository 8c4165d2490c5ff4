#include "core/formats/write/export.h"

#include <array>
#include <random>

#include "core/formats/write/csv_writer.h"
#include "core/support/error.h"
#include "files.h"
#include "support/random_grids.h"

namespace kopi::test {
namespace {

std::string exported(ExportFormat format, const Outcome& puzzles) {
  std::string file;
  ExportWriter writer(format, [&](std::string_view text) { file += text; });
  for (std::size_t i = 0; i < puzzles.grids.size(); ++i)
    writer.write(AnyGrid::parse(puzzles.grids[i]), puzzles.about[i]);
  writer.finish();
  return file;
}

void expect_round_trip(const Outcome& puzzles) {
  for (const ExportFormat format : {ExportFormat::kJsonLines, ExportFormat::kCsv}) {
    const std::string file = exported(format, puzzles);
    const Outcome again = read(file);
    ASSERT_EQ(again.grids, puzzles.grids) << again.error << '\n' << file;
    ASSERT_TRUE(again.about == puzzles.about) << file;
  }
  EXPECT_EQ(read(exported(ExportFormat::kList, puzzles)).grids, puzzles.grids);
}

TEST(Export, OfEachSampleImportsAgain) {
  for (const std::string& name : samples_with(".expected")) expect_round_trip(read(sample(name)));
}

TEST(Export, OfFaultySmallGridsAmongClassicOnesImportsAgain) {
  const std::string loose = "1.2.......3....4......5.........6...";
  for (const std::string& small : Lines{loose, "11..............", "........1..2..3.",
                                        std::string(16, '.'), std::string(64, '.')}) {
    for (const Lines& grids : {Lines{small, kA}, Lines{kA, small}, Lines{small, small}})
      expect_round_trip({.grids = grids, .about = std::vector<Description>(2)});
  }
  EXPECT_EQ(exported(ExportFormat::kList, {.grids = {loose}, .about = {{}}}), loose + "\n");
}

TEST(Export, OfAnyMixOfSidesImportsAgain) {
  std::mt19937 random(7);
  for (int round = 0; round < 150; ++round) {
    Outcome puzzles;
    for (std::size_t count = 1 + random() % 4; count-- > 0;) {
      const int side = std::array{4, 4, 6, 6, 8, 9, 9, 10, 12}[random() % 9];
      const std::size_t share = 1 + random() % 8;
      std::string& cells = puzzles.grids.emplace_back();
      for (int cell = 0; cell < side * side; ++cell)
        cells += random() % share == 0 ? "123456789ABC"[random() % side] : '.';
    }
    puzzles.about.resize(puzzles.grids.size());
    expect_round_trip(puzzles);
  }
}

TEST(Export, KeepsAnyTextUnderAnyName) {
  const Lines pieces{"",           " ",
                     "'",          "\"",
                     ",",          ";",
                     "\t",         "|",
                     "\n",         "\r",
                     "\r\n",       "=1+1",
                     "-",          "@",
                     "\\",         "é",
                     "\xC2\xA0",   "\xEF\xBB\xBF",
                     "\x01",       "#",
                     "{",          kB,
                     kSolvedA,     "title",
                     "grid",       "puzzle",
                     "solution",   "cages",
                     "details",    "published",
                     "01.03.2024", "http://ipuz.org/v2",
                     "killer"};
  Random random(2);
  const auto text = [&] {
    std::string result;
    for (int count = random_below(random, 4); count > 0; --count)
      result += pieces[random_below(random, pieces.size())];
    return result;
  };
  const auto maybe = [&] {
    return random_below(random, 3) == 0 ? std::nullopt : std::optional(text());
  };
  for (int round = 0; round < 300; ++round) {
    Outcome puzzles;
    for (int count = 1 + round % 3; count > 0; --count) {
      puzzles.grids.push_back(
          random_cells(random, round % 2 == 0 ? 81 : random_below(random, 30)).text());
      Description about{maybe(), maybe(), maybe(),
                        count == 1 ? std::optional(Date{2024, 2, 29}) : std::nullopt};
      for (int detail = 0; detail < round % 4; ++detail)
        about.details.emplace_back(text() + repeated("x", detail * 90), text());
      if (round % 5 == 0) about.first_received_at = "2024-02-29T23:59:59.999Z";
      puzzles.about.push_back(std::move(about));
    }
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(puzzles));
  }
}

TEST(Export, NamesItsFormats) {
  EXPECT_EQ(exported(parse_export_format("csv"), {}),
            "grid,title,author,source,published,details,first_received_at,reading,history\r\n");
  EXPECT_EQ(exported(parse_export_format("list"), read(kA)), kA + '\n');
  EXPECT_THAT(exported(parse_export_format("jsonl"), read(kA)),
              testing::StartsWith("{\"grid\":\"" + kA));
  EXPECT_THROW(parse_export_format("xml"), InputError);
}

TEST(CsvRow, QuotesAndDisarmsCells) {
  EXPECT_EQ(csv_row(Lines{"a", "", "b,c", "d\"e", "f\ng", "it's"}),
            "a,,\"b,c\",\"d\"\"e\",\"f\ng\",it's\r\n");
  EXPECT_EQ(csv_row(Lines{"=1", "+1", "-1", "@a", "\tx", " =1", "x;=1"}),
            "'=1,'+1,'-1,'@a,\"'\tx\",' =1,\"x;=1\"\r\n");
}

}  // namespace
}  // namespace kopi::test
