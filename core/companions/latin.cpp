#include "core/companions/latin.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <vector>

#include "core/support/error.h"

namespace kopi {
namespace {

// Symbols count from 0, so a second row is also the permutation that leads to it from the first.
using LatinRow = std::vector<int>;

// Counts the reduced squares that have a given second row.
class LatinCompletions {
 public:
  explicit LatinCompletions(const LatinRow& second)
      : n_(static_cast<int>(second.size())), symbols_((1U << n_) - 1) {
    for (int column = 0; column < n_; ++column)
      in_column_[column] = 1U << column | 1U << second[column];
  }

  std::uint64_t count() { return from_row(2); }

 private:
  // The last row is forced: each column lacks one symbol, and no two lack the same.
  std::uint64_t from_row(int row) { return row >= n_ - 1 ? 1 : from_cell(row, 1, 1U << row); }

  std::uint64_t from_cell(int row, int column, unsigned in_row) {
    if (column == n_) return from_row(row + 1);
    std::uint64_t found = 0;
    for (unsigned free = symbols_ & ~(in_row | in_column_[column]); free != 0; free &= free - 1) {
      const unsigned symbol = free & -free;
      in_column_[column] ^= symbol;
      found += from_cell(row, column + 1, in_row | symbol);
      in_column_[column] ^= symbol;
    }
    return found;
  }

  int n_;
  unsigned symbols_;
  std::array<unsigned, kLargestLatinSquare> in_column_{};
};

// The lengths of the cycles, ascending.
std::vector<int> cycle_type(const LatinRow& row) {
  std::vector<int> lengths;
  std::vector<bool> seen(row.size());
  for (std::size_t start = 0; start < row.size(); ++start) {
    int length = 0;
    for (std::size_t i = start; !seen[i]; i = row[i], ++length) seen[i] = true;
    if (length > 0) lengths.push_back(length);
  }
  std::sort(lengths.begin(), lengths.end());
  return lengths;
}

// Sums completions(row) over the second rows that a reduced square can have.
template <typename Completions>
LatinCounts count_by_second_row(int n, Completions completions) {
  if (n < kSmallestLatinSquare || n > kLargestLatinSquare) {
    throw InputError(fmt::format("the size {} is out of range; N must be from {} to {}", n,
                                 kSmallestLatinSquare, kLargestLatinSquare));
  }
  LatinRow second(n);
  std::iota(second.begin(), second.end(), 0);
  std::swap(second[0], second[1]);
  LatinCounts counts{n};
  do {
    const bool repeats_in_a_column = cycle_type(second).front() == 1;
    if (!repeats_in_a_column) counts.reduced += completions(second);
  } while (std::next_permutation(second.begin() + 1, second.end()));

  std::uint64_t row_orders = 1;  // Of the rows below the first.
  for (int i = 2; i < n; ++i) row_orders *= i;
  counts.first_row_fixed = counts.reduced * row_orders;
  counts.total = counts.first_row_fixed * row_orders * n;
  return counts;
}

}  // namespace

// Renaming columns and symbols alike keeps the first row, and turns a second row into any other of
// its cycle type. So all the rows of one type have as many completions.
LatinCounts count_latin_squares(int n) {
  std::map<std::vector<int>, std::uint64_t> by_type;
  return count_by_second_row(n, [&](const LatinRow& second) {
    const auto [entry, is_new] = by_type.try_emplace(cycle_type(second));
    if (is_new) entry->second = LatinCompletions(second).count();
    return entry->second;
  });
}

LatinCounts count_latin_squares_without_cycle_types(int n) {
  return count_by_second_row(
      n, [](const LatinRow& second) { return LatinCompletions(second).count(); });
}

}  // namespace kopi
