#pragma once

// The kernel's entry points. This file and those that it includes are compiled once for each
// instruction set, in the namespace KOPI_KERNEL, for registers of KOPI_KERNEL_BITS: 256, 128, or 0
// for none but what the compiler finds.

#include "core/symmetry/minlex/batch.h"
#include "core/symmetry/minlex/frontier.h"
#include "core/symmetry/minlex/kernel.h"
#include "core/symmetry/minlex/openings.h"
#include "core/symmetry/minlex/solution_openings.h"

namespace kopi::minlex::KOPI_KERNEL {

// The grid must be full. False if it breaks the rules.
template <typename Search>
bool open_solution(const Lines& lines, Search& search) {
  const SolutionOpenings openings(lines);
  if (!openings.boxes_obey_the_rules()) return false;
  openings.open(search);
  return true;
}

[[gnu::flatten]] inline bool search(const Grid& grid, Grid& form, Transform* transform) {
  const Lines lines(grid);
  const Census census = take_census(lines);
  if (repeats_a_digit(census) || is_nearly_empty(census)) return false;
  std::array<Candidates, 2> storage;
  Frontier frontier(lines, storage.data(), form);
  if (!is_full(census) || !open_solution(lines, frontier)) PuzzleOpenings(census).open(frontier);
  if (!frontier.complete()) return false;
  if (transform != nullptr) frontier.write_transform(0, *transform);
  return true;
}

[[gnu::flatten]] inline std::uint32_t search_batch(std::span<const Grid* const> grids,
                                                   Grid* forms) {
  Batch batch;
  std::array<PuzzleOpenings, kFormsAtOnce> openings;
  std::uint32_t awkward = 0;
  std::uint32_t full = 0;
  for (std::size_t i = 0; i < grids.size(); ++i) batch.lines(i).read(*grids[i]);
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const Census census = take_census(batch.lines(i));
    if (repeats_a_digit(census) || is_nearly_empty(census)) {
      awkward |= 1U << i;
    } else if (is_full(census)) {
      full |= 1U << i;
    } else {
      openings[i] = PuzzleOpenings(census);
    }
  }
  for (std::size_t i = 0; i < grids.size();) {
    for (; i < grids.size() && batch.has_room(); ++i) {
      if ((awkward >> i & 1) != 0) continue;
      batch.begin_grid(i, forms[i]);
      if ((full >> i & 1) == 0) {
        openings[i].open(batch);
      } else {
        open_solution(batch.lines(i), batch);
      }
      batch.end_grid();
    }
    batch.complete();
  }
  return awkward | batch.left_out();
}

[[gnu::flatten]] inline bool search_solution(const Grid& grid, Grid& form,
                                             std::vector<Transform>& transforms) {
  const Lines lines(grid);
  const Census census = take_census(lines);
  std::array<Candidates, 2> storage;
  Frontier frontier(lines, storage.data(), form);
  if (repeats_a_digit(census) || !is_full(census) || !open_solution(lines, frontier) ||
      !frontier.complete())
    return false;
  transforms.resize(frontier.size());
  for (std::size_t i = 0; i < transforms.size(); ++i) frontier.write_transform(i, transforms[i]);
  return true;
}

constexpr Kernel kernel_named(std::string_view name) {
  // Without byte shuffles, a batch gains nothing.
  return {name, search, KOPI_KERNEL_BITS != 0 ? search_batch : nullptr, search_solution};
}

}  // namespace kopi::minlex::KOPI_KERNEL
