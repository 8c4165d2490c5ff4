#include "core/symmetry/minlex/general_search.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/symmetry/minlex/row_layouts.h"

namespace kopi::minlex {
namespace {

// Depth first, a row at a time. Reaching the best form a second time shows a symmetry, which makes
// the whole branch, from where the two ways parted, a copy of one already searched.
class GeneralSearch {
 public:
  explicit GeneralSearch(const Grid& grid) {
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        lines_[row] |= Nibbles{grid.at(row, column)} << 4 * column;
        lines_[kFirstColumn + column] |= Nibbles{grid.at(row, column)} << 4 * row;
      }
    }
    find_twins();
    nodes_.reserve(kUsualNodes);
    best_rows_.fill(kNoRow);
    descend(Node{}, 0, Ties{}, kLineLanes);
  }

  Transform transform() const {
    Transform transform;
    best_.path.write_to(transform);
    Labels labels = best_.labels;
    for (int i = 0; i < kSide; ++i) {
      transform.columns[i] = nibble_at(triple_at(best_.columns, i / 3), i % 3);
      transform.digits[i + 1] = labels.label(i + 1);
    }
    return transform;
  }

 private:
  // Sets of lines have a bit for each.
  using LineSet = std::uint32_t;

  static constexpr Nibbles kNoRow = ~Nibbles{0};
  static constexpr int kNoFork = kSide;
  static constexpr std::size_t kUsualNodes = 256;

  void find_twins() {
    for (LineSet lines = kLineLanes; lines != 0; lines &= lines - 1) {
      const int line = std::countr_zero(lines);
      for (int other = kRelatives[line].band; other < line; ++other) {
        if (lines_[other] == lines_[line]) earlier_twins_[line] |= 1U << other;
      }
    }
  }

  // A line of nine different digits makes the greatest first row there is, in 1,296 ways.
  LineSet possible_first_rows() const {
    LineSet possible = 0;
    for (LineSet lines = kLineLanes; lines != 0; lines &= lines - 1) {
      const int line = std::countr_zero(lines);
      unsigned digits = 0;
      for (int i = 0; i < kSide; ++i) digits |= 1U << (lines_[line] >> 4 * i & 15);
      possible |= LineSet{digits != 0b1111111110} << line;
    }
    return possible != 0 ? possible : kLineLanes;
  }

  void try_lines(const Node& node, int row, LineSet unused, RowLayouts& layouts) const {
    if (row == 0) unused = possible_first_rows();
    if (row % 3 != 0) unused &= 7U << kRelatives[node.path.line(row - 1)].band;
    for (LineSet lines = unused; lines != 0; lines &= lines - 1) {
      const int line = std::countr_zero(lines);
      if ((earlier_twins_[line] & unused) != 0) continue;
      layouts.try_line({node.labels, node.columns, node.path.with(row, line)}, lines_[line]);
    }
  }

  // Returns the row at which the search goes on.
  int descend(const Node node, int row, Ties ties, LineSet unused) {
    if (row == kSide) return reach_end(node);
    const std::size_t first = nodes_.size();
    RowLayouts layouts(ties, best_rows_[row], nodes_);
    try_lines(node, row, unused, layouts);
    const std::size_t end = nodes_.size();
    if (first == end) return row;
    if (layouts.best() < best_rows_[row]) {
      std::fill(best_rows_.begin() + row, best_rows_.end(), kNoRow);
      best_rows_[row] = layouts.best();
      improved_ = true;
    }
    const Ties next_ties = ties.after(layouts.best());
    int resume = row;
    for (std::size_t child = first; child < end && resume >= row; ++child) {
      const unsigned line = nodes_[child].path.line(row);
      if (row == 0 && repeats_earlier_start(line)) continue;
      fork_ = std::min(fork_, row);
      const LineSet same_way = 0x1FFU << (line & kFirstColumn);
      resume = descend(nodes_[child], row + 1, next_ties, unused & same_way & ~(1U << line));
    }
    nodes_.resize(first);
    return std::min(resume, row);
  }

  int reach_end(const Node& node) {
    if (!improved_) {
      note_symmetry(node.path, best_.path);
      return fork_;
    }
    best_ = node;
    improved_ = false;
    fork_ = kNoFork;
    return kSide;
  }

  // The symmetry takes each line of one path to that of the other.
  void note_symmetry(Path a, Path b) {
    for (int row = 0; row < kSide; ++row) {
      if (a.line(row) != b.line(row)) copies_ |= 1U << std::max(a.line(row), b.line(row));
    }
  }

  // First rows are tried in the order of their lines, so the line that it copies has been searched.
  bool repeats_earlier_start(unsigned line) const { return (copies_ >> line & 1) != 0; }

  std::array<Nibbles, kLineCount> lines_{};
  std::array<LineSet, kLineCount> earlier_twins_{};  // Equal lines before it in its band.
  std::vector<Node> nodes_;                          // The children of each node on the way down.
  std::array<Nibbles, kSide> best_rows_{};
  Node best_;
  bool improved_ = false;  // Whether best_rows_ has fallen since best_ was reached.
  int fork_ = kNoFork;     // The first row at which the way down differs from the way to best_.
  LineSet copies_ = 0;     // Lines that a symmetry takes to an earlier line.
};

struct LikelyOrder {
  LineOrder lines;
  unsigned first_band;  // Lower if it is more likely to be the top band.
};

// The bands from the emptiest to the fullest, given each line's count of clues.
LikelyOrder likely_order(const std::array<unsigned, kSide>& clues) {
  std::array<unsigned, 3> bands{};
  for (int band = 0; band < 3; ++band) {
    const unsigned* counts = &clues[3 * band];
    const auto [fewest, most] = std::minmax({counts[0], counts[1], counts[2]});
    bands[band] =
        fewest << 12 | (counts[0] + counts[1] + counts[2] - fewest - most) << 8 | most << 4 | band;
  }
  std::sort(bands.begin(), bands.end());
  LikelyOrder order{{}, bands[0] >> 4};
  for (int i = 0; i < kSide; ++i) order.lines[i] = 3 * (bands[i / 3] & 3) + i % 3;
  return order;
}

// A depth-first search is quickest if it meets a good form early, so it starts from this guess.
Transform first_guess(const Grid& grid) {
  std::array<unsigned, kSide> in_rows{};
  std::array<unsigned, kSide> in_columns{};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const unsigned clue = grid.at(row, column) != 0 ? 1 : 0;
      in_rows[row] += clue;
      in_columns[column] += clue;
    }
  }
  const LikelyOrder rows = likely_order(in_rows);
  const LikelyOrder columns = likely_order(in_columns);
  if (columns.first_band < rows.first_band) return {true, columns.lines, rows.lines};
  return {false, rows.lines, columns.lines};
}

}  // namespace

Canonical general_search(const Grid& grid) {
  const Transform guess = first_guess(grid);
  const Transform transform = guess.then(GeneralSearch(guess.apply(grid)).transform());
  return {transform.apply(grid), transform};
}

}  // namespace kopi::minlex
