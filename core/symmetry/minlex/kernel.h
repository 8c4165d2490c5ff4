#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/symmetry/canonical.h"

// The vector search for the canonical form, which docs/canonical-form.md explains. Its one source
// is compiled once for each instruction set, so all kernels give the same results.
namespace kopi::minlex {

struct Kernel {
  std::string_view name;
  // Writes the form, and the transform unless that is null. False if the grid needs
  // general_search(): it repeats a digit in a line, or has too many ties.
  bool (*search)(const Grid& grid, Grid& form, Transform* transform);
  // Writes the forms of up to kFormsAtOnce grids, and returns a bit for each that it leaves to
  // search(). May be null.
  std::uint32_t (*search_batch)(std::span<const Grid* const> grids, Grid* forms);
  // Writes the form and every transform to it. False if the grid is not a solution.
  bool (*search_solution)(const Grid& grid, Grid& form, std::vector<Transform>& transforms);
};

const Kernel& portable_kernel();
// Null if this processor lacks the instructions.
const Kernel* kernel_128();
const Kernel* kernel_256();

// The widest kernel that the processor has and that `simd`, the value of KOPI_SIMD, allows. Null
// for an unknown value.
const Kernel* choose_kernel(std::string_view simd);

}  // namespace kopi::minlex
