#pragma once

#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

// The vector search for the canonical form, which docs/canonical-form.md explains. Its one source
// is compiled once for each instruction set, so all kernels give the same results.
namespace kopi::minlex {

struct Kernel {
  // Writes the form, and the transform unless that is null. False if the grid needs
  // general_search(): it repeats a digit in a line, or has too many ties.
  bool (*search)(const Grid& grid, Grid& form, Transform* transform);
  // Writes the form and every transform to it. False if the grid is not a solution.
  bool (*search_solution)(const Grid& grid, Grid& form, std::vector<Transform>& transforms);
};

const Kernel& portable_kernel();
// Null if this processor lacks AVX2.
const Kernel* avx2_kernel();

// The quickest kernel that the processor has, or the portable one if `simd`, the value of
// KOPI_SIMD, is "off".
const Kernel& choose_kernel(const char* simd);

}  // namespace kopi::minlex
