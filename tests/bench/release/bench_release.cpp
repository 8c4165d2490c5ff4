// The default path, against an earlier release that was built outside the repository.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "bench/harness.h"
#include "bench/store/workbench.h"
#include "drawn_book.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

using Words = std::vector<std::string>;

// Runs each command with both programs, each on databases of its own.
class Race {
 public:
  Race(const std::string& earlier, Scoreboard& board)
      : programs_{earlier, test::kopi_program()}, board_(board) {}

  std::string file(const std::string& name) const { return folder_.file(name); }

  // The start of what each prints must hold `answer`. A `target` of 0 is for a run that only
  // prepares another.
  void run(const std::string& name, const Words& words, const std::string& database, int status,
           const std::string& answer, double target) {
    std::array<double, 2> wall{};
    std::array<double, 2> processor{};
    for (const std::size_t side : {0, 1}) {
      test::Command command{{"sh", "-c", R"(exec "$@" > "$0")", file("out"), programs_.at(side)}};
      // Release 1.1 searches exactly unless it is told otherwise.
      std::ranges::copy_if(words, std::back_inserter(command.arguments),
                           [&](const std::string& word) { return side == 1 || word != "--exact"; });
      if (!database.empty())
        command.arguments.push_back(fmt::format("--db={}{}.db", file(database), side));
      processor.at(side) =
          children_seconds([&] { wall.at(side) = run_checked(command, status).seconds; });
      std::string start(1 << 16, '\0');
      std::ifstream(file("out")).read(start.data(), std::ssize(start));
      expect(start.find(answer) != std::string::npos, answer);
    }
    if (target == 0) return;
    board_.figure(name, wall[1], "s");
    board_.figure("  the earlier release", wall[0], "s");
    board_.at_least("  times as fast", wall[0] / wall[1], target);
    board_.figure("  the same by processor time", processor[0] / processor[1], "x");
  }

 private:
  std::array<std::string, 2> programs_;
  Scoreboard& board_;
  test::TempDirectory folder_;
};

void race_deep(Race& race, std::uint64_t imported) {
  const auto import = [&](const ListFile& list, const std::string& database, double target) {
    race.run(fmt::format("deep import of {}", list.count),
             {"import", list.path, "--collection=all", "--index=deep", "--format=json"}, database,
             0, fmt::format("\"stored\":{}", list.count), target);
  };
  const ListFile stored = write_list(race.file("stored"), 100'000, 1, minimal_puzzle);
  import(stored, "deep", 0);
  const ListFile book =
      write_list(race.file("book"), 10'000, 2, [&, made = 0](test::Random& random) mutable {
        if (++made % 2 == 0) return minimal_puzzle(random);
        return test::disguise(test::with_changed_clues(stored.sample.at(made), made % 3, 0, random),
                              random);
      });
  race.run("deep check of 10,000 against 100,000", {"check", book.path, "--deep", "--format=json"},
           "deep", 1, "\"equivalent\":1667,", 2);
  import(write_list(race.file("many"), imported, 3, test::random_puzzle), "many", 1);
}

void race_exact(Race& race, std::uint64_t count) {
  const ListFile list = write_list(race.file("exact"), count, 4, quick_grids());
  race.run("", {"import", list.path, "--collection=all", "--index=exact"}, "exact", 0, "Stored", 0);
  // With other bytes, the file is not left out as its own import.
  std::ofstream(list.path, std::ios::app) << '\n';
  race.run(fmt::format("exact check of {} that all match", count),
           {"check", list.path, "--format=json", "--exact"}, "exact", 1,
           fmt::format("\"identical\":{},", count), 1.7);
}

void race_book(Race& race) {
  test::Random random(5);
  std::vector<Grid> puzzles(600);
  std::ranges::generate(puzzles, [&] { return test::random_puzzle(random); });
  std::ofstream(race.file("book.pdf"), std::ios::binary) << test::book_of(puzzles);
  race.run("a PDF of 200 pages", {"convert", race.file("book.pdf"), "--format=list"}, "", 0,
           test::as_list(puzzles), 2);
}

void measure_hardest(Scoreboard& board) {
  const std::string list = test::source_path("../shared/corpora/hardest-2019.txt");
  if (!std::filesystem::exists(list)) return fmt::print("{} is absent\n", list);
  const test::TempDirectory folder;
  board.at_most("clusters of the hardest list",
                run_checked({{test::kopi_program(), "clusters", list}}).seconds, 60, "s");
  const test::Command split{{test::kopi_program(), "split", list, "--train", folder.file("train"),
                             "--test", folder.file("test")}};
  board.at_most("split of it", run_checked(split).seconds, 60, "s");
}

double doctor_seconds(int count) {
  const test::TempDirectory folder;
  test::Random random(6);
  const GridSource grids = quick_grids();
  std::string ledger = "title,grid\n";
  for (int i = 0; i < count; ++i)
    ledger += fmt::format("Daily puzzle number {},{}\n", i, grids(random).text());
  const std::string database = "--db=" + folder.file("kopi.db");
  run_checked({{test::kopi_program(), "import", folder.write("ledger.csv", ledger),
                "--collection=all", "--index=exact", database}});
  return children_seconds([&] { run_checked({{test::kopi_program(), "doctor", database}}); });
}

}  // namespace
}  // namespace kopi::bench

int main(int argc, char** argv) {
  using namespace kopi::bench;
  return run_benchmark([&](Scoreboard& board) {
    std::string earlier;
    std::uint64_t million = 1'000'000;
    CLI::App options;
    options.add_option("--earlier", earlier, "The program of release 1.1");
    options.add_option("--million", million, "How many puzzles stand for a million");
    options.parse(argc, argv);
    if (earlier.empty()) {
      fmt::print("no program was given with --earlier, so nothing is raced\n");
    } else {
      Race race(earlier, board);
      race_deep(race, million);
      race_exact(race, 4 * million);
      race_book(race);
    }
    measure_hardest(board);
    const double few = doctor_seconds(16'000);
    board.figure("doctor on 16,000 titles that share words", few, "s");
    board.at_most("  for each of 64,000, against that", doctor_seconds(64'000) / few / 4, 1.5);
  });
}
