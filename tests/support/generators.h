#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "support/random_grids.h"

// The ways in which honest publishers make their puzzles, and the ways in which others copy them.
namespace kopi::test {

struct Generator {
  std::string_view name;
  std::function<Grid(Random&)> make;
};

// Each is set up once, as a program is that two publishers have both bought.
std::vector<Generator> honest_generators(Random& random);

inline constexpr int kWaysToCopy = 4;

// In disguise, and by `way`: unchanged; with a clue moved; with two removed and two added; or with
// eight added from its solution.
Grid copy_of(const Grid& original, int way, Random& random);

}  // namespace kopi::test
