#include "render/words/steps.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/files.h"

namespace kopi::render {
namespace {

using nlohmann::json;

json wording(const char* topic) {
  return json::parse(test::read_file(test::source_path("tests/server/render/wording.json")))
      .at(topic);
}

Grid grid_with(const json& clues) {
  Grid grid;
  for (const int clue : clues) grid.at(clue / 100 - 1, clue / 10 % 10 - 1) = clue % 10;
  return grid;
}

std::vector<Clue> clue_list(const json& clues) {
  std::vector<Clue> list;
  for (const json& clue : clues) list.push_back({clue["row"], clue["column"], clue["digit"]});
  return list;
}

TEST(StepWords, NamesEveryOperation) {
  const json steps = wording("steps");
  for (const auto& [operation, words] : steps.items()) {
    EXPECT_EQ(step_words(Operation::parse(operation)), words.get<std::string>());
  }
}

TEST(StepWords, ListsRemovedCluesBeforeAddedOnes) {
  const json edits = wording("edits");
  EXPECT_EQ(
      edit_words({.removed = clue_list(edits["removed"]), .added = clue_list(edits["added"])}),
      edits["words"].get<std::vector<std::string>>());
  EXPECT_THAT(edit_words({}), testing::IsEmpty());
}

TEST(StepWords, NamesAChangedClueInBothGrids) {
  const json edits = wording("disguised");
  Explanation explanation{.removed = clue_list(edits["removed"]),
                          .added = clue_list(edits["added"])};
  for (const json& step : edits["transform"])
    explanation.transform.push_back(Operation::parse(step.get<std::string>()));
  EXPECT_EQ(edit_words(explanation), edits["words"].get<std::vector<std::string>>());
}

TEST(StepWords, SaysWhetherAnOverlapIsUsual) {
  for (const json& entry : wording("weights")) {
    Explanation explanation{
        .kind = MatchKind::kEdited, .usual = entry["usual"], .unusual = entry["unusual"]};
    while (name_of(explanation.kind) != entry["kind"].get<std::string>())
      explanation.kind = MatchKind(static_cast<int>(explanation.kind) + 1);
    if (entry.contains("chance")) explanation.chance = entry["chance"].get<double>();
    EXPECT_EQ(weight_words(explanation), entry["words"].get<std::string>());
  }
}

TEST(StepWords, NamesOnlyPlainRotationsMirrorImagesAndRelabellings) {
  for (const json& motion : wording("motions")) {
    const auto words = plain_motion(grid_with(motion["from"]), grid_with(motion["to"]));
    EXPECT_EQ(words ? json(*words) : json(), motion["words"]) << motion;
  }
}

TEST(StepWords, GivesAChanceWithWhatItShows) {
  for (const json& entry : wording("chances")) {
    EXPECT_THAT(chance_words(entry["chance"], MatchKind::kSameSolution),
                testing::HasSubstr(entry["words"].get<std::string>()));
  }
}

}  // namespace
}  // namespace kopi::render
