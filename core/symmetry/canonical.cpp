#include "core/symmetry/canonical.h"

#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "core/symmetry/minlex/general_search.h"
#include "core/symmetry/minlex/kernel.h"

namespace kopi {
namespace {

const minlex::Kernel& chosen_kernel() {
  static const minlex::Kernel& kernel = minlex::choose_kernel(std::getenv("KOPI_SIMD"));
  return kernel;
}

}  // namespace

const minlex::Kernel& minlex::choose_kernel(const char* simd) {
  const bool off = simd != nullptr && std::string_view(simd) == "off";
  const Kernel* quickest = off ? nullptr : avx2_kernel();
  return quickest != nullptr ? *quickest : portable_kernel();
}

Canonical canonicalize(const Grid& grid) {
  Canonical result;
  if (!chosen_kernel().search(grid, result.form, &result.transform))
    result = minlex::general_search(grid);
  return result;
}

Grid canonical_form(const Grid& grid) {
  Grid form;
  if (!chosen_kernel().search(grid, form, nullptr)) form = minlex::general_search(grid).form;
  return form;
}

CanonicalSolution canonicalize_solution(const Grid& solution) {
  CanonicalSolution result;
  if (!chosen_kernel().search_solution(solution, result.form, result.transforms)) {
    throw std::invalid_argument("not a full grid that obeys the Sudoku rules");
  }
  return result;
}

}  // namespace kopi
