#include <fmt/format.h>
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

// Earlier writes reach the disk first, so that they are not charged to this import.
double settled_import_seconds(const ListFile& list, const std::string& database) {
  sync();
  return import_list(list, database, Index::kExactOnly).finished.seconds;
}

// The quickest times of one kind of work with 1M stored and with 10M, taken in turn.
class Growth {
 public:
  void add(double small, double large) {
    small_ = std::min(small_, small);
    large_ = std::min(large_, large);
  }

  void score(const std::string& work, std::string_view unit, Scoreboard& board) const {
    board.figure(work + " with 1M stored", small_, unit);
    board.figure(work + " with 10M stored", large_, unit);
    board.at_most("  growth from 1M to 10M", large_ / small_, 2);
  }

 private:
  double small_ = 1e9;
  double large_ = 1e9;
};

double longest_post_during_import(const ListFile& list) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const test::Server server(database);
  test::Client client = server.client();
  test::Process import({{test::kopi_program(), "import", list.path, "--db", database,
                         "--collection", "bulk", "--index=exact"}});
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
    const test::TempDirectory fresh;
    kopi = std::min(kopi, settled_import_seconds(list, fresh.file("kopi.db")));
  }
  board.figure("sqlite3 shell, .import of 1M", shell, "s");
  board.figure("kopi import --index=exact of 1M", kopi, "s");
  board.at_most("  against the shell", kopi / shell, 1);
  board.at_most("longest POST during such an import", longest_post_during_import(list), 5, "s");
}

void measure_growth(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const std::string small = directory.file("small.db");
  const std::string large = directory.file("large.db");
  const auto list_number = [&](std::uint64_t seed) {
    return write_list(directory.file(std::to_string(seed)), million, seed, quick_grids());
  };
  std::vector<Grid> in_small;
  std::vector<Grid> in_large;
  for (std::uint64_t stored = 1; stored <= 10; ++stored) {
    const ListFile list = list_number(stored);
    import_list(list, large, Index::kExactOnly);
    std::filesystem::remove(list.path);
    for (std::size_t i = 0; i < list.sample.size(); i += 10) in_large.push_back(list.sample[i]);
    if (stored > 1) continue;
    std::filesystem::copy_file(large, small);
    in_small = list.sample;
  }
  const auto bytes = static_cast<double>(std::filesystem::file_size(large));
  board.at_most("on disk for each of 10M puzzles", bytes / static_cast<double>(10 * million), 250,
                "B");

  Growth search;
  for (int run = 0; run < 3; ++run) {
    search.add(search_seconds(small, in_small, {}) * 1e6,
               search_seconds(large, in_large, {}) * 1e6);
  }
  search.score("search", "us", board);

  // The large database keeps each import, which can only count against it.
  Growth import;
  for (std::uint64_t seed = 11; seed <= 13; ++seed) {
    const ListFile list = list_number(seed);
    const test::TempDirectory fresh;
    std::filesystem::copy_file(small, fresh.file("kopi.db"));
    const double into_small = settled_import_seconds(list, fresh.file("kopi.db"));
    import.add(into_small, settled_import_seconds(list, large));
    std::filesystem::remove(list.path);
  }
  import.score("import of 1M", "s", board);
}

void measure_memory(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile list = write_list(directory.file("list.txt"), 4 * million, 2, quick_grids());
  const Measured import = import_list(list, database, Index::kExactOnly);
  board.figure("import --index=exact of 4M", import.finished.seconds, "s");
  board.at_most("  peak memory", import.peak_megabytes, kGibibyteInMegabytes, "MB");
  const Measured check = check_list(list, database, directory.file("report"), Index::kExactOnly);
  expect(check.finished.out.find(fmt::format("\"identical\":{},", list.count)) != std::string::npos,
         "every puzzle to match itself");
  board.figure("check of 4M that all match, to JSON", check.finished.seconds, "s");
  board.at_most("  peak memory", check.peak_megabytes, kGibibyteInMegabytes, "MB");
}

}  // namespace kopi::bench
