#pragma once

#include <algorithm>
#include <array>
#include <functional>

#include "core/puzzle/any_grid.h"
#include "core/symmetry/canonical.h"
#include "core/symmetry/general/board_form.h"
#include "core/symmetry/hash.h"

// The form, hash and key of any puzzle, each by the kernel for its kind.
namespace kopi {

inline AnyGrid canonical_form(const AnyGrid& grid) {
  if (const Grid* classic = grid.classic()) return canonical_form(*classic);
  return canonicalize(*grid.other()).form;
}

inline Digest hash_of(const AnyGrid& form) {
  return form.classic() != nullptr ? hash_of(*form.classic()) : hash_of(*form.other());
}

inline Key key_of(const AnyGrid& form) {
  return key_of(hash_of(form));
}

// As for_each_form(), for any puzzles. The classic ones go through their kernel many at a time.
template <typename Items, typename GridOf, typename Use>
void for_each_any_form(Items&& items, GridOf grid_of, Use use) {
  std::array<const Grid*, kFormsAtOnce> grids{};
  std::array<Grid, kFormsAtOnce> forms;
  for (std::size_t first = 0; first < items.size(); first += kFormsAtOnce) {
    const std::size_t end = std::min(first + kFormsAtOnce, items.size());
    std::size_t count = 0;
    for (std::size_t i = first; i < end; ++i) {
      if (const Grid* grid = std::invoke(grid_of, items[i]).classic()) grids[count++] = grid;
    }
    if (count != 0) write_canonical_forms({grids.data(), count}, forms.data());
    const Grid* form = forms.data();
    for (std::size_t i = first; i < end; ++i) {
      const AnyGrid& grid = std::invoke(grid_of, items[i]);
      use(items[i], grid.classic() != nullptr ? AnyGrid(*form++) : canonical_form(grid));
    }
  }
}

}  // namespace kopi
