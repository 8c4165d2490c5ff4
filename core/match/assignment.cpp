#include "core/match/assignment.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace kopi {
namespace {

constexpr int kUnassigned = -1;

}  // namespace

Assignment::Assignment(int size)
    : size_(size),
      weights_(size * size),
      row_of_(size),
      column_of_(size),
      prices_(size),
      losses_(size),
      reached_from_(size),
      columns_(size) {}

int Assignment::solve() {
  std::fill(row_of_.begin(), row_of_.end(), kUnassigned);
  std::fill(column_of_.begin(), column_of_.end(), kUnassigned);
  std::fill(prices_.begin(), prices_.end(), 0);
  for (int row = 0; row < size_; ++row) add_row(row);
  int total = 0;
  for (int row = 0; row < size_; ++row) total += weight(row, column_of_[row]);
  return total;
}

// At any prices, each row does at most as well as with its best buy.
int Assignment::bound() const {
  int total = std::accumulate(prices_.begin(), prices_.end(), 0);
  for (int row = 0; row < size_; ++row) {
    int best = std::numeric_limits<int>::min();
    for (int column = 0; column < size_; ++column) {
      best = std::max(best, weights_[row * size_ + column] - prices_[column]);
    }
    total += best;
  }
  return total;
}

// The Hungarian method: Dijkstra's search finds the chain of displaced rows that loses least on
// its way to a free column.
void Assignment::add_row(int start) {
  const int size = size_;
  std::iota(columns_.begin(), columns_.end(), 0);
  std::fill(losses_.begin(), losses_.end(), std::numeric_limits<int>::max());
  int finished = 0;
  int column = 0;
  for (int row = start, loss_to_row = 0;;) {
    int nearest = finished;
    int nearest_rank = std::numeric_limits<int>::max();
    const int* weights = &weight(row, 0);
    for (int i = finished; i < size; ++i) {
      const int next = columns_[i];
      const int loss = loss_to_row + prices_[next] - weights[next];
      reached_from_[next] = loss < losses_[next] ? row : reached_from_[next];
      losses_[next] = std::min(loss, losses_[next]);
      // Among equals a free column wins, which ends the search.
      const int rank = 2 * losses_[next] + (row_of_[next] == kUnassigned ? 0 : 1);
      nearest = rank < nearest_rank ? i : nearest;
      nearest_rank = std::min(rank, nearest_rank);
    }
    column = columns_[nearest];
    row = row_of_[column];
    if (row == kUnassigned) break;
    std::swap(columns_[finished++], columns_[nearest]);
    loss_to_row = losses_[column] + weight(row, column) - prices_[column];
  }
  for (int i = 0; i < finished; ++i) prices_[columns_[i]] += losses_[column] - losses_[columns_[i]];
  while (column != kUnassigned) {
    const int row = reached_from_[column];
    row_of_[column] = row;
    std::swap(column, column_of_[row]);
  }
}

}  // namespace kopi
