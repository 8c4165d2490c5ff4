#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/grid/grid.h"
#include "core/support/bytes.h"

// The pairwise format: a count and that many nine-line grids in, a verdict on each pair out.
namespace kopi {

// Throws LimitError on the count line if that is over `max_puzzles`, and InputError for a fault.
std::vector<Grid> read_pairwise(ByteSource& source, std::size_t max_puzzles);

// For each pair in order: "No", or "Yes", a count, and the operations from the first to the second.
void write_pairwise(std::span<const Grid> grids, const ByteSink& out);

}  // namespace kopi
