#include <memory>
#include <numeric>
#include <set>
#include <sstream>

#include "desk_fixture.h"

namespace kopi::test {
namespace {

const std::string kSecret = "whsec_YSBzZWNyZXQgdGhhdCBvbmx5IHRoaXMgdGVzdCB1c2Vz";

class Receiver {
 public:
  explicit Receiver(const std::vector<std::string>& answers) : process_(command(answers)) {
    eventually([&] { return process_.out().ends_with('\n') || !process_.running(); });
  }

  ServerSetup setup() const {
    return {.environment = {
                fmt::format("KOPI_WEBHOOK=http://127.0.0.1:{}/hook", std::stoi(process_.out())),
                "KOPI_WEBHOOK_SECRET=" + kSecret}};
  }

  std::vector<Json> requests() const {
    std::vector<Json> all;
    std::istringstream lines(process_.out());
    for (std::string line; std::getline(lines, line) && !lines.eof();) {
      if (line.starts_with('{')) all.push_back(Json::parse(line));
    }
    return all;
  }

  // As a receiver has them that takes each message once.
  std::vector<int> accepted_reviews() const {
    std::vector<int> reviews;
    std::set<std::string> seen;
    for (const Json& one : requests()) {
      if (one["answer"] != "204" || !seen.insert(one["id"].get<std::string>()).second) continue;
      for (const Json& id : one["body"]["data"]["reviews"]) reviews.push_back(id);
    }
    return reviews;
  }

 private:
  static Command command(std::vector<std::string> answers) {
    answers.insert(answers.begin(),
                   {"python3", source_path("tests/server/desk/receiver.py"), kSecret});
    return {answers};
  }

