#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "catalog/catalog.h"
#include "core/grid/solver.h"
#include "support/explanations.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

using test::Random;

constexpr std::size_t kCopiesOfATrick = 300;

struct Copy {
  Grid original;
  Grid grid;
};

struct Trick {
  std::string name;
  std::function<std::optional<Grid>(const Grid&, Random&)> copy;
  double target = 0;  // In percent, at the depth `thorough`.
};

// Any digits in blank cells, whatever the rules say.
Trick scribbled(int removed, int added) {
  return {fmt::format("{} clues out and {} of any digit in", removed, added),
          [=](const Grid& grid, Random& random) {
            return test::with_changed_clues(grid, removed, added, random);
          }};
}

Trick resolved(int dropped, int added, double target = 0) {
  return {fmt::format("another solution, {} out and {} in", dropped, added),
          [=](const Grid& grid, Random& random) {
            return test::on_another_solution(grid, dropped, added, random);
          },
          target};
}

Trick eased(int swaps, int added) {
  return {fmt::format("{} swaps and {} added", swaps, added),
          [=](const Grid& grid, Random& random) {
            return test::easy_edition(grid, swaps, added, random);
          },
          100};
}

Trick started(int wrong) {
  return {
      fmt::format("20 right entries and {} wrong", wrong),
      [=](const Grid& grid, Random& random) { return test::part_solved(grid, 20, wrong, random); }};
}

std::vector<Grid> sample_file(const std::string& name) {
  return test::read_list(test::source_path("tests/data/copies/" + name + ".txt"));
}

class Archive {
 public:
  explicit Archive(const std::string& database)
      : catalog_({.database = database, .create = false}) {}

  // The percentage that a check finds, 100 at a time, with a strong match to the original. With no
  // option it is thorough.
  double found_among(std::span<const Copy> copies, bool by_default) {
    constexpr std::size_t kBook = 100;
    double found = 0;
    for (std::size_t first = 0; first < copies.size(); first += kBook) {
      const auto book = copies.subspan(first, std::min(kBook, copies.size() - first));
      std::vector<Grid> grids;
      for (const Copy& copy : book) grids.push_back(copy.grid);
      InputFile file;
      file.append(test::as_list(grids));
      const auto report = check(
          &catalog_, {.file = &file, .search = {Depth::kDeep}, .thorough_if_small = by_default},
          Progress());
      expect(!report->overview().search_cut_short, "a whole search");
      report->visit_findings([&](const Finding& finding) {
        const Copy& copy = book[finding.puzzle.position - 1];
        for (const Match& match : finding.matches) {
          expect(test::fault_in(match.explanation, copy.grid, match.puzzle.grid).empty(),
                 "a match that replays");
          if (match.puzzle.grid == copy.original && !match.strength.weak()) ++found;
        }
      });
    }
    return 100 * found / static_cast<double>(copies.size());
  }

  void search_strangers(std::uint64_t count, Depth depth, Random& random, Scoreboard& board) {
    std::vector<double> seconds;
    double strong = 0;
    double weak = 0;
    for (std::uint64_t i = 0; i < count; ++i) {
      Grid grid = minimal_puzzle(random);
      const int clues = 22 + test::random_below(random, 24);
      grid = test::with_digits_of(solve(grid).solution, clues - grid.clues(), grid, random);
      const std::clock_t start = std::clock();
      const Matches found = catalog_.search(grid, {depth}, {});
      seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
      expect(found.near.value().search_cut_short == false, "a whole search");
      for (const Match& match : found.matches) ++(match.strength.weak() ? weak : strong);
    }
    board.at_most(fmt::format("strong matches of {} strangers, {}", count, name_of(depth)), strong,
                  0, "");
    board.figure("  weak ones", weak, "");
    board.at_most("  processor time of the median search", median(seconds) * 1e3,
                  depth == Depth::kDeep ? 3 : 50, "ms");
  }

 private:
  Catalog catalog_;
};

}  // namespace

void measure_padded(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const std::vector<Grid> originals = sample_file("originals");
  std::size_t made = 0;
  const ListFile stored =
      write_list(directory.file("stored"), million / 10, 5, [&](Random& random) {
        return made < originals.size() ? originals[made++] : minimal_puzzle(random);
      });
  InputFile file;
  file.append(test::read_file(stored.path));
  Catalog({.database = database}).import(file, {.collection = "archive"}, Progress());
  board.figure("on disk for each puzzle",
               static_cast<double>(std::filesystem::file_size(database)) / stored.count, "B");
  Archive archive(database);
  const auto measure = [&](const std::string& name, std::span<const Copy> copies, double target) {
    board.figure(name + ", deep", archive.found_among(copies, false), "%");
    const double found = archive.found_among(copies, true);
    target > 0 ? board.at_least("  thorough", found, target, "%")
               : board.figure("  thorough", found, "%");
  };

  for (const auto& [name, target] : {std::pair{"one-swap-8-added", 100},
                                     {"two-swaps-14-added", 100},
                                     {"new-solution-10-added", 90}}) {
    std::vector<Copy> copies;
    for (const Grid& grid : sample_file(name))
      copies.push_back({originals.at(copies.size()), grid});
    measure(name, copies, target);
  }
  Random random(13);
  for (const Trick& trick :
       {eased(1, 8), eased(2, 14), resolved(2, 10, 90), resolved(2, 14), resolved(2, 20),
        resolved(3, 10), resolved(4, 10), scribbled(4, 4), started(1), started(2), started(3)}) {
    std::vector<Copy> copies;
    for (const Grid& grid : stored.sample) {
      if (copies.size() == kCopiesOfATrick) break;
      if (const auto copy = trick.copy(grid, random))
        copies.push_back({grid, test::disguise(*copy, random)});
    }
    measure(trick.name, copies, trick.target);
  }
  archive.search_strangers(million / 100, Depth::kDeep, random, board);
  archive.search_strangers(million / 1000, Depth::kThorough, random, board);
}

}  // namespace kopi::bench
