#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "bench/canonical/awkward.h"
#include "bench/canonical/inputs.h"
#include "bench/canonical/race.h"
#include "bench/harness.h"

namespace kopi::bench {
namespace {

struct CanonicalOptions {
  RaceOptions race;
  std::string qqwing_file;
  std::size_t large = 4'000'000;
  int climbs = 100;
  bool awkward_only = false;
};

void add_options(CLI::App& app, CanonicalOptions& options) {
  app.option_defaults()->always_capture_default();
  app.add_option("--peer", options.race.peers,
                 "A shell command that reads the file {in} and writes one form a line to the file "
                 "{out} or to standard output. May be repeated");
  app.add_option("--qqwing", options.qqwing_file,
                 "The output of `qqwing --generate 3000 --one-line`")
      ->check(CLI::ExistingFile);
  app.add_option("--puzzles", options.race.puzzles, "Lines of each input")
      ->check(CLI::PositiveNumber);
  app.add_option("--runs", options.race.runs, "Runs of each program")->check(CLI::PositiveNumber);
  app.add_option("--large", options.large, "Lines of the input for peak memory")
      ->check(CLI::PositiveNumber);
  app.add_option("--climbs", options.climbs, "Searches for a slow grid")
      ->check(CLI::PositiveNumber);
  app.add_flag("--awkward-only", options.awkward_only, "Start no processes");
}

void measure_canonical(const CanonicalOptions& options, Scoreboard& board) {
  const std::vector<PuzzleSet> sets = puzzle_sets(options.qqwing_file);
  const PuzzleSet& generated = sets[2];
  if (!options.awkward_only) {
    for (const PuzzleSet& set : sets) race(set, options.race, board);
    measure_peak_memory(generated, options.large, board);
  }
  measure_awkward_grids(generated.grids, options.climbs, board);
}

}  // namespace
}  // namespace kopi::bench

int main(int argc, char** argv) try {
  using namespace kopi::bench;
  CanonicalOptions options;
  CLI::App app("Times the canonical form, in microseconds a puzzle and against other programs");
  add_options(app, options);
  CLI11_PARSE(app, argc, argv);
  return run_benchmark([&](Scoreboard& board) { measure_canonical(options, board); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
