#include "support/matrices.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kopi::test {
namespace {

std::vector<int> random_order(Random& random, int size) {
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  return order;
}

}  // namespace

Matrix random_matrix(Random& random, int size, int percent) {
  Matrix matrix(size, std::vector<int>(size));
  for (std::vector<int>& row : matrix) {
    for (int& entry : row) entry = random_below(random, 100) < percent ? 1 : 0;
  }
  return matrix;
}

Matrix random_solvable_matrix(Random& random, int size, int percent) {
  Matrix matrix = random_matrix(random, size, percent);
  const std::vector<int> columns = random_order(random, size);
  for (int row = 0; row < size; ++row) matrix[row][columns[row]] = 1;
  return matrix;
}

Matrix random_unsolvable_matrix(Random& random, int size, int percent) {
  Matrix matrix = random_solvable_matrix(random, size, percent);
  const std::vector<int> columns = random_order(random, size);
  const int crowded = 1 + random_below(random, size);
  for (int row = 0; row < crowded; ++row) {
    for (int i = crowded - 1; i < size; ++i) matrix[row][columns[i]] = 0;
  }
  std::shuffle(matrix.begin(), matrix.end(), random);
  return matrix;
}

std::string as_cases(std::span<const Matrix> matrices) {
  std::string text;
  for (const Matrix& matrix : matrices) {
    text += std::to_string(matrix.size()) + '\n';
    for (const std::vector<int>& row : matrix) {
      for (const int entry : row) text += entry == 1 ? "1 " : "0 ";
      text.back() = '\n';
    }
  }
  return text;
}

Verdict judge_diagonal(Matrix matrix, std::istream& answer) {
  const int size = static_cast<int>(matrix.size());
  int swaps = 0;
  if (!(answer >> swaps) || swaps < -1 || swaps >= size) return Verdict::kWrong;
  if (swaps == -1) return Verdict::kImpossible;
  for (; swaps > 0; --swaps) {
    char kind = 0;
    int a = 0;
    int b = 0;
    answer >> kind >> a >> b;
    if (std::min(a, b) < 1 || std::max(a, b) > size) return Verdict::kWrong;
    if (kind == 'R') {
      std::swap(matrix[a - 1], matrix[b - 1]);
    } else if (kind == 'C') {
      for (std::vector<int>& row : matrix) std::swap(row[a - 1], row[b - 1]);
    } else {
      return Verdict::kWrong;
    }
  }
  for (int i = 0; i < size; ++i) {
    if (matrix[i][i] != 1) return Verdict::kWrong;
  }
  return Verdict::kFilled;
}

}  // namespace kopi::test
