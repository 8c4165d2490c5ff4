#pragma once

#include <istream>
#include <span>
#include <string>
#include <vector>

#include "support/random_grids.h"

// Seeded cases of the matrix diagonal problem, and a judge of its answers.
namespace kopi::test {

using Matrix = std::vector<std::vector<int>>;

// Each entry is 1 with a probability of `percent` in 100.
Matrix random_matrix(Random& random, int size, int percent);

// The same, with 1s added so that swaps can fill the diagonal.
Matrix random_solvable_matrix(Random& random, int size, int percent);

// The same, but some rows have their 1s in fewer columns than there are of them.
Matrix random_unsolvable_matrix(Random& random, int size, int percent);

std::string as_cases(std::span<const Matrix> matrices);

enum class Verdict { kFilled, kImpossible, kWrong };

// Reads one case's answer and replays it. More than N - 1 swaps are wrong.
Verdict judge_diagonal(Matrix matrix, std::istream& answer);

}  // namespace kopi::test
