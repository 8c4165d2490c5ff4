// Times the form and the solver of other sizes and rules: against nauty, and on the worst boards.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "bench/harness.h"
#include "core/puzzle/board_solver.h"
#include "core/puzzle/notation.h"
#include "core/symmetry/general/board_form.h"
#include "puzzle/nauty_graph.h"
#include "puzzle/sample_boards.h"
#include "support/files.h"

namespace kopi::bench {
namespace {

// Other load disturbs it less than it does the wall time.
template <typename Work>
double processor_seconds(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

std::string kind_of(const Board& board) {
  return fmt::format("{0}x{0}{1}", board.side,
                     board.has_cages()       ? " killer"
                     : !board.boxes()        ? " jigsaw"
                     : !board.groups.empty() ? " with extra sets"
                                             : "");
}

// kopi is a whole process that reads and writes text, and nauty only labels graphs that are ready.
void race_nauty(const std::string& kind, const std::vector<Board>& puzzles, Scoreboard& scores) {
  constexpr int kCount = 2000;
  constexpr int kRepeats = 100;
  test::Random random(1);
  std::string lines;
  std::string forms;
  std::vector<test::NautyGraph> graphs;
  for (int i = 0; i < kCount; ++i) {
    const Board board = test::disguise(puzzles[i % puzzles.size()], random);
    lines += text_of(board) + '\n';
    forms += text_of(canonicalize(puzzles[i % puzzles.size()]).form) + '\n';
    graphs.emplace_back(board);
  }
  std::string list;
  for (int i = 0; i < kRepeats; ++i) list += lines;
  const test::TempDirectory folder;
  const test::Command canon{
      {test::kopi_program(), "canon", "--threads=1", folder.write("list.txt", list)}};
  std::vector<double> own;
  std::vector<double> ratios;
  for (int run = 0; run < 3; ++run) {
    const auto run_kopi = [&] { expect(run_checked(canon).out.ends_with(forms), "the forms"); };
    own.push_back(children_seconds(run_kopi) / kRepeats);
    const double peer = processor_seconds([&] {
      for (test::NautyGraph& graph : graphs) graph.label();
    });
    ratios.push_back(peer / own.back());
  }
  scores.figure(kind + ", form", median(own) / kCount * 1e6, "us");
  if (puzzles[0].groups.empty()) {
    scores.at_least(kind + ", against nauty", median(ratios), 3);
  } else {
    scores.figure(kind + ", against nauty", median(ratios), "x");
  }
  const double solving = processor_seconds([&] {
    for (const Board& board : puzzles) expect(solve(board).solutions == Solutions::kOne, "solved");
  });
  scores.figure(kind + ", solving", solving / static_cast<double>(puzzles.size()) * 1e6, "us");
}

// Exchanges two rows along one cycle of their values, so that a Latin square stays one.
void switch_cycle(std::vector<std::uint8_t>& values, int side, test::Random& random) {
  std::uint8_t* upper = &values[test::random_below(random, side) * side];
  std::uint8_t* lower = &values[test::random_below(random, side) * side];
  for (int column = test::random_below(random, side), turns = 0; column < side && turns < side;
       ++turns) {
    std::swap(upper[column], lower[column]);
    int next = 0;
    while (next < side && (next == column || upper[next] != upper[column])) ++next;
    column = next;
  }
}

// The same for whichever of its clues, extra sets and regions may be a Latin square.
void switch_cycle(Board& board, test::Random& random) {
  if (std::ssize(board.groups) != board.side || board.has_cages())
    return switch_cycle(board.clues() > 0 ? board.cells : board.regions, board.side, random);
  std::vector<std::uint8_t> sets(board.cells.size());
  for (int set = 0; set < board.side; ++set) {
    for (const int cell : std::exchange(board.groups[set].cells, {})) sets[cell] = set;
  }
  switch_cycle(sets, board.side, random);
  for (int cell = 0; cell < std::ssize(sets); ++cell)
    board.groups[sets[cell]].cells.push_back(cell);
}

// Changes a board for as long as that makes its form slower, and returns the slowest time.
double climb(Board board, int steps, test::Random& random) {
  const auto time = [](const Board& one) { return processor_seconds([&] { canonicalize(one); }); };
  double slowest = time(board);
  for (int step = 0; step < steps; ++step) {
    Board next = step % 3 == 0 ? test::near_miss(board, random) : board;
    if (step % 3 != 0) switch_cycle(next, random);
    next.tidy();
    next = test::disguise(next, random);
    if (const double seconds = time(next); seconds > slowest) {
      slowest = seconds;
      board = std::move(next);
    }
  }
  return slowest;
}

void measure_boards(Scoreboard& scores) {
  std::map<std::string, std::vector<Board>> kinds;
  for (const std::string& line : test::published_boards()) {
    const Board board = parse_board(line);
    if (!board.classic()) kinds[kind_of(board)].push_back(board);
  }
  for (const char* kind :
       {"6x6", "12x12", "16x16", "25x25", "9x9 jigsaw", "9x9 with extra sets", "9x9 killer"})
    race_nauty(kind, kinds.at(kind), scores);
  test::Random random(2);
  for (const int side : {9, 16, 24, 25}) {
    std::vector<Board> starts = test::awkward_boards(side);
    for (int i = 0; i < 10; ++i) starts.push_back(test::symmetric_board(random, side));
    double slowest = 0;
    for (const Board& start : starts) slowest = std::max(slowest, climb(start, 100, random));
    scores.at_most(fmt::format("{0}x{0}, slowest form that climbs found", side), slowest, 1, "s");
  }
}

}  // namespace
}  // namespace kopi::bench

int main() {
  return kopi::bench::run_benchmark(kopi::bench::measure_boards);
}
