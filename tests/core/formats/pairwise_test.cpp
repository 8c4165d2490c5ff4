#include "core/formats/pairwise/pairwise.h"

#include "core/support/error.h"
#include "core/symmetry/operations.h"
#include "files.h"
#include "support/files.h"
#include "support/random_grids.h"

namespace kopi::test {
namespace {

std::vector<Grid> pairwise_grids(std::string_view text) {
  StringSource source(text);
  return read_pairwise(source, 20);
}

// Replays each answer, and returns the verdicts.
Lines checked_verdicts(const std::vector<Grid>& grids) {
  std::string output;
  write_pairwise(grids, [&](std::string_view text) { output += text; });
  const Lines lines = lines_of(output);
  Lines verdicts;
  std::size_t next = 0;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    for (std::size_t j = i + 1; j < grids.size(); ++j) {
      verdicts.push_back(lines.at(next++));
      if (verdicts.back() != "Yes") continue;
      Grid grid = grids[i];
      for (int steps = std::stoi(lines.at(next++)); steps > 0; --steps)
        grid = Operation::parse(lines.at(next++)).apply(grid);
      EXPECT_EQ(grid.text(), grids[j].text());
    }
  }
  EXPECT_EQ(next, lines.size());
  return verdicts;
}

TEST(Pairwise, AnswersTheSampleWhichIsAlsoAnOrdinaryFile) {
  const std::string input = read_file(source_path("tests/data/pairwise-sample.in"));
  const std::vector<Grid> grids = pairwise_grids(input);
  EXPECT_THAT(checked_verdicts(grids), ElementsAre("Yes", "No", "Yes", "No", "Yes", "No"));
  EXPECT_EQ(read(input).grids, lines_of(as_list(grids)));
}

TEST(Pairwise, PrintsNothingForOneGridAndStepsForADisguise) {
  Random random(3);
  const Grid grid = Grid::parse(kA);
  EXPECT_THAT(checked_verdicts({grid}), IsEmpty());
  EXPECT_THAT(checked_verdicts({disguise(grid, random), Grid::parse(kB), grid}),
              ElementsAre("No", "Yes", "No"));
}

TEST(Pairwise, ToleratesHowFilesAreSaved) {
  const std::string plain = "2\n" + rows(kA) + "\n" + rows(kB);
  for (const std::string& input :
       {"\xEF\xBB\xBF" + replaced(plain, "\n", " \r\n"), zeros(plain),
        replaced(plain, "\n\n", "\n"), "\n" + replaced(plain, "\n", "\n\n"),
        replaced(plain, "\n", "")}) {
    EXPECT_EQ(as_list(pairwise_grids(input)), filled("$A\n$B\n")) << input;
    EXPECT_THAT(read(input).grids, ElementsAre(kA, kB)) << input;
  }
}

TEST(Pairwise, NamesTheLineAndColumnOfAFault) {
  for (const auto& [input, message] : std::vector<Refusable>{
           {"", "line 1: the input is empty"},
           {"two\n", "line 1, column 1: expected the number"},
           {"2\n" + rows(kA), "line 1: count line says 2 puzzles but the input holds 1"},
           {"1\n" + rows(kA) + "\n" + rows(kB), "line 12: the input goes on"},
           {"2\n" + rows(kA.substr(9)) + "\n" + rows(kB), "line 2: grid has 8 rows"},
           {"1\n" + replaced(rows(kA), "65", "6x"), "line 3, column 4: expected a digit"},
           {"1\n" + replaced(rows(kA), "65", "6"), "line 3, column 9: row has 8 cells"},
           {filled("3$A$B"), "expected the number of puzzles"}}) {
    const std::string& text = input;
    EXPECT_THAT([&] { pairwise_grids(text); },
                testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(Pairwise, RefusesTooManyOnTheCountLine) {
  for (const char* count : {"21\n", "99999999999999999999999\n"}) {
    EndlessSource source(count, "junk\n");
    EXPECT_THAT([&] { read_pairwise(source, 20); },
                testing::ThrowsMessage<LimitError>(testing::AllOf(
                    HasSubstr("line 1"), HasSubstr("limit of 20"), HasSubstr("use a check"))));
    EXPECT_LE(source.taken, 1 << 16);
  }
}

}  // namespace
}  // namespace kopi::test
