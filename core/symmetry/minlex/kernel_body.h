#pragma once

// The kernel's entry points. This file and those that it includes are compiled once for each
// instruction set, in the namespace KOPI_KERNEL, after the lanes_*.h of that name.

#include "core/symmetry/minlex/frontier.h"
#include "core/symmetry/minlex/kernel.h"
#include "core/symmetry/minlex/openings.h"
#include "core/symmetry/minlex/solution_openings.h"

namespace kopi::minlex::KOPI_KERNEL {

inline bool open_solution(const Lines& lines, const Census& census, Frontier& frontier) {
  if (!is_full(census)) return false;
  const SolutionOpenings openings(lines);
  if (!openings.boxes_obey_the_rules()) return false;
  openings.open(frontier);
  return true;
}

[[gnu::flatten]] inline bool search(const Grid& grid, Grid& form, Transform* transform) {
  const Lines lines(grid);
  const Census census = take_census(lines);
  if (repeats_a_digit(census) || is_nearly_empty(census)) return false;
  std::array<Candidates, 2> storage;
  Frontier frontier(lines, storage.data(), form);
  if (!open_solution(lines, census, frontier)) open_puzzle(census, frontier);
  if (!frontier.complete()) return false;
  if (transform != nullptr) frontier.write_transform(0, *transform);
  return true;
}

[[gnu::flatten]] inline bool search_solution(const Grid& grid, Grid& form,
                                             std::vector<Transform>& transforms) {
  const Lines lines(grid);
  const Census census = take_census(lines);
  std::array<Candidates, 2> storage;
  Frontier frontier(lines, storage.data(), form);
  if (repeats_a_digit(census) || !open_solution(lines, census, frontier) || !frontier.complete())
    return false;
  transforms.resize(frontier.size());
  for (std::size_t i = 0; i < transforms.size(); ++i) frontier.write_transform(i, transforms[i]);
  return true;
}

inline constexpr Kernel kKernel{search, search_solution};

}  // namespace kopi::minlex::KOPI_KERNEL
