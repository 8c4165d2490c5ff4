#include "cli_checks.h"
#include "core/symmetry/operations.h"
#include "support/matrices.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using ::testing::HasSubstr;

TEST(PairwiseCommand, GivesTheSamplesVerdictsWithStepsThatReplay) {
  const TempDirectory directory;
  const std::string sample = source_path("tests/data/pairwise-sample.in");
  const std::vector<Grid> grids =
      read_list(directory.write("list", output_of({"convert", sample})));
  std::istringstream answer(output_of({"pairwise", sample}));
  std::string verdicts;
  std::string line;
  for (std::size_t from = 0; from < grids.size(); ++from) {
    for (std::size_t to = from + 1; to < grids.size() && std::getline(answer, line); ++to) {
      verdicts += line;
      if (line != "Yes" || !std::getline(answer, line)) continue;
      Operations steps(std::stoi(line));
      for (Operation& step : steps) step = Operation::parse(std::getline(answer, line) ? line : "");
      EXPECT_EQ(replay(grids[from], steps), grids[to]);
      if (steps.empty()) verdicts += "0";
    }
  }
  EXPECT_EQ(verdicts, "YesNoYes0NoYesNo");
  EXPECT_FALSE(std::getline(answer, line));
}

TEST(CompareCommand, GivesStepsThatVerifyAccepts) {
  Random random(4);
  const TempDirectory directory;
  const Grid a = random_puzzle(random);
  const std::string b = directory.write("b.txt", disguise(a, random).text());
  const auto answer = nlohmann::json::parse(output_of({"compare", a.text(), b}));
  EXPECT_EQ(answer["kind"], "equivalent");
  EXPECT_THAT(output_of({"verify", a.text(), b, answer["transform"].dump()}),
              HasSubstr("\"valid\":true"));
  EXPECT_THAT(output_of({"verify", a.text(), b, "F, R 1 2", "--format", "text"}),
              HasSubstr("not valid"));
  EXPECT_THAT(output_of({"compare", a.text(), "-", "--format", "text"}, a.text()),
              HasSubstr("identical"));
  EXPECT_THAT(refusal_of({"verify", b, b, "F", "r 1 4"}), HasSubstr("step 2"));
  EXPECT_THAT(refusal_of({"compare", b, "missing.sdk"}), HasSubstr("B: neither a file nor a grid"));
  EXPECT_THAT(refusal_of({"compare", b, "-"}, as_list(std::array{a, a})), HasSubstr("line 2"));
}

TEST(GridCommands, TakeOtherSizesAndRules) {
  std::istringstream vectors(read_file(source_path("tests/data/board-forms.tsv")));
  std::vector<std::string> command{"canon"};
  std::string forms;
  for (std::string grid, form, hash; vectors >> grid >> form >> hash; forms += form + '\n') {
    command.push_back(grid);
    if (command.size() % 20 != 0) continue;
    const auto answer = nlohmann::json::parse(output_of({"compare", grid, form}));
    EXPECT_EQ(answer["kind"], grid == form ? "identical" : "equivalent");
    EXPECT_THAT(output_of({"verify", grid, form, answer["transform"].dump()}),
                HasSubstr("\"valid\":true"));
  }
  EXPECT_EQ(output_of(command), forms);

  const std::string killer = "1.............../cage=7:1.2.3";
  EXPECT_EQ(
      output_of({"compare", killer, "1.............../cage=3:1.2/cage=4:3", "--format", "text"}),
      "edited: 1 clue shared, of 1 and 1\n"
      "Grids this small have few solutions, so puzzles can be alike by accident.\n"
      "         Remove the cage of 7 in r1c1 r1c2 r1c3; add the cage of 3 in r1c1 r1c2, the cage "
      "of "
      "4 in r1c3\n");
  EXPECT_THAT(refusal_of({"verify", killer, killer, "I, D 1 2"}),
              HasSubstr(R"(step 2 ("D 1 2"): with cages)"));
  EXPECT_THAT(refusal_of({"canon", killer, killer + "/thermo"}), HasSubstr("puzzle 2: rule 2"));
  EXPECT_THAT(refusal_of({"compare", killer, std::string(81, '.') + "/antiknight"}),
              HasSubstr("rule 1"));
}

TEST(DiagonalCommand, AnswersEachCase) {
  Random random(5);
  const std::array cases{random_solvable_matrix(random, 100, 2),
                         random_unsolvable_matrix(random, 9, 50)};
  std::istringstream answer(output_of({"diagonal"}, as_cases(cases)));
  EXPECT_EQ(judge_diagonal(cases[0], answer), Verdict::kFilled);
  EXPECT_EQ(judge_diagonal(cases[1], answer), Verdict::kImpossible);
  EXPECT_THAT(refusal_of({"diagonal"}, "2\n0 1\n1 2\n"), HasSubstr("line 3"));
}

TEST(LatinCommand, PrintsTheCountWithTheFirstRowFixed) {
  std::string counts;
  for (const char* n : {"2", "3", "4", "5", "6", "7"}) counts += output_of({"latin", n});
  EXPECT_EQ(counts, "1\n2\n24\n1344\n1128960\n12198297600\n");
  EXPECT_THAT(refusal_of({"latin", "8"}), HasSubstr("7"));
}

}  // namespace
}  // namespace kopi::test
