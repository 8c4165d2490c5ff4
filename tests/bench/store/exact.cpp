#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

constexpr double kGibibyteInMegabytes = 1073.7;

double shell_import_seconds(const ListFile& list) {
  const test::TempDirectory directory;
  const test::Finished shell = run_checked(
      {{"sqlite3", directory.file("shell.db")},
       fmt::format("PRAGMA journal_mode = WAL; PRAGMA cache_size = -262144;\n"
                   "CREATE TABLE puzzles (grid TEXT); CREATE INDEX by_grid ON puzzles (grid);\n"
                   ".import '{}' puzzles\nSELECT max(rowid) FROM puzzles;\n",
                   list.path)});
  expect(shell.out == fmt::format("wal\n{}\n", list.count), "the shell to import every line");
  return shell.seconds;
}

double longest_post_during_import(const ListFile& list) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const test::Server server(database);
  test::Client client = server.client();
  test::Process import({{test::kopi_program(), "import", list.path, "--db", database,
                         "--collection", "bulk", "--exact-only"}});
  test::Random random(8);
  double longest = 0;
  while (import.running()) {
    const std::string body =
        fmt::format(R"({{"grid":"{}"}})", test::random_cells(random, 25).text());
    const auto post = [&] { expect(client.post("/v1/puzzles", body).status == 201, "a 201"); };
    longest = std::max(longest, best_seconds(1, post));
  }
  expect(import.wait().status == 0, "the import to finish");
  return longest;
}

}  // namespace

void measure_import(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const ListFile list = write_list(directory.file("list.txt"), million, 1, quick_grids());
  double shell = 1e9;
  double kopi = 1e9;
  for (int run = 0; run < 3; ++run) {
    sync();
    shell = std::min(shell, shell_import_seconds(list));
    sync();
    const test::TempDirectory fresh;
    kopi = std::min(kopi,
                    import_list(list, fresh.file("kopi.db"), Index::kExactOnly).finished.seconds);
  }
  board.figure("sqlite3 shell, .import of 1M", shell, "s");
  board.figure("kopi import --exact-only of 1M", kopi, "s");
  board.at_most("  against the shell", kopi / shell, 1);
  board.at_most("longest POST during such an import", longest_post_during_import(list), 5, "s");
}

void measure_growth(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  std::vector<double> imports;
  std::vector<double> searches;
  std::vector<Grid> spread;
  // The eleventh file is imported with ten stored, as the second is with one.
  for (std::uint64_t stored = 1; stored <= 11; ++stored) {
    const ListFile list =
        write_list(directory.file(std::to_string(stored)), million, stored, quick_grids());
    sync();
    imports.push_back(import_list(list, database, Index::kExactOnly).finished.seconds);
    std::filesystem::remove(list.path);
    for (std::size_t i = 0; i < list.sample.size(); i += 10) spread.push_back(list.sample[i]);
    if (stored == 1) searches.push_back(search_seconds(database, list.sample, {}));
    if (stored != 10) continue;
    searches.push_back(search_seconds(database, spread, {}));
    const auto bytes = static_cast<double>(std::filesystem::file_size(database));
    board.at_most("on disk for each of 10M puzzles", bytes / static_cast<double>(10 * million), 250,
                  "B");
  }
  board.figure("import of 1M with none stored", imports[0], "s");
  board.figure("import of 1M with 1M stored", imports[1], "s");
  board.figure("import of 1M with 10M stored", imports[10], "s");
  board.at_most("  growth from 1M to 10M", imports[10] / imports[1], 2);
  board.figure("search with 1M stored", searches[0] * 1e6, "us");
  board.figure("search with 10M stored", searches[1] * 1e6, "us");
  board.at_most("  growth from 1M to 10M", searches[1] / searches[0], 2);
}

void measure_memory(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile list = write_list(directory.file("list.txt"), 4 * million, 2, quick_grids());
  const Measured import = import_list(list, database, Index::kExactOnly);
  board.figure("import --exact-only of 4M", import.finished.seconds, "s");
  board.at_most("  peak memory", import.peak_megabytes, kGibibyteInMegabytes, "MB");
  const Measured check = check_list(list, database, directory.file("report"), Index::kExactOnly);
  expect(check.finished.out.find(fmt::format("\"identical\":{},", list.count)) != std::string::npos,
         "every puzzle to match itself");
  board.figure("check of 4M that all match, to JSON", check.finished.seconds, "s");
  board.at_most("  peak memory", check.peak_megabytes, kGibibyteInMegabytes, "MB");
}

}  // namespace kopi::bench
