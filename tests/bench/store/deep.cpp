#include <fmt/format.h>

#include <filesystem>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "catalog/catalog.h"
#include "core/match/similar.h"
#include "render/json/answers.h"
#include "support/explanations.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

const SearchOptions kDeep{Depth::kDeep};

// Each similar match must replay, and share enough.
Matches checked_search(Catalog& catalog, const Grid& grid) {
  Matches found = catalog.search(grid, kDeep, {});
  expect(found.near.value().search_cut_short == false, "a whole search");
  for (const auto& [explanation, puzzle, strength] : found.matches) {
    expect(test::fault_in(explanation, grid, puzzle.grid).empty(), "a match that replays");
    expect(explanation.kind != MatchKind::kSimilar ||
               explanation.shared >= least_shared_if_similar(grid.clues(), puzzle.grid.clues()),
           "enough shared clues");
  }
  return found;
}

void measure_finds(const std::string& database, const ListFile& stored, Scoreboard& board) {
  Catalog catalog({.database = database, .create = false});
  test::Random random(11);
  const auto originals = std::span(stored.sample).first(stored.sample.size() / 4);
  for (const auto& [changes, target] : {std::pair{2, 100}, {3, 85}, {4, 45}}) {
    double found = 0;
    for (const Grid& grid : originals) {
      const Grid copy =
          test::disguise(test::with_changed_clues(grid, changes, changes, random), random);
      for (const Match& match : checked_search(catalog, copy).matches)
        found += match.puzzle.grid == grid ? 1 : 0;
    }
    board.at_least(fmt::format("copies found with {0} clues out and {0} in", changes),
                   100 * found / originals.size(), target, "%");
  }
}

double median_search_seconds(const std::string& database, const ListFile& stored) {
  Catalog catalog({.database = database, .create = false});
  test::Random random(12);
  std::vector<double> seconds;
  for (const Grid& grid : std::span(stored.sample).first(stored.sample.size() / 4)) {
    const Grid copy = test::disguise(test::with_changed_clues(grid, 2, 2, random), random);
    seconds.push_back(best_seconds(1, [&] {
      const Matches found = catalog.search(copy, kDeep, {});
      expect(found.total > 0 && !render::json(found).empty(), "each copy to be found");
    }));
  }
  return median(seconds);
}

void measure_corpora(Scoreboard& board) {
  const auto sparse = test::corpus_path("17-clue.txt");
  const auto top = test::corpus_path("top1465.txt");
  if (!sparse || !top) return fmt::print("top1465 against 17-clue: skipped, as they are absent\n");
  const test::Finished check = run_checked(
      {{test::kopi_program(), "check", *top, "--against", *sparse, "--deep", "--format", "json"}},
      1);
  const std::string known =
      R"("summary":{"identical":0,"equivalent":69,"edited":35,"same_solution":3,"similar":)";
  const std::size_t summary = check.out.find(known);
  expect(summary != std::string::npos, "69, 35 and 3");
  expect(check.out.find(R"("search_cut_short":true)") == std::string::npos, "a whole search");
  board.at_most("deep check of top1465 against 17-clue", check.seconds, 30, "s");
  board.figure("  similar", std::stod(check.out.substr(summary + known.size(), 9)), "puzzles");
}

}  // namespace

void measure_deep(std::uint64_t million, Scoreboard& board) {
  measure_corpora(board);
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile first = write_list(directory.file("first"), million / 10, 5, minimal_puzzle);
  const Measured import = import_list(first, database, Index::kDeep);
  board.at_most("deep import of 100,000", import.finished.seconds, 20, "s");
  board.figure("  peak memory", import.peak_megabytes, "MB");
  board.at_most("  on disk for each puzzle",
                static_cast<double>(std::filesystem::file_size(database)) / first.count, 2500, "B");
  measure_finds(database, first, board);
  const double small = median_search_seconds(database, first);
  board.at_most("deep search with 100,000 stored", small * 1e3, 3, "ms");

  const ListFile rest =
      write_list(directory.file("rest"), million - first.count, 6, test::random_puzzle);
  board.figure("deep import of 900,000 more",
               import_list(rest, database, Index::kDeep).finished.seconds, "s");
  const double large = median_search_seconds(database, first);
  board.figure("deep search with 1M stored", large * 1e3, "ms");
  board.at_most("  growth from 100,000 to 1M", large / small, 2);
}

}  // namespace kopi::bench
