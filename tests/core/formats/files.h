#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/reader.h"

// Writes small files of puzzles, reads them, and says what came of it.
namespace kopi::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

// Three puzzles, and the solutions of the first two.
inline const std::string kA =
    "41...6..7..65......5..4......9...6.2...1.....6.7.93...76.95..4.....21..3.......9.";
inline const std::string kB =
    ".......48......92.......1..8.29.7..3........1..7.4.8...64..3..22..7.9.8...146..3.";
inline const std::string kC =
    "....5..7....6.71.....1..2.9...79...18.....9.2.....653..5.9.......6.8..2...7..5..3";
inline const std::string kSolvedA =
    "412386957376519428958247136139475682845162379627893514763958241594721863281634795";
inline const std::string kSolvedB =
    "579126348148375926326894157812957463495638271637241895964583712253719684781462539";

struct Outcome {
  Lines grids;
  std::vector<std::uint64_t> lines;
  std::vector<Description> about;
  std::vector<Entry> entries;
  std::string notices;  // One a line.
  std::vector<Skipped> skipped;
  std::string error;
  bool over_limit = false;

  std::vector<std::uint64_t> skipped_lines() const;
};

Outcome read_from(Input source, const ReadOptions& options = {}, std::size_t most = 1000);
Outcome read(std::string_view file, const ReadOptions& options = {});

// A file, and the puzzles that it must give.
struct Readable {
  std::string file;
  Lines grids;
};
void expect_read(const std::vector<Readable>& cases, const ReadOptions& options = {});

// A file, and part of the message with which it must be refused.
struct Refusable {
  std::string file;
  std::string message;
};
void expect_refused(const std::vector<Refusable>& cases, const ReadOptions& options = {});

// `file` without the puzzles that have these indexes.
std::string without(std::string_view file, const std::vector<std::uint64_t>& dropped,
                    const ReadOptions& options = {});

std::string sample(std::string_view name);
// The samples that have a file with this extension beside them.
Lines samples_with(std::string_view extension);
Lines lines_of(std::string_view text);

std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string repeated(std::string_view text, std::size_t times);
// In `pattern`, $A, $B and $C stand for the puzzles, and $a and $b for the solutions.
std::string filled(std::string pattern);
// Nine lines, in each of which a cell takes the place of each "c" of `pattern`, and "#" is 1 to 9.
std::string rows(std::string_view grid, std::string_view pattern = "ccccccccc\n");
std::string zeros(const std::string& grid);

std::string gzipped(std::string_view text);
std::string as_utf16(std::u16string_view text, bool big_endian);

// Gives `head`, then `body` over and over, and counts what was taken.
class EndlessSource final : public ByteSource {
 public:
  EndlessSource(std::string head, std::string_view body);
  std::size_t read(std::span<char> buffer) override;

  std::uint64_t taken = 0;

 private:
  std::string pending_;
  std::string body_;
};

}  // namespace kopi::test
