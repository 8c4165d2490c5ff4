#pragma once

namespace kopi {

// The probability that two unrelated sets of `clues_a` and `clues_b` cells on one solution have at
// least `shared` cells in common, when the best of the solution's `symmetries` (1 if it has only
// the identity) is taken. docs/near-matches.md gives the model and its limits. Thread-safe.
double chance_of_sharing(int shared, int clues_a, int clues_b, int symmetries);

}  // namespace kopi
