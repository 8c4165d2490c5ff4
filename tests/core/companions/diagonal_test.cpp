#include "core/companions/diagonal.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <sstream>
#include <string>

#include "core/support/error.h"
#include "support/matrices.h"

namespace kopi::test {
namespace {

// Hands over one byte at a time, as a slow upload does.
class DrippingSource final : public ByteSource {
 public:
  explicit DrippingSource(std::string_view text) : source_(text) {}
  std::size_t read(std::span<char> buffer) override { return source_.read(buffer.first(1)); }

 private:
  StringSource source_;
};

template <typename Source = StringSource>
std::string answers_to(std::string_view input) {
  Source source(input);
  std::string output;
  solve_diagonal_cases(source, [&](std::string_view piece) { output += piece; });
  return output;
}

std::string refusal_of(std::string_view input) {
  try {
    return "accepted: " + answers_to(input);
  } catch (const InputError& error) {
    return error.what();
  }
}

Verdict verdict_on(const Matrix& matrix) {
  std::istringstream answer(answers_to(as_cases({&matrix, 1})));
  return judge_diagonal(matrix, answer);
}

bool some_permutation_fills(const Matrix& matrix) {
  std::vector<std::size_t> rows(matrix.size());
  std::iota(rows.begin(), rows.end(), 0);
  do {
    std::size_t column = 0;
    while (column < rows.size() && matrix[rows[column]][column] == 1) ++column;
    if (column == rows.size()) return true;
  } while (std::next_permutation(rows.begin(), rows.end()));
  return false;
}

TEST(Diagonal, AnswersTheOriginalSample) {
  EXPECT_EQ(answers_to("2\n0 1\n1 0\n2\n1 0\n1 0\n"), "1\nR 1 2\n-1\n");
}

TEST(Diagonal, AnswersTheSmallestInputs) {
  EXPECT_EQ(answers_to(""), "");
  EXPECT_EQ(answers_to(" \n\n"), "");
  EXPECT_EQ(answers_to("1\n1\n1\n0"), "0\n-1\n");
}

TEST(Diagonal, LeavesRowsThatNeedNotMove) {
  EXPECT_EQ(answers_to("3\n1 1 1\n1 1 1\n1 1 1\n"), "0\n");
  EXPECT_EQ(answers_to("3\n1 1 1\n1 0 1\n1 1 0\n"), "1\nR 2 3\n");
}

TEST(Diagonal, TakesAnySpacingAndLineEndsInAnyPieces) {
  const std::string input = "\xEF\xBB\xBF 2 \r\n0\t1\r\n\r\n1  0 \r\n\n2\r1 0\r1 0";
  EXPECT_EQ(answers_to(input), "1\nR 1 2\n-1\n");
  EXPECT_EQ(answers_to<DrippingSource>(input), "1\nR 1 2\n-1\n");
}

TEST(Diagonal, FillsExactlyTheMatricesThatHaveAMatching) {
  Random random(1);
  for (int size = 1; size <= kLargestMatrix; ++size) {
    for (const int percent : {0, 3, 50}) {
      ASSERT_EQ(verdict_on(random_solvable_matrix(random, size, percent)), Verdict::kFilled);
      ASSERT_EQ(verdict_on(random_unsolvable_matrix(random, size, percent)), Verdict::kImpossible);
    }
  }
}

TEST(Diagonal, AgreesWithTryingEveryPermutation) {
  Random random(2);
  int filled = 0;
  for (int i = 0; i < 1400; ++i) {
    const Matrix matrix = random_matrix(random, 1 + i % 7, 20 + i % 50);
    const bool possible = some_permutation_fills(matrix);
    ASSERT_EQ(verdict_on(matrix), possible ? Verdict::kFilled : Verdict::kImpossible)
        << as_cases({&matrix, 1});
    filled += possible ? 1 : 0;
  }
  EXPECT_GT(filled, 300);
  EXPECT_LT(filled, 1100);
}

TEST(Diagonal, NamesASizeOutOfRange) {
  for (const std::string size : {"0", "101", "-3", "two", "2.5", "99999999999999999999"}) {
    EXPECT_EQ(refusal_of("1\n1\n" + size + "\n"),
              "line 3: case 2: the size is \"" + size + "\"; N must be from 1 to 100");
  }
  EXPECT_EQ(refusal_of("2 0 1\n1 0\n"), "line 1: case 1: the size N must be alone on its line");
}

TEST(Diagonal, NamesAValueOtherThanZeroOrOne) {
  for (const std::string value : {"2", "-1", "01", "x"}) {
    EXPECT_EQ(refusal_of("2\r\n0 1\r\n1 " + value),
              "line 3: case 1: the value in row 2, column 2 is \"" + value + "\", expected 0 or 1");
  }
}

TEST(Diagonal, QuotesOnlyALittlePrintableText) {
  EXPECT_EQ(refusal_of("\x1b\xff" + std::string(100'000, 'a')),
            "line 1: case 1: the size is \"??aaaaaaaaaaaaaaaaaa...\"; N must be from 1 to 100");
}

TEST(Diagonal, NamesACutOffCaseAndARowOfTheWrongLength) {
  EXPECT_EQ(refusal_of("3\n"), "line 1: case 1: cut off after 0 of 3 rows");
  EXPECT_EQ(refusal_of("1\n1\n2\n0 1\n\n"), "line 4: case 2: cut off after 1 of 2 rows");
  EXPECT_EQ(refusal_of("2\n0 1\n1"), "line 3: case 1: row 2 is cut off after 1 of 2 values");
  EXPECT_EQ(refusal_of("2\n0\n1 0\n"), "line 2: case 1: row 1 is cut off after 1 of 2 values");
  EXPECT_EQ(refusal_of("2\n0 1 1\n1 0\n"), "line 2: case 1: row 1 has more than 2 values");
}

}  // namespace
}  // namespace kopi::test
