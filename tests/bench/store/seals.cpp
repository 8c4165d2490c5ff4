#include <filesystem>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "support/authority.h"
#include "support/server.h"

namespace kopi::bench {

void measure_seals(std::uint64_t million, Scoreboard& board) {
  const test::TestDatabase database;
  const test::TestAuthority authority;
  const std::string& location = database.location();
  const auto kopi = [&](std::vector<std::string> arguments, const std::string& input = {}) {
    arguments.insert(arguments.begin(), test::kopi_program());
    return run_measured(
        {arguments, input, {"KOPI_DB=" + location, "KOPI_TSA_CA=" + authority.ca()}});
  };
  const auto kilobytes = [&] {
    if (database.is_file()) return static_cast<double>(std::filesystem::file_size(location)) / 1e3;
    return std::stod(test::psql(location, "SELECT pg_database_size(current_database())")) / 1e3;
  };
  const GridSource source = quick_grids();
  test::Random random(1);
  // Imports leave free pages, which would hide a seal's growth.
  const auto seal = [&](std::uint64_t added, std::uint64_t size) {
    std::string ledger = "puzzle,title,author,published\n";
    for (std::uint64_t n = size - added; n < size; ++n)
      ledger += source(random).text() + ",Weekly no. " + std::to_string(n) + ",Desk,2019-03-05\n";
    kopi({"import", "--collection", "archive", "--index", "exact"}, ledger);
    if (database.is_file()) run_checked({{"sqlite3", location, "VACUUM"}});
    const double before = kilobytes();
    const Measured run = kopi({"seal", "archive", "--tsa", authority.url()});
    expect(run.finished.out.ends_with(" size " + std::to_string(size) + '\n'),
           "a leaf for each puzzle");
    return std::pair(run, kilobytes() - before);
  };

  const auto [first, first_growth] = seal(million, million);
  board.at_most("first seal of 1M puzzles", first.finished.seconds, 10, "s");
  board.at_most("its peak memory", first.peak_megabytes, 200, "MB");
  board.figure("its growth of the database", first_growth / 1e3, "MB");
  const Measured receipt = kopi({"receipt", std::to_string(million / 3)});
  kopi({"verify-receipt", "-"}, receipt.finished.out);
  board.at_most("a receipt", receipt.finished.seconds, 1, "s");
  const auto [next, next_growth] = seal(1, million + 1);
  board.figure("next seal, after one new puzzle", next.finished.seconds, "s");
  board.at_most("its growth of the database", next_growth, 100, "kB");
}

}  // namespace kopi::bench
