#include "bench/store/workbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "catalog/catalog.h"
#include "render/json/answers.h"
#include "support/random_puzzles.h"

namespace kopi::bench {

GridSource quick_grids() {
  return [solution = Grid(), made = std::uint64_t{0}](test::Random& random) mutable {
    if (made++ % 64 == 0) solution = test::random_solution(random);
    return test::disguise(test::random_subset(solution, 25, random), random);
  };
}

Grid minimal_puzzle(test::Random& random) {
  for (;;) {
    const Grid grid = test::random_minimal_puzzle_on(test::random_solution(random), random);
    if (grid.clues() >= 22 && grid.clues() <= 28) return grid;
  }
}

ListFile write_list(const std::string& path, std::uint64_t count, std::uint64_t seed,
                    const GridSource& source) {
  test::Random random(seed);
  ListFile list{path, count};
  const std::uint64_t stride = (count + 19'999) / 20'000;
  std::ofstream out(path, std::ios::binary);
  for (std::uint64_t i = 0; i < count; ++i) {
    const Grid grid = source(random);
    if (i % stride == 0) list.sample.push_back(grid);
    out << grid.text() << '\n';
  }
  expect(out.flush().good(), "room for " + path);
  return list;
}

Measured import_list(const ListFile& list, const std::string& database, Index index) {
  test::Command command{{test::kopi_program(), "import", list.path, "--db", database,
                         "--collection", list.path, "--format", "json"}};
  constexpr std::array kOptions{"--index=exact", "--index=near", "--index=deep"};
  command.arguments.emplace_back(kOptions.at(static_cast<std::size_t>(index)));
  // Only the default path is timed with its screening.
  if (index != Index::kDeep) command.arguments.emplace_back("--no-screen");
  Measured import = run_measured(command);
  expect(import.finished.out.find(fmt::format("\"stored\":{},", list.count)) != std::string::npos,
         "every puzzle to be stored");
  return import;
}

Measured check_list(const ListFile& list, const std::string& database, const std::string& report,
                    Index index) {
  // Any verdict will do, as matches on a reused solution are weak.
  test::Command command{{"sh", "-c", R"("$@" > "$0"; [ $? != 2 ])", report, test::kopi_program(),
                         "check", list.path, "--db", database, "--format", "json"}};
  constexpr std::array kDepthFlags{"--exact", "--near", "--deep"};
  command.arguments.insert(command.arguments.end(),
                           {kDepthFlags.at(static_cast<std::size_t>(index)), "--include-own"});
  Measured check = run_measured(command);
  // The report's first line is its overview.
  std::getline(std::ifstream(report), check.finished.out);
  return check;
}

double search_seconds(const std::string& database, const std::vector<Grid>& stored,
                      const SearchOptions& options) {
  test::Random random(9);
  std::vector<Grid> asked = stored;
  for (Grid& grid : asked) grid = test::disguise(grid, random);
  std::shuffle(asked.begin(), asked.end(), random);
  Catalog catalog({.database = database, .create = false});
  const double seconds = best_seconds(5, [&] {
    for (const Grid& grid : asked) {
      const Matches found = catalog.search(grid, options, {});
      expect(!found.matches.empty() && !render::json(found).empty(), "each search to match");
    }
  });
  return seconds / static_cast<double>(asked.size());
}

}  // namespace kopi::bench
