#include "core/symmetry/minlex/general_search.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "core/symmetry/minlex/tables.h"

namespace kopi::minlex {
namespace {

// The labels of a row, or of its first stacks, four bits each.
using RowValue = std::uint64_t;
constexpr RowValue kNoRow = ~RowValue{0};
constexpr int kStackBits = 12;

// The label of each digit, four bits each, and 0 where it has none.
class Labels {
 public:
  // Gives the next label to a digit that has none. A blank is 0.
  unsigned label(unsigned digit) {
    const unsigned held = labels_ >> 4 * digit & 15;
    const unsigned fresh = held == 0 && digit != 0 ? 1 : 0;
    given_ += fresh;
    const std::uint64_t added = given_ & -fresh;
    labels_ |= added << 4 * digit;
    return held | added;
  }

 private:
  std::uint64_t labels_ = 0;
  unsigned given_ = 0;
};

// A way to reach the form's first rows. The lines not yet placed follow the placed ones.
struct Node {
  Labels labels;
  LineOrder rows{0, 1, 2, 3, 4, 5, 6, 7, 8};
  LineOrder columns{0, 1, 2, 3, 4, 5, 6, 7, 8};
  bool transpose = false;
};

// Columns, and stacks, that have held the same digits in every row so far can still be exchanged.
// They are always neighbours, as nothing is smaller than repeating the smallest.
struct Ties {
  unsigned columns = kLeftOfNeighbour;  // A bit for each place that is tied to the next.
  unsigned stacks = 0b11;

  Ties after(RowValue row) const {
    Ties ties = *this;
    const RowValue cells_differ = row ^ row >> 4;
    const RowValue stacks_differ = row ^ row >> kStackBits;
    for (int place = 0; place < kSide - 1; ++place) {
      ties.columns &= ~(unsigned{(cells_differ >> 4 * (7 - place) & 15) != 0} << place);
    }
    for (int stack = 0; stack < 2; ++stack) {
      ties.stacks &= ~(unsigned{(stacks_differ >> kStackBits * (1 - stack) & 0xFFF) != 0} << stack);
    }
    return ties;
  }
};

void swap_triples(LineOrder& order, int a, int b) {
  for (int i = 0; i < 3; ++i) std::swap(order[3 * a + i], order[3 * b + i]);
}

// Finds every way to make one row as small as it can be, a stack at a time.
class RowLayouts {
 public:
  // Adds to `found` the ways that make the row no greater than `limit`.
  RowLayouts(Ties ties, RowValue limit, std::vector<Node>& found)
      : ties_(ties), best_(limit), found_(found), first_(found.size()) {}

  RowValue best() const { return best_; }

  void try_line(const Node& node, const std::uint8_t* line) {
    line_ = line;
    lay<0>(node, 0);
  }

 private:
  // A stack, with an order of its columns.
  struct Choice {
    Labels labels;
    unsigned digits;
    std::uint8_t stack;
    std::uint8_t order;
  };

  // The choices that give the smallest three labels. Of those with the same digits one is enough,
  // as they differ only in columns that stay tied.
  struct Choices {
    std::array<Choice, 3 * kOrders.size()> items;
    int size = 0;
    unsigned value = ~0U;

    void offer(unsigned offered, const Choice& choice) {
      if (offered > value) return;
      if (offered < value) size = 0;
      value = offered;
      for (int i = 0; i < size; ++i) {
        if (items[i].digits == choice.digits) return;
      }
      items[size++] = choice;
    }
  };

  void offer_stack(const Node& node, int stack, Choices& choices) const {
    const std::uint8_t* columns = &node.columns[3 * stack];
    const std::array<unsigned, 3> digits{line_[columns[0]], line_[columns[1]], line_[columns[2]]};
    const bool alike = digits[0] == digits[1] && digits[1] == digits[2];
    for (unsigned orders = alike ? 1 : kOrdersWithin[ties_.columns >> 3 * stack & 3]; orders != 0;
         orders &= orders - 1) {
      Choice choice{node.labels, 0, static_cast<std::uint8_t>(stack),
                    static_cast<std::uint8_t>(std::countr_zero(orders))};
      unsigned value = 0;
      for (const int place : kOrders[choice.order]) {
        choice.digits = choice.digits << 4 | digits[place];
        value = value << 4 | choice.labels.label(digits[place]);
      }
      choices.offer(value, choice);
    }
  }

