#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "support/explanations.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::test {

// Kind, shared clues (negated), then position: the order of matches.
using Standing = std::tuple<MatchKind, int, std::int64_t>;

class CatalogTest : public ::testing::Test {
 protected:
  static InputFile file_of(const std::vector<Grid>& grids) {
    InputFile file;
    file.append(as_list(grids));
    return file;
  }

  Imported import(const std::vector<Grid>& grids, ImportOptions options) {
    options.mode = options.mode.value_or(ImportMode::kAppend);
    return catalog_.import(file_of(grids), options, progress_);
  }

  std::unique_ptr<Report> check(const std::vector<Grid>& grids, const SearchOptions& options) {
    return check_with(grids, {.search = options, .include_own = true});
  }

  std::unique_ptr<Report> check_with(const std::vector<Grid>& grids, CheckRequest request) {
    const InputFile file = file_of(grids);
    request.file = &file;
    return kopi::check(&catalog_, request, progress_);
  }

  // The catalog's database, behind its back.
  std::unique_ptr<Store> store() {
    return open_store(add_class, {.database = database_.location()});
  }

  static std::vector<Finding> findings_of(Report& report) {
    std::vector<Finding> findings;
    report.visit_findings([&](const Finding& finding) { findings.push_back(finding); });
    return findings;
  }

  // Follows the cursors to the end, and checks every explanation.
  std::vector<Standing> all_matches(const Grid& grid, const SearchOptions& options,
                                    std::size_t limit) {
    std::vector<Standing> standings;
    Matches page;
    do {
      page = catalog_.search(grid, options, {limit, page.next_cursor});
      const std::vector<Standing> more = standings_of(grid, page.matches);
      standings.insert(standings.end(), more.begin(), more.end());
    } while (page.next_cursor);
    EXPECT_EQ(page.total, standings.size());
    return standings;
  }

  static std::vector<Standing> standings_of(const Grid& grid, const std::vector<Match>& matches) {
    std::vector<Standing> standings;
    for (const Match& match : matches) {
      EXPECT_EQ(fault_in(match.explanation, grid, match.puzzle.grid), "");
      standings.emplace_back(match.explanation.kind, -match.explanation.shared,
                             match.puzzle.position);
    }
    return standings;
  }

  // Compares `grid` with each of `others`, with no index.
  static std::vector<Standing> plain_search(const Grid& grid, std::span<const Grid> others,
                                            bool deep = false) {
    std::vector<Standing> standings;
    Explainer explainer(grid);
    for (std::size_t i = 0; i < others.size(); ++i) {
      for (const MatchKind kind : kReportedKinds) {
        if (kind == MatchKind::kSimilar && !deep) break;
        const std::optional<Explanation> found = explainer.explain(others[i], kind);
        if (!found) continue;
        standings.emplace_back(found->kind, -found->shared, i + 1);
        break;
      }
    }
    std::sort(standings.begin(), standings.end());
    return standings;
  }

  Grid with_solution_digits(Grid grid, const Grid& solution, int count) {
    for (const int wanted = grid.clues() + count; grid.clues() < wanted;) {
      const int cell = random_below(random_, kCells);
      grid.cells[cell] = solution.cells[cell];
    }
    return grid;
  }

  // Relatives of every kind, of a few puzzles and of grids that break the rules, in random order.
  std::vector<Grid> tangle(int count) {
    std::vector<std::pair<Grid, Grid>> pool{{Grid(), random_cells(random_, kCells, 2)}};
    for (const Grid& solution : {random_solution(random_), shifted_rows_solution()}) {
      pool.emplace_back(random_puzzle_on(solution, random_), solution);
    }
    std::vector<Grid> grids;
    while (static_cast<int>(grids.size()) < count) {
      auto [grid, solution] = pool[random_below(random_, static_cast<int>(pool.size()))];
      const int change = random_below(random_, 6);
      if (change == 0 && grid.clues() > 0) grid = random_subset(grid, grid.clues() - 1, random_);
      if (change == 1) grid.cells[random_below(random_, kCells)] = random_below(random_, 10);
      if (change == 2 || change == 3)
        grid = with_solution_digits(grid, solution, 1 + 2 * (change - 2));
      pool.emplace_back(grid, solution);
      grids.push_back(random_below(random_, 3) == 0 ? grid : disguise(grid, random_));
    }
    std::shuffle(grids.begin(), grids.end(), random_);
    return grids;
  }

  Random random_{11};
  Progress progress_;
  TestDatabase database_;
  Catalog catalog_{{.database = database_.location()}};
};

}  // namespace kopi::test
