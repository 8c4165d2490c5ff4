// How often the verdict accuses an honest book, and how often it finds the copies planted in one.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bench/check/measurements.h"
#include "support/files.h"
#include "support/generators.h"

namespace kopi::bench {

void measure_verdicts(const CheckSetup& /*setup*/, Scoreboard& board) {
  constexpr int kBooks = 50, kHonest = 50, kArchive = 1000;
  test::Random random(24);
  int books = 0, accused = 0, found = 0, incomplete = 0;
  for (const auto& [name, make] : test::honest_generators(random)) {
    const test::TempDirectory directory;
    const std::string database = directory.file("kopi.db");
    std::vector<Grid> archive(kArchive);
    std::string list;
    for (Grid& grid : archive) list += (grid = make(random)).text() + '\n';
    run_checked({{test::kopi_program(), "import", "--collection", "a", "--db", database}, list});
    const int accused_before = accused;
    for (int book = 0; book < kBooks; ++book, ++books) {
      list.clear();
      for (int i = 0; i < kHonest; ++i) list += make(random).text() + '\n';
      for (int way = 0; way < test::kWaysToCopy; ++way)
        list += test::copy_of(archive[book * test::kWaysToCopy + way], way, random).text() + '\n';
      const nlohmann::json report = nlohmann::json::parse(
          run_checked({{test::kopi_program(), "check", "--db", database, "--format=json"}, list}, 1)
              .out);
      int planted = 0;
      for (const nlohmann::json& finding : report.at("findings"))
        planted += finding["position"] > kHonest && finding["matches"][0]["weak"] == false ? 1 : 0;
      found += planted;
      accused += report.at("strong") > planted || report.at("strong_within") > 0 ? 1 : 0;
      incomplete += report.at("complete") == false ? 1 : 0;
    }
    board.figure(fmt::format("accused of {} books: {}", kBooks, name), accused - accused_before,
                 "");
  }
  board.at_most(fmt::format("accused of all {} honest books", books), 100.0 * accused / books, 2,
                "%");
  board.at_least("planted copies with a strong match", 100.0 * found / books / test::kWaysToCopy,
                 100, "%");
  board.figure("checks that were incomplete", incomplete, "");
}

}  // namespace kopi::bench
