#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/canonical/inputs.h"
#include "bench/harness.h"

// Whole processes of `kopi canon` against those of other programs.
namespace kopi::bench {

struct RaceOptions {
  std::vector<std::string> peers;   // Shell commands, with {in} and perhaps {out}.
  std::size_t puzzles = 2'000'000;  // Enough that starting a process is a small part of a run.
  int runs = 11;
};

void race(const PuzzleSet& set, const RaceOptions& options, Scoreboard& board);

void measure_peak_memory(const PuzzleSet& set, std::size_t puzzles, Scoreboard& board);

}  // namespace kopi::bench
