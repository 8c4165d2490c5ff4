#include "core/formats/pairwise/pairwise.h"

#include <fmt/format.h>

#include <string>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/source.h"
#include "core/text/decoding.h"
#include "core/text/text.h"
#include "core/text/text_input.h"

namespace kopi {
namespace {

// So that endless empty lines are refused.
constexpr std::uint64_t kMaxPairwiseGap = 1 << 16;

class PairwiseInput {
 public:
  explicit PairwiseInput(ByteSource& source)
      : file_(source, unheard_), decoded_(file_.stream(), {}), input_(decoded_) {}

  std::vector<Grid> read(std::size_t max_puzzles) {
    if (!next_line()) throw InputError("the input is empty; expected the number of puzzles", {1});
    const Place count_place{line_.number};
    if (auto grids = split_counted_run(text_); grids && line_.ending.empty()) {
      check_count(grids->size(), max_puzzles);
      return std::move(*grids);
    }
    const std::uint64_t count = read_count();
    check_count(count, max_puzzles);
    std::vector<Grid> grids;
    for (next_line(); !text_.empty() && grids.size() < count;) grids.push_back(read_grid());
    if (grids.size() < count) {
      throw InputError(
          fmt::format("count line says {} puzzles but the input holds {}", count, grids.size()),
          count_place);
    }
    if (!text_.empty()) {
      throw InputError(fmt::format("the input goes on after the {} puzzles that line {} announces",
                                   count, count_place.line),
                       {line_.number});
    }
    return grids;
  }

 private:
  // Moves to the next line that is not empty; at the end, `text_` is empty.
  bool next_line() {
    const std::uint64_t from = input_.offset();
    for (after_gap_ = false; input_.next_line(line_); after_gap_ = true) {
      plain_ = with_plain_spaces(line_.text);
      text_ = trimmed(plain_, " \t\f\x1A");
      if (!text_.empty()) return true;
      if (input_.offset() - from > kMaxPairwiseGap) {
        throw LimitError("over the limit of 64 KiB of empty lines in a row", {line_.number});
      }
    }
    text_ = {};
    return false;
  }

  std::uint64_t read_count() const {
    const auto count = parse_number(text_);
    if (count && (text_.size() < kCells || !line_.ending.empty())) return *count;
    const bool joined = line_.ending.empty() && text_.size() >= kCells;
    throw InputError(Diagnostic{joined ? "no_line_ends" : "invalid_input",
                                "expected the number of puzzles, found " + excerpt(text_)},
                     {line_.number, 1});
  }

  void check_count(std::uint64_t count, std::size_t max_puzzles) const {
    if (count <= max_puzzles) return;
    throw LimitError(fmt::format("the count is over the limit of {} puzzles in a pairwise batch; "
                                 "for a large file use a check",
                                 max_puzzles),
                     {line_.number});
  }

  Grid read_grid() {
    const Place first{line_.number};
    Grid grid;
    int rows = 0;
    int rows_before_gap = 0;
    for (; rows < kSide && !text_.empty(); ++rows, next_line()) {
      if (after_gap_ && rows_before_gap == 0) rows_before_gap = rows;
      read_row(grid, rows);
    }
    // A grid with a gap in it that runs straight into more rows has borrowed from the next one.
    if (rows_before_gap != 0 && !text_.empty() && !after_gap_) rows = rows_before_gap;
    if (rows != kSide) throw InputError(wrong_row_count(rows), first);
    return grid;
  }

  void read_row(Grid& grid, int row) const {
    const std::size_t indent = text_.data() - plain_.data();
    const std::size_t bad = text_.find_first_not_of(".0123456789");
    if (bad != text_.npos) {
      throw InputError(fmt::format("expected a digit or \".\", found {}",
                                   excerpt(first_character(text_.substr(bad)))),
                       {line_.number, indent + bad + 1});
    }
    if (text_.size() != kSide) {
      throw InputError(wrong_row_length(text_.size()),
                       {line_.number, indent + std::min<std::size_t>(text_.size(), kSide) + 1});
    }
    for (int column = 0; column < kSide; ++column) {
      grid.at(row, column) = text_[column] == '.' ? 0 : text_[column] - '0';
    }
  }

  ParseOutput unheard_{ReadOptions()};
  SourceFile file_;
  DecodedSource decoded_;
  TextInput input_;
  Line line_;
  std::string plain_;
  std::string_view text_;
  bool after_gap_ = false;
};

}  // namespace

std::vector<Grid> read_pairwise(ByteSource& source, std::size_t max_puzzles) {
  return PairwiseInput(source).read(max_puzzles);
}

}  // namespace kopi
