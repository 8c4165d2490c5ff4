#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/symmetry/transform.h"

namespace kopi {

// The numbers that operations may take on some grid.
struct OperationRange {
  int side = kSide;
  int bands = 3;  // 0 if there are no boxes.
  int stacks = 3;
  bool any_lines = false;  // Whether lines of different bands or stacks may be exchanged.
};

// One step of a disguise, as users see it: `a` and `b` count from 1.
struct Operation {
  enum class Kind : char {
    kDigits = 'D',
    kBands = 'R',
    kStacks = 'C',
    kRows = 'r',
    kColumns = 'c',
    kTranspose = 'F',
    kInvert = 'I',
  };

  Kind kind = Kind::kTranspose;
  std::uint8_t a = 0;
  std::uint8_t b = 0;

  // Reads "D 3 5" or "F"; throws InputError for anything that is not an allowed operation.
  static Operation parse(std::string_view text, const OperationRange& range = {});
  std::string text() const;

  Grid apply(Grid grid) const;

  friend bool operator==(const Operation&, const Operation&) = default;
};

using Operations = std::vector<Operation>;

// One transposition, two band and six row exchanges, as many for columns, and eight of digits.
inline constexpr std::size_t kMaxOperations = 25;

Grid replay(Grid grid, const Operations& operations);

// Writes what `transform` does to `grid` as operations, each of which changes the grid; none if
// the whole transform leaves it as it is. The list has been replayed before it is returned.
Operations to_operations(const Transform& transform, const Grid& grid);

// The same, for any grid: no step is left out.
Operations to_operations(const Transform& transform);

// The one transform that a list of operations adds up to.
Transform to_transform(const Operations& operations);

}  // namespace kopi
