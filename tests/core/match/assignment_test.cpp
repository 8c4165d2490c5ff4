#include "core/match/assignment.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "support/random_grids.h"

namespace kopi::test {
namespace {

int total_of(Assignment& assignment, const std::vector<int>& rows) {
  int total = 0;
  for (int column = 0; column < static_cast<int>(rows.size()); ++column) {
    total += assignment.weight(rows[column], column);
  }
  return total;
}

TEST(Assignment, AgreesWithTryingEveryPermutation) {
  Random random(1);
  for (int size = 1; size <= 6; ++size) {
    Assignment assignment(size);
    std::vector<int> rows(size);
    std::iota(rows.begin(), rows.end(), 0);
    for (int range = 1; range <= 150; ++range) {
      for (int i = 0; i < size * size; ++i) {
        assignment.weight(i / size, i % size) = random_below(random, range) - range / 4;
      }
      int best = std::numeric_limits<int>::min();
      do {
        best = std::max(best, total_of(assignment, rows));
      } while (std::next_permutation(rows.begin(), rows.end()));

      ASSERT_GE(assignment.bound(), best);
      ASSERT_EQ(assignment.solve(), best);
      ASSERT_EQ(assignment.bound(), best);
      ASSERT_EQ(total_of(assignment, assignment.rows()), best);
      ASSERT_TRUE(std::is_permutation(rows.begin(), rows.end(), assignment.rows().begin()));
    }
  }
}

}  // namespace
}  // namespace kopi::test
