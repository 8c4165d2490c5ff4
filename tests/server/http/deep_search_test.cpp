#include "api_fixture.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

class DeepSearch : public ApiTest {
 protected:
  const Grid original_ = random_puzzle(random_);
  const Grid copy_ = disguise(with_changed_clues(original_, 2, 2, random_), random_);
};

TEST_F(DeepSearch, FindsACopyWithTwoMovedCluesThatANearSearchDoesNot) {
  EXPECT_EQ(import("old", as_list({{original_}}))["index"], "deep");
  EXPECT_EQ(json_of(api().post("/v1/search?near=true", grid_body(copy_)))["total"], 0);

  const Json match = json_of(api().post("/v1/search?deep=true", grid_body(copy_)))["matches"].at(0);
  EXPECT_EQ(match["kind"], "similar");
  EXPECT_EQ(match["shared"], original_.clues() - 2);
  EXPECT_LT(match["chance"], 1e-6);
  EXPECT_EQ(replayed(copy_, match), original_.text());

  const std::string file = as_list({{copy_}});
  EXPECT_EQ(json_of(api().post("/v1/check?deep=true", file))["summary"]["similar"], 1);
  EXPECT_EQ(json_of(api().post("/v1/check?near=true", file))["findings"], Json::array());

  const Json posted = add({{"grid", copy_.text()}});
  const std::string duplicates = "/v1/puzzles/" + posted["id"].dump() + "/duplicates?deep=true";
  EXPECT_EQ(json_of(api().get(duplicates))["matches"].at(0)["kind"], "similar");
}

TEST_F(DeepSearch, NamesTheCollectionsWithoutItsIndex) {
  const std::string file = as_list({{original_}});
  EXPECT_EQ(import("near", file, "?index=near")["index"], "near");
  EXPECT_EQ(import("exact", file, "?index=exact")["index"], "exact");
  const Json found = json_of(api().post("/v1/search?deep=true", grid_body(copy_)));
  EXPECT_THAT(found["unsearched"], testing::UnorderedElementsAre("exact", "near"));
}

TEST_F(DeepSearch, ACompareTellsACopyFromAStranger) {
  const auto compare = [&](const Grid& other, const std::string& query) {
    const Json pair{{"a", original_.text()}, {"b", other.text()}};
    return json_of(api().post("/v1/compare" + query, pair.dump()));
  };
  EXPECT_EQ(compare(copy_, "")["kind"], "similar");
  const Json released = compare(copy_, "?deep=false");
  EXPECT_EQ(released["kind"], "different");
  EXPECT_LT(released["chance"], 1e-6);
  const Json stranger = compare(random_puzzle(random_), "?deep=true");
  EXPECT_EQ(stranger["kind"], "different");
  EXPECT_GT(stranger["chance"], 0.01);
}

}  // namespace
}  // namespace kopi::test
