#include <fmt/format.h>

#include <set>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "catalog/catalog.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

struct CrowdTimes {
  double import = 0;
  double check = 0;
  double paging = 0;
  double exporting = 0;
};

// Imports `count` puzzles that all match each other, checks as many more against them, and pages
// through the matches of one.
CrowdTimes time_crowd(std::uint64_t count, const GridSource& source, Index index) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile stored = write_list(directory.file("stored"), count, 1, source);
  const ListFile checked = write_list(directory.file("checked"), count, 2, source);
  CrowdTimes times;
  times.import = import_list(stored, database, Index::kNear).finished.seconds;
  const Measured check = check_list(checked, database, directory.file("report"), index);
  const char* kind = index == Index::kNear ? "same_solution" : "equivalent";
  expect(check.finished.out.find(fmt::format("\"{}\":{}", kind, count)) != std::string::npos,
         "every puzzle to match");
  times.check = check.finished.seconds;

  Catalog catalog({.database = database});
  std::set<PuzzleId> seen;
  times.paging = best_seconds(1, [&] {
    Matches page;
    do {
      page = catalog.duplicates(1, {index == Index::kNear ? Depth::kNear : Depth::kExact},
                                {.cursor = page.next_cursor});
      for (const Match& match : page.matches) seen.insert(match.puzzle.id);
    } while (page.next_cursor);
    expect(page.total == count - 1 && seen.size() == count - 1, "paging to give every match");
  });
  times.exporting = best_seconds(3, [&] {
    std::uint64_t bytes = 0;
    catalog.export_puzzles(stored.path, ExportFormat::kList,
                           [&](std::string_view text) { bytes += text.size(); }, {});
    expect(bytes == count * (kCells + 1), "the export to hold every puzzle");
  });
  return times;
}

void measure_crowd(std::string_view name, std::uint64_t count, const GridSource& source,
                   Index index, Scoreboard& board) {
  const CrowdTimes small = time_crowd(count / 10, source, index);
  const CrowdTimes large = time_crowd(count, source, index);
  const auto judge = [&](std::string_view work, double CrowdTimes::*part) {
    board.figure(fmt::format("100,000 {}: {}", name, work), large.*part, "s");
    board.at_most("  for each puzzle, against 10,000", large.*part / small.*part / 10, 2);
  };
  judge("import", &CrowdTimes::import);
  judge("check as many against them", &CrowdTimes::check);
  judge("page through them", &CrowdTimes::paging);
  judge("export them", &CrowdTimes::exporting);
}

void measure_symmetric_batch(Scoreboard& board) {
  test::Random random(7);
  const std::array kinds{Grid(), test::random_cells(random, kCells, 1),
                         test::random_cells(random, 80, 1), test::most_symmetric_solution(),
                         test::shifted_rows_solution()};
  std::string input = "20\n";
  for (std::size_t i = 0; i < 20; ++i) {
    const std::string cells = test::disguise(kinds[i % kinds.size()], random).text();
    for (std::size_t row = 0; row < kSide; ++row) input += cells.substr(row * kSide, kSide) + '\n';
    input += '\n';
  }
  const Measured batch = run_measured({{test::kopi_program(), "pairwise"}, input});
  const std::string& verdicts = batch.finished.out;
  expect(std::count(verdicts.begin(), verdicts.end(), 'Y') == 30,
         "6 equivalent pairs of each kind");
  board.at_most("pairwise, 20 highly symmetric grids", batch.finished.seconds * 1e3, 2000, "ms");
  board.at_most("  peak memory", batch.peak_megabytes, 256, "MB");
}

}  // namespace

void measure_crowds(std::uint64_t million, Scoreboard& board) {
  test::Random seeded(6);
  const Grid solution = test::random_solution(seeded);
  const Grid puzzle = test::random_puzzle_on(solution, seeded);
  const auto disguises = [&](test::Random& random) { return test::disguise(puzzle, random); };
  const auto family = [&](test::Random& random) {
    return test::disguise(test::random_puzzle_on(solution, random), random);
  };
  measure_crowd("disguises", million / 10, disguises, Index::kExactOnly, board);
  measure_crowd("on one solution", million / 10, family, Index::kNear, board);
  measure_symmetric_batch(board);
}

}  // namespace kopi::bench
