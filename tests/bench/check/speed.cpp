#include <fmt/format.h>

#include <fstream>

#include "bench/check/measurements.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

struct CheckCost {
  double seconds = 0;
  double processor_seconds = 0;
  double megabytes = 0;
};

// Imports `count` grids, and checks them against themselves.
CheckCost check_against_itself(std::uint64_t count, const MakeGrid& make, bool near) {
  const std::string program = test::kopi_program();
  const test::TempDirectory directory;
  const std::string file = write_grids(directory.file("grids"), count, make);
  const std::string database = directory.file("kopi.db");
  const std::string report = directory.file("report");
  test::Command import{{program, "import", file, "--db", database, "--collection", "all"}};
  test::Command check{{"sh", "-c", R"(exec "$@" > "$0")", report, program, "check", file, "--db",
                       database, "--format", "json"}};
  import.arguments.emplace_back(near ? "--index=near" : "--index=exact");
  check.arguments.insert(check.arguments.end(), {near ? "--near" : "--exact", "--include-own"});
  run_checked(import);
  Measured measured;
  const double processor = children_seconds([&] { measured = run_measured(check, 1); });
  std::string overview;
  std::getline(std::ifstream(report), overview);
  expect(overview.find(fmt::format("\"identical\":{},", count)) != std::string::npos,
         "every puzzle to match itself");
  return {measured.finished.seconds, processor, measured.peak_megabytes};
}

// At a tenth of `count`, and at `count`.
void measure_check(const std::string& name, std::uint64_t count,
                   const std::function<MakeGrid()>& grids, bool near, Scoreboard& board) {
  CheckCost small;
  for (const std::uint64_t size : {count / 10, count}) {
    const CheckCost cost = check_against_itself(size, grids(), near);
    board.figure(fmt::format("check of {} {}", size, name), cost.seconds, "s");
    board.figure("  processor time", cost.processor_seconds, "s");
    board.figure("  peak memory", cost.megabytes, "MB");
    if (size == count) {
      board.at_most("  processor time for each puzzle, against a tenth",
                    cost.processor_seconds / small.processor_seconds / 10, 2);
    }
    small = cost;
  }
}

MakeGrid puzzles_with_three_more_clues() {
  test::Random seeded(3);
  const Grid solution = test::random_solution(seeded);
  return [solution, puzzle = test::random_puzzle_on(solution, seeded)](test::Random& random) {
    Grid grid = puzzle;
    while (grid.clues() < puzzle.clues() + 3) {
      const int cell = test::random_below(random, kCells);
      grid.cells[cell] = solution.cells[cell];
    }
    return test::disguise(grid, random);
  };
}

}  // namespace

std::string write_grids(const std::string& path, std::uint64_t count, const MakeGrid& make) {
  test::Random random(1);
  std::ofstream out(path, std::ios::binary);
  for (std::uint64_t i = 0; i < count; ++i) out << make(random).text() << '\n';
  expect(out.flush().good(), "room for " + path);
  return path;
}

MakeGrid unrelated_grids() {
  return [solution = Grid(), made = std::uint64_t{0}](test::Random& random) mutable {
    if (made++ % 64 == 0) solution = test::random_solution(random);
    return test::random_subset(solution, 25, random);
  };
}

MakeGrid nearly_full_grids() {
  test::Random seeded(2);
  return [solution = test::random_solution(seeded)](test::Random& random) {
    return test::disguise(test::random_subset(solution, kCells - 2, random), random);
  };
}

void measure_matching(const CheckSetup& setup, Scoreboard& board) {
  measure_check("that all match, to JSON", setup.puzzles, unrelated_grids, false, board);
}

void measure_edit_crowds(const CheckSetup& /*setup*/, Scoreboard& board) {
  measure_check("of one solution with two blanks", 500, nearly_full_grids, true, board);
  measure_check("of one solution with two blanks", 5000, nearly_full_grids, true, board);
  measure_check("of one puzzle with three more clues", 10'000, puzzles_with_three_more_clues, true,
                board);
}

}  // namespace kopi::bench
