#include <cstdlib>
#include <set>
#include <sstream>

#include "cli_checks.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;

std::multiset<std::string> sorted_lines_of(const std::string& text) {
  std::multiset<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.insert(line);
  return lines;
}

class SurveyCommands : public testing::Test {
 protected:
  // Twenty puzzles, each followed by an edit of it.
  SurveyCommands() {
    Random random(3);
    for (int i = 0; i < 20; ++i) {
      const Grid puzzle = random_puzzle(random);
      for (const Grid& grid : {puzzle, disguise(with_changed_clues(puzzle, 1, 1, random), random)})
        table_ += grid.text() + ",\"note, " + std::to_string(i) + "\"\n";
    }
  }

  Finished split(const std::string& file, const std::string& seed = "1") {
    return run_kopi({"split", file, "--near", "--train", train_, "--test", test_, "--seed", seed});
  }

  std::string table_ = "puzzle,note\n";
  TempDirectory directory_;
  std::string train_ = directory_.file("train");
  std::string test_ = directory_.file("test");
};

TEST_F(SurveyCommands, SplitKeepsTheFormatAndLeaksNothing) {
  const std::string file = directory_.write("all.csv", table_);
  EXPECT_THAT(split(file).err, HasSubstr("32 puzzles"));
  const std::string test = read_file(test_);
  EXPECT_EQ(sorted_lines_of(read_file(train_) + test), sorted_lines_of(table_ + "puzzle,note\n"));
  const auto report = nlohmann::json::parse(
      output_of({"check", test_, "--against", train_, "--near", "--format", "json"}, "", 1));
  EXPECT_EQ(report["findings"].size(), 0U);
  EXPECT_EQ(report["related"].size(), 4U);
  split(file);
  EXPECT_EQ(read_file(test_), test);
  split(file, "2");
  EXPECT_NE(read_file(test_), test);
}

TEST_F(SurveyCommands, SplitLosesNoFile) {
  const std::string file = directory_.write("all.csv", table_);
  EXPECT_THAT(refusal_of({"split", file, "--train", file, "--test", test_}),
              HasSubstr("different"));
  EXPECT_THAT(refusal_of({"split", file, "--train", test_, "--test", test_}),
              HasSubstr("different"));
  EXPECT_THAT(refusal_of({"split", file, "--train", train_, "--test", test_, "--test-share", "20"}),
              HasSubstr("between 0 and 1"));
  write_file(test_, "older");
  EXPECT_THAT(refusal_of({"split", file, "--train", directory_.file("no/such"), "--test", test_}),
              HasSubstr("cannot create"));
  EXPECT_EQ(read_file(file), table_);
  EXPECT_EQ(read_file(test_), "older");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory_.path()), {}), 2);
}

TEST_F(SurveyCommands, ClustersDedupeAndAloneNeedNoDatabase) {
  EXPECT_THAT(output_of({"clusters", "--near"}, table_), testing::StartsWith("1\n1\n3\n3\n"));
  EXPECT_EQ(sorted_lines_of(output_of({"dedupe", "--near"}, table_)).size(), 21U);
  EXPECT_EQ(output_of({"dedupe"}, table_), table_);
  EXPECT_THAT(output_of({"check", "--alone", "--near"}, table_, 1), HasSubstr("20 related"));
  EXPECT_THAT(refusal_of({"check", "--db", train_}, table_), HasSubstr("--alone"));
  EXPECT_THAT(refusal_of({"check", "--stored", "a", "file"}), HasSubstr("excludes"));
}

TEST_F(SurveyCommands, TheManualsRecipeForPandasLeaksNothing) {
  const char* python = std::getenv("KOPI_PANDAS_PYTHON");
  if (python == nullptr)
    GTEST_SKIP() << "KOPI_PANDAS_PYTHON names no Python with pandas and pyarrow";
  std::string recipe = read_file(source_path("docs/collections.md"));
  recipe.erase(0, recipe.find('\n', recipe.find("```python")));
  recipe.erase(recipe.find("```"));
  directory_.write("all.csv", table_);
  const Finished finished = run({{python, "-", directory_.path(), kopi_program()}, R"(
import os, sys, pandas as pd
os.chdir(sys.argv[1])
os.environ["PATH"] = os.path.dirname(sys.argv[2])
pd.read_csv("all.csv", dtype=str).to_parquet("all.parquet"))" + recipe + R"(
test, train = (pd.read_parquet(side + ".parquet") for side in ("test", "train"))
print(len(test), len(train), set(test["note"]) & set(train["note"])))"});
  EXPECT_EQ(finished.out, "8 32 set()\n") << finished.err;
}

TEST_F(SurveyCommands, ThePublicListsHaveTheirKnownClusters) {
  const auto small = corpus_path("top1465.txt");
  const auto large = corpus_path("17-clue.txt");
  if (!small || !large) GTEST_SKIP() << "the public collections are not in ../shared";
  const auto figures = [](const std::string& file) {
    const auto profile =
        nlohmann::json::parse(output_of({"profile", file, "--near", "--format", "json"}));
    return std::vector<int>{profile["solution_classes"], profile["clusters"],
                            profile["largest_cluster"]};
  };
  EXPECT_THAT(figures(*small), testing::ElementsAre(1423, 1368, 17));
  EXPECT_THAT(figures(*large), testing::ElementsAre(46'301, 32'335, 630));
}

}  // namespace
}  // namespace kopi::test
