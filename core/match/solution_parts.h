#pragma once

#include <cstdint>
#include <vector>

#include "core/grid/grid.h"

// The parts of a grid's solution by which it meets every grid whose solution agrees with it in five
// digits. A *quartet* is the cells of four digits. A grid with no solution may be a puzzle that was
// filled in with one slip, so it takes those that it has without some one clue. Databases store
// these values, so their definitions never change. Thread-safe.
namespace kopi {

// A search looks up all the keys that its grid would be stored under, and some more.
enum class KeyUse : std::uint8_t { kStore, kLookUp };

struct SolutionPart {
  std::uint32_t bits = 0;    // 27 of them, which are the same for all disguises of a quartet.
  std::uint64_t sketch = 0;  // Of the grid's clues; 0 if the quartet has a twin.
};

std::vector<SolutionPart> solution_parts(const Grid& grid, KeyUse use);

// One for each five digits.
std::vector<std::uint32_t> five_digit_hashes(const Grid& grid);

}  // namespace kopi
