#include "core/symmetry/canonical.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "core/support/stop_point.h"
#include "core/symmetry/minlex/general_search.h"
#include "core/symmetry/minlex/kernel.h"

namespace kopi {
namespace {

std::string_view simd_setting() {
  const char* value = std::getenv("KOPI_SIMD");
  return value != nullptr ? value : "";
}

// A library must not fail for its caller's environment, so it passes over an unknown value.
const minlex::Kernel& chosen_kernel() {
  static const minlex::Kernel* const kernel = [] {
    const minlex::Kernel* asked = minlex::choose_kernel(simd_setting());
    return asked != nullptr ? asked : minlex::choose_kernel("");
  }();
  return *kernel;
}

// It can take thousands of times as long as a kernel.
Canonical search_awkward(const Grid& grid) {
  stop_point();
  return minlex::general_search(grid);
}

}  // namespace

const minlex::Kernel* minlex::choose_kernel(std::string_view simd) {
  const bool widest = simd.empty() || simd == "256";
  if (!widest && simd != "128") return simd == "off" ? &portable_kernel() : nullptr;
  if (widest && kernel_256() != nullptr) return kernel_256();
  return kernel_128() != nullptr ? kernel_128() : &portable_kernel();
}

void check_simd_setting() {
  if (minlex::choose_kernel(simd_setting()) != nullptr) return;
  throw std::invalid_argument("KOPI_SIMD is \"" + std::string(simd_setting()) +
                              "\"; expected off, 128 or 256");
}

std::string_view simd_path() {
  return chosen_kernel().name;
}

Canonical canonicalize(const Grid& grid) {
  Canonical result;
  if (!chosen_kernel().search(grid, result.form, &result.transform)) result = search_awkward(grid);
  return result;
}

Grid canonical_form(const Grid& grid) {
  Grid form;
  if (!chosen_kernel().search(grid, form, nullptr)) form = search_awkward(grid).form;
  return form;
}

void write_canonical_forms(std::span<const Grid* const> grids, Grid* forms) {
  const auto search_batch = chosen_kernel().search_batch;
  const std::uint32_t left = search_batch != nullptr ? search_batch(grids, forms) : ~0U;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    if ((left >> i & 1) != 0) forms[i] = canonical_form(*grids[i]);
  }
}

CanonicalSolution canonicalize_solution(const Grid& solution) {
  CanonicalSolution result;
  if (!chosen_kernel().search_solution(solution, result.form, result.transforms)) {
    throw std::invalid_argument("not a full grid that obeys the Sudoku rules");
  }
  return result;
}

}  // namespace kopi
