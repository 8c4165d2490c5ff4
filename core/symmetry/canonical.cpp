#include "core/symmetry/canonical.h"

#include <algorithm>
#include <utility>

namespace kopi {
namespace {

// Builds the form cell by cell, depth first. Columns and stacks stay unordered while they are
// blank, and a branch that a symmetry makes equal to an earlier one is left at once.
class CellSearch {
 public:
  CellSearch(const Grid& grid, bool all_symmetries)
      : views_{grid, Transform{.transpose = true}.apply(grid)}, all_symmetries_(all_symmetries) {
    start_row(Node{}, 0);
  }

  CanonicalSolution take() { return {best_, std::move(found_)}; }

 private:
  static constexpr int kNowhere = 1000;

  struct Node {
    Transform transform{.digits = {}};
    int labels = 0;
    int settled = 0;  // A bit for each position whose column has shown a clue.
  };

  template <typename Visit>
  bool branch(int depth, Visit visit) {
    fork_ = std::min(fork_, depth);
    visit();
    if (resume_ < depth) return false;
    resume_ = kNowhere;
    return true;
  }

  static void swap_triples(LineOrder& order, int a, int b) {
    for (int i = 0; i < 3; ++i) std::swap(order[a + i], order[b + i]);
  }

  int digit_at(const Node& node, int row, int column) const {
    const Transform& t = node.transform;
    return views_[t.transpose ? 1 : 0].at(t.rows[row], t.columns[column]);
  }

  void start_row(const Node& node, int row) {
    if (row == kSide) return finish(node);
    const int end = row == 0 ? 2 * kSide : row % 3 == 0 ? kSide : row / 3 * 3 + 3;
    for (int choice = row; choice < end; ++choice) {
      Node next = node;
      if (choice >= kSide) next.transform.transpose = true;
      LineOrder& rows = next.transform.rows;
      swap_triples(rows, row / 3 * 3, choice % kSide / 3 * 3);
      std::swap(rows[row], rows[row / 3 * 3 + choice % 3]);
      if (!branch(27 * row, [&] { start_stack(next, row, 0); })) return;
    }
  }

  void start_stack(Node& node, int row, int column) {
    int end = column;
    while (end < kSide && (node.settled >> end & 7) == 0) end += 3;
    for (int other = column; other < end; other += 3) {
      if (digit_at(node, row, other) + digit_at(node, row, other + 1) +
              digit_at(node, row, other + 2) ==
          0) {
        swap_triples(node.transform.columns, column, other);
        end = column;
      }
    }
    if (end <= column + 3) return place(node, row, column);
    for (int other = column; other < end; other += 3) {
      Node next = node;
      swap_triples(next.transform.columns, column, other);
      if (!branch(27 * row + 3 * column + 1, [&] { place(next, row, column); })) return;
    }
  }

  void place(Node& node, int row, int column) {
    int end = column;
    while (end < column / 3 * 3 + 3 && (node.settled >> end & 1) == 0) ++end;
    for (int other = column; other < end; ++other) {
      if (digit_at(node, row, other) != 0) continue;
      std::swap(node.transform.columns[column], node.transform.columns[other]);
      end = column;
    }
    if (end <= column + 1) return emit(node, row, column);
    for (int other = column; other < end; ++other) {
      Node next = node;
      std::swap(next.transform.columns[column], next.transform.columns[other]);
      if (!branch(27 * row + 3 * column + 2, [&] { emit(next, row, column); })) return;
    }
  }

  void emit(Node& node, int row, int column) {
    const int digit = digit_at(node, row, column);
    std::uint8_t& label = node.transform.digits[digit];
    if (digit != 0) {
      node.settled |= 1 << column;
      if (label == 0) label = ++node.labels;
    }
    const int cell = row * kSide + column;
    if (cell >= known_ || label < best_.cells[cell]) {
      best_.cells[cell] = label;
      known_ = cell + 1;
      found_.clear();
    } else if (label > best_.cells[cell]) {
      return;
    }
    if (column == kSide - 1) return start_row(node, row + 1);
    if (column % 3 == 2) return start_stack(node, row, column + 1);
    place(node, row, column + 1);
  }

  void finish(Node node) {
    if (!found_.empty() && !all_symmetries_) {
      resume_ = fork_;
      return;
    }
    for (int digit = 1; digit <= kSide; ++digit) {
      if (node.transform.digits[digit] == 0) node.transform.digits[digit] = ++node.labels;
    }
    found_.push_back(node.transform);
    fork_ = kNowhere;
  }

  std::array<Grid, 2> views_;
  bool all_symmetries_;
  Grid best_;
  int known_ = 0;
  std::vector<Transform> found_;
  int fork_ = kNowhere;
  int resume_ = kNowhere;
};

}  // namespace

Canonical canonicalize(const Grid& grid) {
  const CanonicalSolution result = CellSearch(grid, false).take();
  return {result.form, result.transforms.front()};
}

Grid canonical_form(const Grid& grid) {
  return canonicalize(grid).form;
}

CanonicalSolution canonicalize_solution(const Grid& solution) {
  return CellSearch(solution, true).take();
}

}  // namespace kopi
