// What screening costs beside a check, and how the first page of reviews grows with their number.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "bench/harness.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

using nlohmann::json;

struct Sizes {
  int stored = 100'000;
  std::vector<int> files{1000, 10'000};
  int reviews = 100'000;
  int runs = 5;
};

json answer_of(const test::HttpResponse& response) {
  expect(response.status / 100 == 2, "the server answers: " + response.body.substr(0, 200));
  return json::parse(response.body);
}

json store(test::Client& client, const std::string& name, const std::string& file,
           const std::string& query = "") {
  return answer_of(client.post("/v1/collections/" + name + "/puzzles" + query, file));
}

// Screening is what an import takes beyond one with screen=false. One puzzle in 20 is a copy.
void measure_screening(const Sizes& sizes, test::Random& random, Scoreboard& board) {
  const test::TestDatabase database;
  const test::Server server(database.location(), {{"--log-format", "off"}});
  test::Client client = server.client();
  std::vector<Grid> stored(sizes.stored);
  for (Grid& grid : stored) grid = test::random_puzzle(random);
  store(client, "archive", test::as_list(stored));
  for (const int size : sizes.files) {
    std::vector<Grid> grids(size);
    for (int i = 0; i < size; ++i) {
      grids[i] = i % 20 == 0 ? test::disguise(stored[i % sizes.stored], random)
                             : test::random_puzzle(random);
    }
    const std::string file = test::as_list(grids);
    const int copies = (size + 19) / 20;
    const auto import_seconds = [&](bool screens) {
      const double seconds = best_seconds(1, [&] {
        const json answer = store(client, "inbox", file, fmt::format("?screen={}", screens));
        expect(answer["reviews"] == (screens ? copies : 0), "each copy opens a review");
      });
      client.remove("/v1/collections/inbox");
      run_checked({{test::kopi_program(), "reviews", "--db", database.location()}});
      return seconds;
    };
    std::vector<double> checks;
    std::vector<double> ratios;
    for (int run = 0; run < sizes.runs; ++run) {
      checks.push_back(best_seconds(1, [&] {
        expect(answer_of(client.post("/v1/check", file))["strong"] == copies,
               "the check finds them");
      }));
      const double plain = import_seconds(false);
      ratios.push_back((import_seconds(true) - plain) / checks.back());
    }
    board.figure(fmt::format("checking {} puzzles", size), median(checks), "s");
    board.at_most("screening them / checking them", median(ratios), 1.2);
  }
}

double first_page_seconds(int reviews, test::Random& random) {
  const test::TestDatabase database;
  const test::Server server(database.location(), {{"--log-format", "off"}});
  test::Client client = server.client();
  std::vector<Grid> grids(reviews);
  for (Grid& grid : grids) grid = test::random_puzzle(random);
  store(client, "archive", test::as_list(grids), "?index=exact");
  for (Grid& grid : grids) grid = test::disguise(grid, random);
  run_checked({{test::kopi_program(), "import", "--collection", "inbox", "--index", "exact", "--db",
                database.location()},
               test::as_list(grids)});
  expect(answer_of(client.get("/v1/reviews"))["open"] == reviews, "each copy opens a review");
  return best_seconds(50, [&] { expect(client.get("/v1/reviews").status == 200, "it is listed"); });
}

}  // namespace
}  // namespace kopi::bench

int main(int argc, char** argv) try {
  using namespace kopi::bench;
  Sizes sizes;
  CLI::App app(
      "Screening and the list of reviews. Under scripts/with-postgres it uses PostgreSQL.");
  app.add_option("--stored", sizes.stored, "Puzzles in the archive")->capture_default_str();
  app.add_option("--files", sizes.files, "Puzzles in each file, up to 10,000");
  app.add_option("--reviews", sizes.reviews, "To set against 1,000")->capture_default_str();
  app.add_option("--runs", sizes.runs, "Of each file")->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  return run_benchmark([&](Scoreboard& board) {
    kopi::test::Random random(20260301);
    measure_screening(sizes, random, board);
    const double few = first_page_seconds(1000, random);
    board.figure("first page of 1,000 reviews", few * 1000, "ms");
    board.at_most(fmt::format("first page of {} / of 1,000", sizes.reviews),
                  first_page_seconds(sizes.reviews, random) / few, 2);
  });
} catch (const std::exception&) {
  return 2;
}
