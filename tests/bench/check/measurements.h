#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "bench/harness.h"
#include "support/random_grids.h"

namespace kopi::bench {

struct CheckSetup {
  std::uint64_t puzzles = 4'000'000;
};

using MakeGrid = std::function<Grid(test::Random&)>;

// Writes `count` grids to `path`, one a line, and returns the path.
std::string write_grids(const std::string& path, std::uint64_t count, const MakeGrid& make);

// Grids of 25 clues, nearly all in classes of their own.
MakeGrid unrelated_grids();
// Disguises of one solution, each with two random blanks.
MakeGrid nearly_full_grids();

void measure_matching(const CheckSetup& setup, Scoreboard& board);
void measure_edit_crowds(const CheckSetup& setup, Scoreboard& board);
void measure_verdicts(const CheckSetup& setup, Scoreboard& board);
void measure_stopping(const CheckSetup& setup, Scoreboard& board);

}  // namespace kopi::bench
