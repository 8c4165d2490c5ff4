#include <filesystem>

#include "api_fixture.h"

namespace kopi::test {
namespace {

using Samples = ApiTest;

// The samples that have a file with this ending beside them.
std::vector<std::filesystem::path> samples_with(const std::string& ending) {
  std::vector<std::filesystem::path> samples;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/formats"))) {
    std::filesystem::path path = entry.path();
    if (path.extension() == ending) samples.push_back(path.replace_extension());
  }
  return samples;
}

std::vector<HttpRequest> raw_and_form_imports(const std::filesystem::path& sample) {
  const std::string target = std::string("/v1/collections/sample/puzzles") +
                             (sample.filename() == "sudocue.sdk" ? "?encoding=windows-1252" : "");
  return {{"POST", target, read_file(sample)},
          {"POST", target, "", {}, {{"file", read_file(sample), sample.filename()}}}};
}

TEST_F(Samples, GiveTheirPuzzlesRawAndInAForm) {
  const auto samples = samples_with(".expected");
  EXPECT_GE(samples.size(), 32);
  for (const auto& sample : samples) {
    for (const HttpRequest& request : raw_and_form_imports(sample)) {
      SCOPED_TRACE(sample);
      EXPECT_THAT(api().send(request), testing::Field(&HttpResponse::status, 201));
      EXPECT_EQ(api().get("/v1/collections/sample/export?format=list").body,
                read_file(sample.string() + ".expected"));
      api().remove("/v1/collections/sample");
    }
  }
}

TEST_F(Samples, AreRefusedAtTheirLineRawAndInAForm) {
  const auto samples = samples_with(".refused");
  EXPECT_GE(samples.size(), 7);
  for (const auto& sample : samples) {
    const std::string verdict = read_file(sample.string() + ".refused");
    for (const HttpRequest& request : raw_and_form_imports(sample)) {
      SCOPED_TRACE(sample);
      const Json problem = json_of(api().send(request), 400);
      if (verdict.starts_with("line ")) {
        EXPECT_EQ(problem.value("line", 0), std::stoi(verdict.substr(5)));
      }
    }
  }
  EXPECT_EQ(stored_puzzles(), 0);
}

class Corpora : public ApiTest {
 protected:
  void SetUp() override {
    if (!corpus_path("17-clue.txt")) GTEST_SKIP() << "the public collections are not in ../shared";
  }

  static std::string corpus(const std::string& name) {
    return read_file(corpus_path(name).value_or(name));
  }

  static Json summary(int identical, int equivalent, int edited, int same_solution) {
    return {{"identical", identical},
            {"equivalent", equivalent},
            {"edited", edited},
            {"same_solution", same_solution}};
  }
};

TEST_F(Corpora, Top1465HasItsCopiesOf17CluePuzzles) {
  EXPECT_EQ(import("17", corpus("17-clue.txt"))["classes"], 49'158);
  start();
  const Json exact = json_of(api().post("/v1/check?exact=true", corpus("top1465.txt")));
  EXPECT_EQ(exact["summary"], summary(0, 69, 0, 0));
  ASSERT_EQ(exact["groups"].size(), 1);
  EXPECT_EQ(exact["groups"][0]["members"][0]["position"], 300);
  EXPECT_EQ(exact["groups"][0]["members"][1]["position"], 307);

  const Json near = json_of(api().post("/v1/check?near=true", corpus("top1465.txt")));
  EXPECT_EQ(near["summary"], summary(0, 69, 35, 3));
  for (const Json& finding : near["findings"]) {
    for (const Json& match : finding["matches"]) {
      EXPECT_EQ(replayed(Grid::parse(finding.value("grid", "")), match), match["puzzle"]["grid"]);
    }
  }
}

TEST_F(Corpora, The17CluePuzzlesHaveTheirEditsAmongThemselves) {
  const Json report = json_of(api().post("/v1/check?near=true", corpus("17-clue.txt")));
  EXPECT_EQ(std::count_if(report["related"].begin(), report["related"].end(),
                          [](const Json& related) { return related["kind"] == "edited"; }),
            14'897);
}

TEST_F(Corpora, TheHardestOf2011AreAmongThoseOf2019) {
  import("2019", corpus("hardest-2019.txt"), "?index=exact");
  EXPECT_EQ(json_of(api().post("/v1/check?exact=true", corpus("hardest-2011.txt")))["summary"],
            summary(131, 23, 0, 0));
}

}  // namespace
}  // namespace kopi::test
