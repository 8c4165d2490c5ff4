#include "core/formats/lines/block_run.h"

#include <bitset>
#include <cstdlib>
#include <limits>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kRowsHeld = 2048;
// Enough to see past one grid of any size.
constexpr std::size_t kRowsAhead = 32;

}  // namespace

void BlockRun::add(BlockRow row, std::uint64_t line, Span span) {
  // Only whole rows are ever read, and this bounds what a run of long lines can hold.
  if (row.kind == BlockRow::Kind::kFaulty && row.cells.size() > kCells) row.cells = std::string();
  rows_.push_back({std::move(row), line, span});
  if (rows_.size() >= kRowsHeld) divide(false);
}

void BlockRun::divide(bool at_end) {
  settle_frames(at_end);
  drop_coordinates();
  if (at_end) drop_captions();
  const std::size_t end = rows_.size() - (at_end ? 0 : std::min(rows_.size(), kRowsAhead));
  // Grids with no gap between them are good only if the rows come out even at the next gap.
  std::size_t first = 0;
  std::size_t next = 0;
  while (next < end) {
    if (!is_grid_at(next)) {
      next = end_of_broken_grid(next);
      refuse(first, next);
      first = next;
      continue;
    }
    next += kSide;
    if (gap_before(next) == 0 && (next < end || first != 0 || at_end)) continue;
    for (; first < next; first += kSide) emit(first);
  }
  rows_.erase(rows_.begin(), rows_.begin() + first);
}

void BlockRun::settle_frames(bool at_end) {
  std::bitset<256> marks;
  for (const Row& row : rows_) {
    if (row.kind == BlockRow::Kind::kFrameOrBlank) continue;
    for (const unsigned char cell : row.cells) marks.set(cell);
  }
  const bool empty_grid = marks.none() && at_end && rows_.size() == kSide &&
                          rows_.back().line - rows_.front().line == kSide - 1;
  std::erase_if(rows_, [&](const Row& row) {
    return row.kind == BlockRow::Kind::kFrameOrBlank && !empty_grid &&
           !marks.test(static_cast<unsigned char>(row.cells[0]));
  });
}

// Removes row numbers 1 to 9, and the line of column numbers above rows that have labels.
void BlockRun::drop_coordinates() {
  for (std::size_t first = 0; first + kSide <= rows_.size(); ++first) {
    const std::span<Row> rows = std::span(rows_).subspan(first, kSide);
    char number = '1';
    const bool numbered = std::ranges::all_of(rows, [&](const Row& row) {
      return row.cells.size() == kSide + 1 && row.fault.empty() && row.cells[0] == number++;
    });
    if (!numbered) continue;
    for (Row& row : rows) {
      static_cast<BlockRow&>(row) = {BlockRow::Kind::kRow, row.cells.substr(1), kSide, {}, true};
    }
  }
  std::vector<Row> kept;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const bool header = !rows_[i].labelled && rows_[i].cells == "123456789" &&
                        i + 1 < rows_.size() && rows_[i + 1].labelled;
    if (header) rows_[i + 1].span.begin = rows_[i].span.begin;
    if (!header) kept.push_back(std::move(rows_[i]));
  }
  rows_ = std::move(kept);
}

// A line such as "2048x1536:24 PNG" is a caption if the rows around it come out even without it.
void BlockRun::drop_captions() {
  std::vector<Row> kept;
  for (auto row = rows_.begin(); row != rows_.end(); ++row) {
    if (row->may_be_caption && kept.size() % kSide == 0) {
      const auto below =
          std::find_if(row + 1, rows_.end(), [](const Row& r) { return r.may_be_caption; }) - row -
          1;
      const bool last =
          row + 1 == rows_.end() && (row->kind == BlockRow::Kind::kFaulty || row->width == kSide);
      if (below % kSide == 0 && (below != 0 || last)) {
        output_.pass_over({}, row->line);
        continue;
      }
    }
    kept.push_back(*row);
  }
  rows_ = std::move(kept);
}

std::uint64_t BlockRun::gap_before(std::size_t row) const {
  if (row >= rows_.size()) return std::numeric_limits<std::uint64_t>::max();
  return rows_[row].line - rows_[row - 1].line - 1;
}