  Process process_;
};

using Routine = DeskTest;

TEST_F(Routine, ThreeWeeksOfThreeSetters) {
  const Receiver receiver({"500", "302"});
  const std::string editor = new_token("eve", "editor");
  std::vector<std::string> setters;
  for (const char* name : {"ann", "bob", "cy"}) setters.push_back(new_token(name, "submitter"));
  auto running = std::make_unique<Server>(database_.location(), receiver.setup());
  const auto submit = [&](int setter, int week, const std::vector<Grid>& grids) {
    return json_of(running->client(setters[setter])
                       .post(fmt::format("/v1/collections/week-{}/puzzles", week), as_list(grids)),
                   201)["strong"];
  };
  Client eve = running->client(editor);
  const std::vector<Grid> p = new_puzzles(9);
  json_of(eve.post("/v1/collections/archive/puzzles", file_of({p[0], p[1]})), 201);

  // Bob reprints one of the archive's, under a licence.
  EXPECT_EQ(submit(0, 1, {p[2], p[3]}), 0);
  EXPECT_EQ(submit(1, 1, {copy(p[0])}), 1);
  EXPECT_EQ(submit(2, 1, {p[4]}), 0);
  Json page = reviews(eve);
  ASSERT_THAT(pairs_of(page), testing::ElementsAre(Pair(5, 1)));
  EXPECT_EQ(page["reviews"][0]["puzzle"]["author"], "bob");
  EXPECT_EQ(json_of(decide(eve, 1, "licensed", "Contract"))["by"], "eve");
  EXPECT_EQ(json_of(eve.get("/v1/collections/week-1/check"))["strong"], 0);

  // Ann sends one of hers again, and Cy takes one of Ann's and Bob's reprint.
  EXPECT_EQ(submit(0, 2, {p[2]}), 1);
  EXPECT_EQ(submit(1, 2, {p[5]}), 0);
  EXPECT_EQ(submit(2, 2, {edited(p[3]), copy(p[0])}), 2);
  ASSERT_THAT(pairs_of(reviews(eve)),
              testing::ElementsAre(Pair(7, 3), Pair(9, 4), Pair(10, 1), Pair(10, 5)));
  for (int review = 2; review <= 5; ++review)
    json_of(decide(eve, review, review == 2 ? "own" : "copy"));
  EXPECT_EQ(json_of(eve.get("/v1/collections/week-2/check"))["strong"], 2);

  // A back catalogue arrives, with a copy at each end. The server dies when it has found the first.
  std::vector<Grid> large = new_grids(16'000);
  large.front() = copy(p[1]);
  large.back() = copy(p[4]);
  large[1] = p[6];
  const Json imported =
      json_of(eve.post("/v1/collections/catalogue/puzzles?index=exact", as_list(large)), 201);
  EXPECT_EQ(imported["reviews"], nullptr);
  // What comes during the screening is later, and waits for nothing.
  EXPECT_EQ(submit(0, 3, {p[6]}), 1);
  EXPECT_THAT(pairs_of(reviews(eve, "&collection=week-3")), testing::ElementsAre(Pair(16'011, 12)));
  ASSERT_TRUE(
      eventually([&] { return json_of(eve.get("/v1/progress/screening"))["share"] > 0.0; }));
  ASSERT_TRUE(
      eventually([&] { return !reviews(eve, "&collection=catalogue")["reviews"].empty(); }));
  running->kill();
  ASSERT_EQ(
      Json::parse(kopi({"imports", "catalogue", "--format", "json"}).out)["imports"][0]["reviews"],
      nullptr);

  running = std::make_unique<Server>(database_.location(), receiver.setup());
  start(receiver.setup());
  eve = new_client(editor);
  EXPECT_EQ(submit(1, 3, {p[7]}), 0);
  EXPECT_EQ(submit(2, 3, {p[8]}), 0);
  ASSERT_TRUE(eventually([&] { return reviews(eve)["screening"] == 0; }));
  EXPECT_EQ(running->stop().status, 0);
  EXPECT_THAT(pairs_of(reviews(eve)),
              testing::UnorderedElementsAre(Pair(16'011, 12), Pair(11, 2), Pair(16'010, 6)));
  EXPECT_EQ(json_of(eve.get("/v1/collections/catalogue/imports"))["imports"][0]["reviews"], 2);
  EXPECT_EQ(reviews(eve, "&state=decided")["reviews"].size(), 5);
  EXPECT_THAT(kopi({"events"}).out, testing::HasSubstr("collection \"week-2\", by cy"));

  std::vector<int> all(8);
  std::iota(all.begin(), all.end(), 1);
  eventually([&] { return receiver.accepted_reviews().size() >= all.size(); });
  EXPECT_EQ(receiver.accepted_reviews(), all);
  const std::vector<Json> requests = receiver.requests();
  EXPECT_EQ(requests.at(0)["id"], requests.at(2)["id"]);
  EXPECT_EQ(requests.at(0)["body"], Json({{"type", "reviews.opened"},
                                          {"timestamp", page["reviews"][0]["opened_at"]},
                                          {"data", {{"count", 1}, {"reviews", {1}}}}}));
  for (const Json& one : requests) EXPECT_EQ(one["valid"], true);
}

TEST_F(Routine, AReceiverThatStallsHoldsUpNothing) {
  const Receiver receiver({"stall"});
  const std::string file = as_list(new_puzzles(1));
  import("a", file);
  import("b", file);
  json_of(decide(api(), 1, "own"));
  ServerSetup setup = receiver.setup();
  setup.arguments = {"--webhook-timeout", "1000"};
  start(setup);
  EXPECT_EQ(import("c", file)["reviews"], 2);
  ASSERT_TRUE(eventually([&] { return receiver.requests().size() == 1; }));
  EXPECT_EQ(import("d", file)["reviews"], 3);
  start(setup);
  // A first webhook begins with the oldest open review.
  eventually([&] { return receiver.accepted_reviews().size() >= 5; });
  EXPECT_THAT(receiver.accepted_reviews(), testing::ElementsAre(2, 3, 4, 5, 6));
}

TEST_F(Routine, AWebhookNeedsAFitAddressAndSecret) {
  const Receiver receiver({});
  const std::string address = receiver.setup().environment[0];
  const auto refusal = [&](const std::vector<std::string>& environment) {
    const Finished finished =
        run(serve_command(database_.location(), {.environment = environment}));
    EXPECT_EQ(finished.status, 2);
    return finished.err;
  };
  for (const std::string secret : {"", "whsec_c2hvcnQ=", "not base64, though it is long enough"})
    EXPECT_THAT(refusal({address, "KOPI_WEBHOOK_SECRET=" + secret}),
                testing::HasSubstr("24 to 64"));
  EXPECT_THAT(refusal({"KOPI_WEBHOOK=no address", "KOPI_WEBHOOK_SECRET=" + kSecret}),
              testing::HasSubstr("http://"));
}

}  // namespace
}  // namespace kopi::test
