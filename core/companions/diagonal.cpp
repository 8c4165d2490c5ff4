#include "core/companions/diagonal.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>
#include <string>
#include <vector>

#include "core/match/assignment.h"
#include "core/support/error.h"
#include "core/symmetry/swaps.h"

namespace kopi {
namespace {

// Splits a stream into words and lines, in constant memory however long they are.
class MatrixWords {
 public:
  explicit MatrixWords(ByteSource& input) : input_(input) {
    for (const char mark : std::string_view("\xEF\xBB\xBF")) {
      if (peek() != static_cast<unsigned char>(mark)) break;
      ++next_;
    }
  }

  std::uint64_t line() const { return line_; }

  // Moves on to the next word, whatever its line; false at the end of the input.
  bool skip_empty_lines() {
    while (at_line_end()) {
      const int ending = peek();
      if (ending == kEnd) return false;
      ++next_;
      if (ending == '\r' && peek() == '\n') ++next_;
      ++line_;
    }
    return true;
  }

  bool at_line_end() {
    while (peek() == ' ' || peek() == '\t') ++next_;
    return peek() == '\n' || peek() == '\r' || peek() == kEnd;
  }

  // The word that starts here, made fit to quote: shortened, and with ? for unprintable bytes.
  const std::string& word() {
    word_.clear();
    for (int c = peek(); c != kEnd && c != ' ' && c != '\t' && c != '\n' && c != '\r'; c = peek()) {
      if (word_.size() == kLongestWord) return word_ += "...";
      word_ += c > ' ' && c <= '~' ? static_cast<char>(c) : '?';
      ++next_;
    }
    return word_;
  }

 private:
  static constexpr int kEnd = -1;
  static constexpr std::size_t kLongestWord = 20;

  int peek() {
    if (next_ == size_ && !ended_) {
      next_ = 0;
      size_ = input_.read(buffer_);
      ended_ = size_ == 0;
    }
    return ended_ ? kEnd : static_cast<unsigned char>(buffer_[next_]);
  }

  ByteSource& input_;
  std::vector<char> buffer_ = std::vector<char>(1 << 16);
  std::size_t next_ = 0;
  std::size_t size_ = 0;
  bool ended_ = false;
  std::uint64_t line_ = 1;
  std::string word_;
};

class MatrixCase {
 public:
  // Reads the case that starts at the next word.
  MatrixCase(MatrixWords& words, std::uint64_t number)
      : words_(words), number_(number), size_(read_size()), matching_(size_) {
    for (int row = 0; row < size_; ++row) read_row(row);
  }

  // The diagonal can be filled exactly when every column can have a row with a 1 in it.
  std::string answer() {
    if (matching_.solve() < size_ * kWeightOfOne) return "-1\n";
    int count = 0;
    std::string swaps;
    for_each_swap(matching_.rows(), [&](int a, int b) {
      ++count;
      swaps += fmt::format("R {} {}\n", a + 1, b + 1);
    });
    return fmt::format("{}\n{}", count, swaps);
  }

 private:
  // A 1 that is already on the diagonal weighs one more, so that as few rows move as can be. All
  // of those together never make up for a missing 1.
  static constexpr int kWeightOfOne = kLargestMatrix + 1;

  [[noreturn]] void refuse(const std::string& cause, std::uint64_t line) const {
    throw InputError(fmt::format("case {}: {}", number_, cause), {.line = line});
  }
  [[noreturn]] void refuse(const std::string& cause) const { refuse(cause, words_.line()); }

  int read_size() {
    const std::string& word = words_.word();
    const char* end = word.data() + word.size();
    int size = 0;
    if (std::from_chars(word.data(), end, size).ptr != end || size < 1 || size > kLargestMatrix) {
      refuse(fmt::format("the size is \"{}\"; N must be from 1 to {}", word, kLargestMatrix));
    }
    if (!words_.at_line_end()) refuse("the size N must be alone on its line");
    return size;
  }

  void read_row(int row) {
    const std::uint64_t last_line = words_.line();
    if (!words_.skip_empty_lines()) {
      refuse(fmt::format("cut off after {} of {} rows", row, size_), last_line);
    }
    for (int column = 0; column < size_; ++column) {
      if (words_.at_line_end()) {
        refuse(fmt::format("row {} is cut off after {} of {} values", row + 1, column, size_));
      }
      const std::string_view value = words_.word();
      if (value == "1") {
        matching_.weight(row, column) = kWeightOfOne + (row == column ? 1 : 0);
      } else if (value != "0") {
        refuse(fmt::format("the value in row {}, column {} is \"{}\", expected 0 or 1", row + 1,
                           column + 1, value));
      }
    }
    if (!words_.at_line_end())
      refuse(fmt::format("row {} has more than {} values", row + 1, size_));
  }

  MatrixWords& words_;
  std::uint64_t number_;
  int size_;
  Assignment matching_;
};

}  // namespace

void solve_diagonal_cases(ByteSource& input, const ByteSink& output) {
  MatrixWords words(input);
  for (std::uint64_t number = 1; words.skip_empty_lines(); ++number) {
    output(MatrixCase(words, number).answer());
  }
}

}  // namespace kopi
