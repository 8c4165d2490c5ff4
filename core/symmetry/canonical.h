#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

// The minlex canonical form: the smallest grid that any transform reaches. Exact for every grid.
// All functions are thread-safe and give the same results on every processor. They need about
// 70 KB of stack, and 130 KB for many forms at once.
namespace kopi {

// KOPI_SIMD, read at the first search, limits the width of the vectors that it uses. This throws
// std::invalid_argument for an unknown value, which the search itself ignores.
void check_simd_setting();
// Such as "256 bits (AVX2)".
std::string_view simd_path();

struct Canonical {
  Grid form;
  Transform transform;  // From the grid to `form`.
};

Canonical canonicalize(const Grid& grid);

// The form alone, which may be quicker.
Grid canonical_form(const Grid& grid);

inline constexpr std::size_t kFormsAtOnce = 32;

// Writes the forms of up to kFormsAtOnce grids, which is quicker than one by one.
void write_canonical_forms(std::span<const Grid* const> grids, Grid* forms);

// Calls use(item, form) for each item in order, with the form of the grid that grid_of(item) refers
// to.
template <typename Items, typename GridOf, typename Use>
void for_each_form(Items&& items, GridOf grid_of, Use use) {
  std::array<const Grid*, kFormsAtOnce> grids{};
  std::array<Grid, kFormsAtOnce> forms;
  for (std::size_t first = 0; first < items.size(); first += kFormsAtOnce) {
    const std::size_t count = std::min(kFormsAtOnce, items.size() - first);
    for (std::size_t i = 0; i < count; ++i) grids[i] = &std::invoke(grid_of, items[first + i]);
    write_canonical_forms({grids.data(), count}, forms.data());
    for (std::size_t i = 0; i < count; ++i) use(items[first + i], forms[i]);
  }
}

struct CanonicalSolution {
  Grid form;
  // Every transform from the grid to `form`, one for each of its symmetries: 1 to 648.
  std::vector<Transform> transforms;
};

// `solution` must be full and obey the Sudoku rules; throws std::invalid_argument otherwise.
CanonicalSolution canonicalize_solution(const Grid& solution);

// The transform that turns one grid into another with the same form.
inline Transform transform_between(const Canonical& from, const Canonical& to) {
  return from.transform.then(to.transform.inverse());
}

}  // namespace kopi
