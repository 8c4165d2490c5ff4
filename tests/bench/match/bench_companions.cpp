// Times `kopi diagonal` against the limits of the original problem, and the count of Latin squares
// against the same search without cycle types.

#include <sstream>
#include <vector>

#include "bench/harness.h"
#include "core/companions/diagonal.h"
#include "core/companions/latin.h"
#include "support/matrices.h"

namespace kopi::bench {
namespace {

constexpr int kCases = 100;

// Sparse to dense; every second one has no answer.
void time_diagonal(Scoreboard& board) {
  test::Random random(6);
  std::vector<test::Matrix> matrices;
  for (int i = 0; i < kCases; ++i) {
    const auto make = i % 2 == 0 ? test::random_solvable_matrix : test::random_unsolvable_matrix;
    matrices.push_back(make(random, kLargestMatrix, i * i / kCases));
  }
  const Measured run = run_measured({{test::kopi_program(), "diagonal"}, test::as_cases(matrices)});
  std::istringstream answers(run.finished.out);
  for (int i = 0; i < kCases; ++i) {
    expect(test::judge_diagonal(matrices[i], answers) ==
               (i % 2 == 0 ? test::Verdict::kFilled : test::Verdict::kImpossible),
           "a full diagonal exactly where there is a matching");
  }
  board.at_most("diagonal, 100 cases of size 100: time", run.finished.seconds * 1e3, 1000, "ms");
  board.at_most("diagonal, 100 cases of size 100: memory", run.peak_megabytes, 64, "MB");
}

void time_latin(Scoreboard& board) {
  const auto seconds = [](int runs, LatinCounts (*count)(int)) {
    return best_seconds(runs, [count] {
      expect(count(7).first_row_fixed == 12'198'297'600, "the known count of Latin squares");
    });
  };
  const double with_types = seconds(10, count_latin_squares);
  const double without_types = seconds(2, count_latin_squares_without_cycle_types);
  board.figure("Latin squares, N = 7", with_types * 1e3, "ms");
  board.at_least("Latin squares, N = 7: speed-up from cycle types", without_types / with_types, 50);
}

}  // namespace
}  // namespace kopi::bench

int main() {
  return kopi::bench::run_benchmark([](kopi::bench::Scoreboard& board) {
    kopi::bench::time_latin(board);
    kopi::bench::time_diagonal(board);
  });
}