  template <int Stack>
  void lay(const Node& node, RowValue before) {
    Choices choices;
    int stack = Stack;
    do {
      offer_stack(node, stack, choices);
    } while ((ties_.stacks >> stack++ & 1) != 0);

    const RowValue value = before << kStackBits | choices.value;
    for (int i = 0; i < choices.size && value <= best_ >> kStackBits * (2 - Stack); ++i) {
      const Choice& choice = choices.items[i];
      Node next = node;
      next.labels = choice.labels;
      for (int place = 0; place < 3; ++place) {
        next.columns[3 * choice.stack + place] = node.columns[3 * Stack + place];
      }
      for (int place = 0; place < 3; ++place) {
        next.columns[3 * Stack + place] =
            node.columns[3 * choice.stack + kOrders[choice.order][place]];
      }
      if constexpr (Stack < 2) {
        lay<Stack + 1>(next, value);
      } else {
        keep(next, value);
      }
    }
  }

  void keep(const Node& node, RowValue value) {
    if (value < best_) found_.resize(first_);
    best_ = value;
    found_.push_back(node);
  }

  Ties ties_;
  RowValue best_;
  std::vector<Node>& found_;
  std::size_t first_;
  const std::uint8_t* line_ = nullptr;
};

// Depth first, a row at a time. Reaching the best form a second time shows a symmetry, which makes
// the whole branch, from where the two ways parted, a copy of one already searched.
class GeneralSearch {
 public:
  explicit GeneralSearch(const Grid& grid)
      : views_{grid, Transform{.transpose = true}.apply(grid)} {
    nodes_.reserve(256);
    best_rows_.fill(kNoRow);
    descend(Node{}, 0, Ties{});
  }

  Canonical result() const {
    Transform transform{best_.transpose, best_.rows, best_.columns};
    Labels labels = best_.labels;
    for (int digit = 1; digit <= kSide; ++digit) transform.digits[digit] = labels.label(digit);
    return {transform.apply(views_[0]), transform};
  }

 private:
  static constexpr int kNoFork = kSide;

  const std::uint8_t* line_of(const Node& node, int row) const {
    return &views_[node.transpose ? 1 : 0].cells[node.rows[row] * kSide];
  }

  // Whether an earlier row of its band, from `first` on, has the same digits.
  bool has_twin(const Node& node, int row, int first) const {
    for (int other = std::max(first, row / 3 * 3); other < row; ++other) {
      if (std::memcmp(line_of(node, other), line_of(node, row), kSide) == 0) return true;
    }
    return false;
  }

  void try_rows(const Node& node, int row, RowLayouts& layouts) const {
    const int end = row % 3 == 0 ? kSide : row / 3 * 3 + 3;
    for (int other = row; other < end; ++other) {
      if (has_twin(node, other, row)) continue;
      Node next = node;
      swap_triples(next.rows, row / 3, other / 3);
      std::swap(next.rows[row], next.rows[row / 3 * 3 + other % 3]);
      layouts.try_line(next, line_of(next, row));
    }
  }

  // Returns the row at which the search goes on.
  int descend(const Node node, int row, Ties ties) {
    if (row == kSide) return reach_end(node);
    const std::size_t first = nodes_.size();
    RowLayouts layouts(ties, best_rows_[row], nodes_);
    try_rows(node, row, layouts);
    if (row == 0) try_rows(Node{.transpose = true}, row, layouts);
    if (layouts.best() < best_rows_[row]) {
      std::fill(best_rows_.begin() + row, best_rows_.end(), kNoRow);
      best_rows_[row] = layouts.best();
      improved_ = true;
    }
    const std::size_t end = nodes_.size();
    if (first == end) return row;
    const Ties next_ties = ties.after(layouts.best());
    int resume = row;
    for (std::size_t child = first; child < end && resume >= row; ++child) {
      fork_ = std::min(fork_, row);
      resume = descend(nodes_[child], row + 1, next_ties);
    }
    nodes_.resize(first);
    return std::min(resume, row);
  }

  int reach_end(const Node& node) {
    if (!improved_) return fork_;
    best_ = node;
    improved_ = false;
    fork_ = kNoFork;
    return kSide;
  }

  std::array<Grid, 2> views_;
  std::vector<Node> nodes_;  // The children of each node on the way down.
  std::array<RowValue, kSide> best_rows_{};
  Node best_;
  bool improved_ = false;  // Whether best_rows_ has fallen since best_ was reached.
  int fork_ = kNoFork;     // The first row at which the way down differs from the way to best_.
};

}  // namespace

Canonical general_search(const Grid& grid) {
  return GeneralSearch(grid).result();
}

}  // namespace kopi::minlex
