// Compares `chance` with how often unrelated puzzles really share so many clues.

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "bench/harness.h"
#include "core/match/chance.h"
#include "core/match/match.h"
#include "core/match/near_keys.h"
#include "core/symmetry/canonical.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

using test::Random;

class Simulation {
 public:
  void add(int clues_a, int clues_b, int shared) {
    ++pairs_[{clues_a, clues_b}];
    for (; shared > 0; --shared) ++at_least_[shared];
  }

  // Gives how many pairs share each number of clues or more, over how many the model expects.
  void judge(Scoreboard& board, const std::string& name,
             const std::function<double(int, int, int)>& model) const {
    constexpr int kFewestToJudge = 20;
    std::vector<double> ratios;
    double rarest = 1;
    for (const auto& [shared, seen] : at_least_) {
      if (seen < kFewestToJudge) break;
      double expected = 0;
      for (const auto& [clues, count] : pairs_)
        expected += count * model(shared, clues.first, clues.second);
      ratios.push_back(seen / expected);
      rarest = seen / at_least_.begin()->second;
    }
    board.at_most(fmt::format("{}, to {:.1g}: seen over model", name, rarest),
                  std::ranges::max(ratios), 1.5);
    board.figure("  and at least", std::ranges::min(ratios), "x");
  }

 private:
  std::map<std::pair<int, int>, double> pairs_;
  std::map<int, double> at_least_;
};

// A minimal puzzle, with more of its solution where generators make none with so many clues.
Grid generated_puzzle(int clues, Random& random) {
  for (;;) {
    const Grid solution = test::random_solution(random);
    Grid puzzle = test::random_minimal_puzzle_on(solution, random);
    if (puzzle.clues() > clues || puzzle.clues() < (clues <= 26 ? clues : 0)) continue;
    while (puzzle.clues() < clues) {
      const int cell = test::random_below(random, kCells);
      puzzle.cells[cell] = solution.cells[cell];
    }
    return puzzle;
  }
}

void simulate_strangers(Scoreboard& board, Random& random) {
  constexpr int kPairs = 2000;
  const auto corpus = test::corpus_path("17-clue.txt");
  const std::vector<Grid> sparse = corpus ? test::read_list(*corpus) : std::vector<Grid>();
  const auto draw = [&](int clues) {
    return clues == 17 ? sparse[test::random_below(random, sparse.size())]
                       : generated_puzzle(clues, random);
  };
  for (const auto& [a, b] : {std::pair{17, 17},
                             {17, 25},
                             {23, 23},
                             {25, 25},
                             {23, 32},
                             {28, 28},
                             {33, 33},
                             {40, 40},
                             {17, 45},
                             {22, 45},
                             {25, 60},
                             {22, 81},
                             {26, 81},
                             {36, 81},
                             {81, 81},
                             {52, 52}}) {
    if (a == 17 && !corpus) {
      fmt::print("{} and {} clues: skipped, as the corpus is absent\n", a, b);
      continue;
    }
    Simulation simulation;
    for (int i = 0; i < kPairs; ++i)
      simulation.add(a, b, explain(draw(a), draw(b), MatchKind::kDifferent).value().shared);
    simulation.judge(board, fmt::format("{} and {} clues", a, b), chance_of_aligning);
  }
}

void simulate_families(Scoreboard& board, const std::vector<Grid>& solutions, int family_size,
                       Random& random) {
  const auto symmetries =
      static_cast<int>(canonicalize_solution(solutions.front()).transforms.size());
  Simulation simulation;
  for (const Grid& solution : solutions) {
    std::vector<std::pair<int, CellSet>> family;
    for (int i = 0; i < family_size; ++i) {
      const Grid form = canonical_form(test::random_minimal_puzzle_on(solution, random));
      const SolutionProfile profile = solve_form(form).profile.value();
      const int own = form.clues();
      for (const auto& [clues, cells] : family)
        simulation.add(own, clues, profile.most_shared(cells));
      family.emplace_back(own, profile.placements.front());
    }
  }
  simulation.judge(
      board, fmt::format("one solution, {} symmetries", symmetries),
      [&](int shared, int a, int b) { return chance_on_one_solution(shared, a, b, symmetries); });
}

}  // namespace
}  // namespace kopi::bench

int main() {
  using namespace kopi;
  return bench::run_benchmark([](bench::Scoreboard& board) {
    test::Random random(6);
    std::vector<Grid> ordinary(40);
    for (Grid& solution : ordinary) solution = test::random_solution(random);
    bench::simulate_families(board, ordinary, 500, random);
    bench::simulate_families(board, {test::shifted_rows_solution()}, 3000, random);
    bench::simulate_families(board, {test::most_symmetric_solution()}, 2000, random);
    bench::simulate_strangers(board, random);
  });
}
