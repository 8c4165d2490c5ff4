#pragma once

// How often unrelated puzzles share at least `shared` clues. docs/near-matches.md gives the models
// and their limits, and bench_chance compares them with simulations. Thread-safe.
namespace kopi {

// How many solutions there are, counting all disguises as one.
inline constexpr double kSolutionClasses = 5'472'730'538;

// No puzzle with one solution has fewer.
inline constexpr int kFewestPuzzleClues = 17;

// Below this chance, a pair shares far more than unrelated puzzles do.
inline constexpr double kUnusualChance = 0.001;

// After the transform that suits them best.
double chance_of_aligning(int shared, int clues_a, int clues_b);

// With solutions that also agree in at least `agreeing` cells, which is kNearlyAllCells or more.
inline constexpr int kNearlyAllCells = 69;
double chance_on_near_solutions(int shared, int clues_a, int clues_b, int agreeing);

// Given that their clues lie in the same cells.
double chance_on_one_pattern(int shared, int clues);

// Given that they have the same solution, when the best of its `symmetries` is taken (1 if it has
// only the identity).
double chance_on_one_solution(int shared, int clues_a, int clues_b, int symmetries);

// The same for sets of cells, where a cell of one set has `odds` times the usual odds of being in
// the other.
double chance_of_sharing(int shared, int clues_a, int clues_b, int symmetries, double odds = 1);

}  // namespace kopi
