#pragma once

#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

// The minlex canonical form: the smallest grid that any transform reaches. Exact for every grid.
// All functions are thread-safe and give the same results on every processor. They need about
// 70 KB of stack. KOPI_SIMD=off, read at the first call, forces the portable kernel.
namespace kopi {

struct Canonical {
  Grid form;
  Transform transform;  // From the grid to `form`.
};

Canonical canonicalize(const Grid& grid);

// The form alone, which may be quicker.
Grid canonical_form(const Grid& grid);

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
