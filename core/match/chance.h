#pragma once

// How often unrelated puzzles share at least `shared` clues. docs/near-matches.md gives the models
// and their limits, and bench_chance compares them with simulations. Thread-safe.
namespace kopi {

// After the transform that suits them best.
double chance_of_aligning(int shared, int clues_a, int clues_b);

// Given that they have the same solution, when the best of its `symmetries` is taken (1 if it has
// only the identity).
double chance_on_one_solution(int shared, int clues_a, int clues_b, int symmetries);

// The same for sets of cells, where a cell of one set has `odds` times the usual odds of being in
// the other.
double chance_of_sharing(int shared, int clues_a, int clues_b, int symmetries, double odds = 1);

}  // namespace kopi
