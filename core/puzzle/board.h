#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/grid/grid.h"

// A puzzle of any size and rules. A variant is data, not a type: which cells hold no digit twice,
// and what some of them add up to. notation.h reads and writes it.
namespace kopi {

inline constexpr int kMinSide = 4;
inline constexpr int kMaxSide = 25;

// Cells that hold no digit twice: an extra set such as a diagonal or, with a sum, a cage.
struct CellGroup {
  std::vector<std::uint16_t> cells;  // From 0 in reading order, ascending.
  int sum = 0;

  bool is_cage() const { return sum != 0; }
  // Once each digit d has become side + 1 - d.
  int inverted_sum(int side) const {
    return is_cage() ? static_cast<int>(cells.size()) * (side + 1) - sum : 0;
  }

  friend auto operator<=>(const CellGroup&, const CellGroup&) = default;
};

struct Boxes {
  int height = 0;
  int width = 0;

  friend bool operator==(const Boxes&, const Boxes&) = default;
};

// The clues need not obey the rules. Whoever changes `regions` or `groups` calls tidy(), so that
// one puzzle has one value.
struct Board {
  int side = 0;
  std::vector<std::uint8_t> cells;    // Row by row; 0 is a blank.
  std::vector<std::uint8_t> regions;  // Of each cell. There are `side`, of `side` cells each.
  std::vector<CellGroup> groups;

  static Board empty(Boxes boxes);
  static Board of(const Grid& grid);

  // Numbers the regions from 0 in the order of first use, sorts the groups and drops repeats.
  void tidy();

  int clues() const { return static_cast<int>(cells.size() - std::ranges::count(cells, 0)); }
  bool has_cages() const { return std::ranges::any_of(groups, &CellGroup::is_cage); }
  // True if no line, region or group has a digit twice.
  bool obeys_rules() const;
  // Nothing if the regions are irregular.
  std::optional<Boxes> boxes() const;
  // Nothing unless it is a 9x9 with 3x3 boxes and no other rule.
  std::optional<Grid> classic() const;

  friend auto operator<=>(const Board&, const Board&) = default;
};

}  // namespace kopi
