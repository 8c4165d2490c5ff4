#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/near_keys.h"

// Hashes sets of a grid's clues so that no transform changes the hash. It is colour refinement, on
// sixteen sets at once, and takes a fraction of a canonical form's time. Different sets seldom get
// one hash. Databases store these values, so their definitions never change. Thread-safe.
namespace kopi {

inline constexpr int kSketchBits = 37;

struct GridPart {
  CellSet cells;     // Each holds a clue.
  CellSet sketched;  // Clues too. One outside the part must not have a digit of the part.
};

// In a set of digits, bit d - 1 stands for the digit d. So does the index d - 1.
inline constexpr unsigned kDigitSets = 1 << kSide;

struct DigitCells {
  explicit DigitCells(const Grid& grid);

  CellSet of(unsigned digits) const;
  // With all the other clues sketched.
  GridPart part(unsigned digits) const {
    const CellSet own = of(digits);
    return {own, own ^ all};
  }

  std::array<CellSet, kSide> cells{};
  std::array<int, kSide> counts{};
  CellSet all;
};

struct HashedPart {
  std::uint32_t hash = 0;
  // Each sketched cell sets one bit, chosen by where the cell lies in relation to the part.
  std::uint64_t sketch = 0;
};

std::vector<HashedPart> hash_parts(const Grid& grid, std::span<const GridPart> parts);

}  // namespace kopi
