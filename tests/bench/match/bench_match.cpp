// Times the solver, by itself or against a peer, and the explanations of each kind of pair.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "bench/harness.h"
#include "core/grid/solver.h"
#include "core/match/match.h"
#include "core/symmetry/canonical.h"
#include "support/explanations.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

using test::Random;
using Pair = std::pair<Grid, Grid>;

constexpr int kRuns = 3;

template <typename Make>
auto make_many(int count, Make make) {
  std::vector<decltype(make())> made(count);
  std::generate(made.begin(), made.end(), make);
  return made;
}

// Leaves out the time that the peer takes to start.
double peer_seconds(const std::string& peer, const std::vector<Grid>& puzzles) {
  const auto seconds = [&](const std::string& input, const std::string& answers) {
    std::vector<double> times(kRuns);
    for (double& time : times) {
      const test::Finished finished = run_checked({{"sh", "-c", peer}, input});
      expect(finished.out == answers, "the peer to print 1 for every puzzle");
      time = finished.seconds;
    }
    return *std::min_element(times.begin(), times.end());
  };
  std::string ones;
  for (std::size_t i = 0; i < puzzles.size(); ++i) ones += "1\n";
  return seconds(test::as_list(puzzles), ones) - seconds("", "");
}

void time_solver(Scoreboard& board, std::string_view name, const std::vector<Grid>& puzzles,
                 const std::string& peer) {
  const double seconds = best_seconds(kRuns, [&] {
    for (const Grid& puzzle : puzzles) {
      expect(solve(puzzle).solutions == Solutions::kOne, "one solution");
    }
  });
  board.figure(fmt::format("solver, {}", name), seconds * 1e6 / puzzles.size(), "us a puzzle");
  if (peer.empty()) return;
  board.at_most(fmt::format("solver, {}: time over the peer's", name),
                seconds / peer_seconds(peer, puzzles), 4);
}

void time_solver_on_corpora(Scoreboard& board, Random& random, const std::string& peer) {
  for (const char* name : {"17-clue.txt", "hardest-2019.txt"}) {
    const auto path = test::corpus_path(name);
    if (!path) {
      fmt::print("solver, {}: skipped, as the corpus is absent\n", name);
      continue;
    }
    std::vector<Grid> puzzles = test::read_list(*path);
    for (Grid& puzzle : puzzles) puzzle = test::disguise(puzzle, random);
    time_solver(board, name, puzzles, peer);
  }
}

double seconds_for_a_form(const std::vector<Grid>& puzzles) {
  std::vector<Grid> forms(puzzles.size());
  const double seconds = best_seconds(kRuns, [&] {
    std::transform(puzzles.begin(), puzzles.end(), forms.begin(), canonical_form);
  });
  expect(forms.back() == canonicalize(puzzles.back()).form, "the canonical form");
  return seconds / puzzles.size();
}

void time_explain(Scoreboard& board, MatchKind kind, const std::vector<Pair>& pairs) {
  std::vector<Explanation> explanations(pairs.size());
  const double seconds = best_seconds(kRuns, [&] {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      explanations[i] = explain(pairs[i].first, pairs[i].second, kind).value_or(Explanation{});
    }
  });
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    expect(explanations[i].kind == kind &&
               test::fault_in(explanations[i], pairs[i].first, pairs[i].second).empty(),
           "an explanation that replays");
  }
  board.figure(fmt::format("explain, {}", name_of(kind)), seconds * 1e6 / pairs.size(),
               "us a pair");
}

void time_explanations(Scoreboard& board, Random& random) {
  time_explain(board, MatchKind::kEdited, make_many(2000, [&] {
                 const Grid puzzle = test::random_puzzle(random);
                 const Grid lesser = test::random_subset(puzzle, puzzle.clues() - 1, random);
                 return Pair{puzzle, test::disguise(lesser, random)};
               }));
  time_explain(board, MatchKind::kSameSolution, make_many(2000, [&] {
                 const Grid solution = test::random_solution(random);
                 const Grid other = test::disguise(solution, random);
                 return Pair{test::random_puzzle_on(solution, random),
                             test::random_puzzle_on(other, random)};
               }));
}

double slowest_compare_seconds(const std::vector<Pair>& pairs) {
  double slowest = 0;
  for (const Pair& pair : pairs) {
    Explanation found;
    slowest =
        std::max(slowest, best_seconds(kRuns, [&] { found = compare(pair.first, pair.second); }));
    expect(found.kind == MatchKind::kDifferent &&
               test::fault_in(found, pair.first, pair.second).empty(),
           "a different pair whose explanation replays");
  }
  return slowest;
}

// Against random digits this is the slowest sort of grid known: the bounds prune least.
Grid one_digit_a_row() {
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) grid.cells[cell] = cell / kSide + 1;
  return grid;
}

void time_compare(Scoreboard& board, Random& random, double form_seconds) {
  const double ordinary = slowest_compare_seconds(make_many(30, [&] {
    return Pair{test::random_puzzle(random), test::random_puzzle(random)};
  }));
  board.figure("different compare, slowest of 30 ordinary pairs", ordinary * 1e3, "ms");
  board.at_most("different compare, the same in canonical forms", ordinary / form_seconds, 50'000,
                "forms");

  const auto hard_case = [&](std::string_view name, const Pair& pair) {
    board.at_most(fmt::format("different compare, {}", name), slowest_compare_seconds({pair}) * 1e3,
                  5000, "ms");
  };
  const auto full_grid = [&](int digits) { return test::random_cells(random, kCells, digits); };
  hard_case("two solutions", {test::random_solution(random), test::random_solution(random)});
  hard_case("full grids of random digits", {full_grid(kSide), full_grid(kSide)});
  hard_case("full grids of two digits", {full_grid(2), full_grid(2)});
  hard_case("one digit a row against random digits", {one_digit_a_row(), full_grid(kSide)});
}

void run_match_benchmark(Scoreboard& board, const std::string& peer) {
  Random random(5);
  const std::vector<Grid> puzzles = make_many(20'000, [&] { return test::random_puzzle(random); });
  time_solver(board, "generated puzzles", puzzles, peer);
  time_solver_on_corpora(board, random, peer);
  time_explanations(board, random);
  const double form_seconds = seconds_for_a_form(puzzles);
  board.figure("canonical form, generated puzzles", form_seconds * 1e6, "us a puzzle");
  time_compare(board, random, form_seconds);
}

}  // namespace
}  // namespace kopi::bench

int main(int argc, char** argv) try {
  CLI::App app("Times the solver, explanations and the exact compare.");
  std::string peer;
  app.add_option("--peer", peer,
                 "A shell command that reads one puzzle a line from standard input and prints a "
                 "line with each one's number of solutions, stopping at the second");
  CLI11_PARSE(app, argc, argv);
  return kopi::bench::run_benchmark(
      [&](kopi::bench::Scoreboard& board) { kopi::bench::run_match_benchmark(board, peer); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
