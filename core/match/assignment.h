#pragma once

#include <vector>

namespace kopi {

// The assignment problem: give each column of a square matrix a row of its own, for the greatest
// total weight. Takes cubic time and allocates only when made. For one thread at a time.
class Assignment {
 public:
  // All weights start at 0.
  explicit Assignment(int size);

  int& weight(int row, int column) { return weights_[row * size_ + column]; }

  // Returns the greatest total.
  int solve();

  // No total exceeds this. It takes quadratic time, and is close if the weights resemble those
  // that were last solved.
  int bound() const;

  // After solve(), the row of each column.
  const std::vector<int>& rows() const { return row_of_; }

 private:
  void add_row(int start);

  int size_;
  std::vector<int> weights_;
  std::vector<int> row_of_;
  std::vector<int> column_of_;
  // Every assigned row holds a column that is best for it once these are taken off the weights.
  std::vector<int> prices_;
  // For add_row(): the loss on the best path to each column, the row before it on that path, and
  // the columns with the finished ones first.
  std::vector<int> losses_;
  std::vector<int> reached_from_;
  std::vector<int> columns_;
};

}  // namespace kopi
