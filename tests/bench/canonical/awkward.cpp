#include "bench/canonical/awkward.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/symmetry/canonical.h"
#include "support/awkward_grids.h"

namespace kopi::bench {
namespace {

using test::MinlexVector;

// On fresh disguises, too many for the processor to learn their branches.
double mean_seconds(const std::vector<MinlexVector>& vectors, std::size_t count) {
  test::Random random(3);
  std::vector<Grid> grids(count);
  for (std::size_t i = 0; i < count; ++i)
    grids[i] = test::disguise(vectors[i % vectors.size()].grid, random);
  const double seconds = best_seconds(7, [&] {
    bool right = true;
    for (std::size_t i = 0; i < count; ++i) {
      right = right && canonical_form(grids[i]).cells == vectors[i % vectors.size()].form.cells;
    }
    expect(right, "the form of every disguise");
  });
  return seconds / count;
}

struct Timed {
  Grid grid;
  double seconds = 0;
};

Timed timed(const Grid& grid, int runs) {
  return {grid, best_seconds(runs, [&] { canonical_form(grid); })};
}

// A change stays if it is nearly as slow, so that the climb can cross level ground. It is timed
// again first, as a single time may be an interruption.
Timed climb(const Grid& start, test::Random& random) {
  constexpr int kSteps = 500;
  Timed held = timed(start, 3);
  Timed worst = held;
  for (int step = 0; step < kSteps; ++step) {
    const Grid next =
        step % 8 == 0 ? test::disguise(held.grid, random) : test::mutate(held.grid, random);
    if (timed(next, 1).seconds < 0.95 * held.seconds) continue;
    const Timed again = timed(next, 3);
    if (again.seconds >= 0.95 * held.seconds) held = again;
    if (held.seconds > worst.seconds) worst = held;
  }
  return worst;
}

Timed slowest_grid(const std::vector<MinlexVector>& awkward, int climbs) {
  test::Random random(4);
  std::vector<Timed> peaks;
  for (int i = 0; i < climbs; ++i) {
    const Grid start = i % 10 == 0  ? test::random_latin_square(random)
                       : i % 2 == 0 ? test::random_regular_grid(random)
                                    : awkward[random() % awkward.size()].grid;
    peaks.push_back(climb(start, random));
  }
  Timed slowest;
  for (const Timed& peak : peaks) {
    const Timed again = timed(peak.grid, 10);
    if (again.seconds > slowest.seconds) slowest = again;
    expect(canonical_form(test::disguise(peak.grid, random)) == canonical_form(peak.grid),
           "one form for a slow grid and its disguise");
  }
  return slowest;
}

}  // namespace

void measure_awkward_grids(const std::vector<Grid>& ordinary, int climbs, Scoreboard& board) {
  std::vector<MinlexVector> puzzles;
  puzzles.reserve(ordinary.size());
  for (const Grid& grid : ordinary) puzzles.push_back({grid, canonical_form(grid)});
  std::vector<MinlexVector> awkward = test::minlex_vectors();
  awkward.erase(awkward.begin(), awkward.begin() + test::kFirstAwkwardVector);

  const double unit = mean_seconds(puzzles, 100'000);
  const double mean = mean_seconds(awkward, 5 * awkward.size());
  board.figure("ordinary puzzle, without reading and writing", unit * 1e6, "us");
  board.figure("awkward vectors, mean", mean * 1e6, "us");
  board.at_most("awkward vectors / ordinary puzzle", mean / unit, 20);

  const Timed slowest = slowest_grid(awkward, climbs);
  board.figure("slowest grid found by hill-climbing", slowest.seconds * 1e6, "us");
  board.at_most("slowest grid / ordinary puzzle", slowest.seconds / unit, 5000);
  fmt::print("  {}\n", slowest.grid.text());
}

}  // namespace kopi::bench
