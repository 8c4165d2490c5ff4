#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"

namespace kopi {

enum class Solutions : std::uint8_t { kNone, kOne, kMany, kUnknown };

// "none", "one", "many" or "unknown".
std::string_view name_of(Solutions solutions);

struct Solved {
  Solutions solutions = Solutions::kUnknown;
  Grid solution;  // Filled only for kOne.
};

// Tells whether `grid` has no, one or many solutions, or kUnknown when a fixed work budget runs
// out. Work depends on how the grid is laid out, so solve the canonical form wherever disguises
// must agree. Thread-safe, and the same on every processor.
Solved solve(const Grid& grid);

// The budget of solve(), in sweeps of the solver's rules over the whole grid.
inline constexpr int kSolverBudget = 200'000;

Solved solve_within(const Grid& grid, int budget);

// All the solutions, or none if there are more than `most` or the work is too much.
std::vector<Grid> few_solutions(const Grid& grid, std::size_t most);

}  // namespace kopi