// No gap inside a grid is wider than the one after it, except for the two between its bands.
bool BlockRun::is_grid_at(std::size_t first) const {
  if (first + kSide > rows_.size()) return false;
  const bool banded = gap_before(first + 3) == gap_before(first + 6);
  for (std::size_t row = 1; row < kSide; ++row) {
    if (banded && row % 3 == 0) continue;
    if (gap_before(first + row) > gap_before(first + kSide)) return false;
  }
  return true;
}

// At the widest gap nearby; among equals, the one nearest to where the grid should end.
std::size_t BlockRun::end_of_broken_grid(std::size_t first) const {
  const auto rank = [&](std::size_t row) {
    return std::pair(gap_before(row), -std::abs(static_cast<int>(row - first) - kSide));
  };
  std::size_t best = first + 1;
  for (std::size_t row = best; row <= std::min(first + kSide + 2, rows_.size()); ++row) {
    if (rank(row) > rank(best)) best = row;
  }
  // A gap close by ends a grid that is a little too long; what follows it is the next grid.
  for (std::size_t row = first + 1; first != 0 && gap_before(first) == 0 && row < best; ++row) {
    if (gap_before(row) != 0 && row < first + 3) return row;
  }
  return best;
}

void BlockRun::refuse(std::size_t first, std::size_t end) {
  const Row& top = rows_[first];
  const Rows rows = Rows(rows_).subspan(first, end - first);
  const auto error = [&]() -> InputError {
    std::size_t alike = 0;
    while (first + alike < rows_.size() && rows_[first + alike].width == top.width) ++alike;
    if (is_other_side(top.width) && alike % top.width == 0)
      return InputError(why_not_cells(top.width * top.width), {top.line});
    for (const Row& row : rows) {
      if (row.fault == kPencilMarks) return InputError(row.fault, {top.line});
      if (!row.fault.empty()) return InputError(row.fault, {row.line});
      if (row.kind == BlockRow::Kind::kFaulty) {
        return InputError(rows.size() == 1 ? why_not_grid(row.cells) : wrong_row_length(row.width),
                          {row.line});
      }
    }
    if (rows.size() == 1 && top.width > kSide)
      return InputError(why_not_grid(top.cells), {top.line});
    if (rows.size() == 1)
      return InputError("9 cells, expected 81, or 8 more rows like it", {top.line});
    if (rows.size() % kSide != 0) return InputError(wrong_row_count(rows.size()), {top.line});
    const auto odd =
        std::ranges::find_if(rows, [&](const Row& row) { return row.width != top.width; });
    if (odd == rows.end())
      return InputError("the rows are unevenly spaced; put an empty line after each grid",
                        {top.line});
    return InputError(wrong_row_length(std::max(odd->width, top.width)),
                      {odd->width > top.width ? odd->line : top.line});
  };
  output_.reject(error());
}

void BlockRun::emit(std::size_t first) {
  const Rows rows = Rows(rows_).subspan(first, kSide);
  const std::size_t width = rows[0].width;
  const bool sound = std::ranges::all_of(rows, [&](const Row& row) {
    return row.kind != BlockRow::Kind::kFaulty && row.width == width;
  });
  if (!sound) return refuse(first, first + kSide);
  std::vector<Grid> grids(width / kSide);
  for (int row = 0; row < kSide; ++row) {
    for (std::size_t cell = 0; cell < width; ++cell) {
      grids[cell / kSide].at(row, cell % kSide) = cell_digit(rows[row].cells[cell]);
    }
  }
  GridGroup group{
      {grids.begin(), grids.end()}, rows[0].line, {rows[0].span.begin, rows.back().span.end}};
  // Candidates drawn three by three in each cell look like three grids side by side.
  if (grids.size() == 3 &&
      !std::ranges::all_of(grids, [](auto& grid) { return obeys_rules(grid); })) {
    return output_.reject(InputError(std::string(kPencilMarks), {group.line}));
  }
  output_.attempt(group.line, [&] { consume_(std::move(group)); });
}

}  // namespace kopi
