#pragma once

#include "core/support/bytes.h"

namespace kopi {

inline constexpr int kLargestMatrix = 100;

// Reads 0/1 matrices until the input ends, and writes for each the row swaps that fill its main
// diagonal with 1s, or -1; docs/companions.md gives the format. Throws InputError, naming the case
// and line, at the first fault; the cases before it have then been written. Holds one case at a
// time. Thread-safe.
void solve_diagonal_cases(ByteSource& input, const ByteSink& output);

}  // namespace kopi
