#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/stack_layout.h"

// One step of general_search(): every way to make the next row as small as it can be.
namespace kopi::minlex {

// A way to reach the form's first rows.
struct Node {
  Labels labels;
  Nibbles columns = 0x012345678;  // The column at each place.
  Path path{};
};

// Columns, and stacks, that have held the same digits in every row so far can still be exchanged.
// They are always neighbours, as nothing is smaller than repeating the smallest.
struct Ties {
  // Set in the lowest bit of each nibble, or triple, that is tied to the one before it.
  Nibbles columns = 0x011011011;
  Nibbles stacks = 0x000001001;

  Ties after(Nibbles row) const {
    const Nibbles same_stacks = ~any_in_nibbles(row ^ row >> kTripleBits);
    return {columns & ~any_in_nibbles(row ^ row >> 4),
            stacks & same_stacks & same_stacks >> 4 & same_stacks >> 8};
  }

  // As an index of kOrdersWithin.
  unsigned within(int stack) const {
    const unsigned triple = triple_at(columns, stack);
    return triple >> 4 | (triple & 1) << 1;
  }

 private:
  static Nibbles any_in_nibbles(Nibbles bits) { return bits | bits >> 1 | bits >> 2 | bits >> 3; }
};

// Adds to a list the nodes that make a row smallest, if that is no greater than a limit.
class RowLayouts {
 public:
  RowLayouts(Ties ties, Nibbles limit, std::vector<Node>& found)
      : ties_(ties), best_(limit), found_(found), first_(found.size()) {}

  Nibbles best() const { return best_; }

  // `line` holds the digit of column 0 in its lowest nibble.
  void try_line(const Node& node, Nibbles line) {
    line_ = line;
    path_ = node.path;
    if (line == (line & 15) * kEveryNibble) {
      Labels labels = node.labels;
      const Nibbles value = labels.label(line & 15) * kEveryNibble;
      if (!beaten<2>(value)) lay<3>(labels, node.columns, value);
    } else {
      lay<0>(node.labels, node.columns, 0);
    }
  }

 private:
  // A stack that may take the next three places.
  struct Choice {
    unsigned value;   // Its labels at their smallest.
    unsigned digits;  // In the order of its columns.
    unsigned orders;  // Those of kOrders that give `value`.
  };

  unsigned digits_in(unsigned columns) const {
    const auto digit = [&](int shift) {
      return (line_ >> 4 * (columns >> shift & 15) & 15) << shift;
    };
    return digit(8) | digit(4) | digit(0);
  }

  static Choice choice_of(Labels labels, unsigned digits, unsigned ties) {
    if (digits == (digits & 15) * 0x111) return {labels.label(digits & 15) * 0x111, digits, 1};
    const unsigned orders = best_orders(digits, labels, ties);
    return {labels.label_triple(reordered(digits, std::countr_zero(orders))), digits, orders};
  }

  template <int Stack>
  bool beaten(Nibbles value) const {
    return value > best_ >> kTripleBits * (2 - Stack);
  }

  // Fills the places from this stack on; `value` is the labels before them.
  template <int Stack>
  void lay(Labels labels, Nibbles columns, Nibbles value) {
    if constexpr (Stack == 3) {
      if (value < best_) found_.resize(first_);
      best_ = value;
      found_.push_back({labels, columns, path_});
    } else if (Stack < 2 && triple_at(ties_.stacks, Stack + 1) != 0) {
      choose_stack<Stack>(labels, columns, value);
    } else if (triple_at(ties_.columns, Stack) != 0) {
      const unsigned digits = digits_in(triple_at(columns, Stack));
      if (beaten<Stack>(value << kTripleBits | labels.lowest(digits) << 8)) return;
      lay_orders<Stack>(labels, columns, value, choice_of(labels, digits, ties_.within(Stack)));
    } else {
      value = value << kTripleBits | labels.label_triple(digits_in(triple_at(columns, Stack)));
      if (!beaten<Stack>(value)) lay<Stack + 1>(labels, columns, value);
    }
  }

  template <int Stack>
  void choose_stack(Labels labels, Nibbles columns, Nibbles value) {
    const int end = triple_at(ties_.stacks, 2) != 0 ? 3 : 2;
    std::array<Choice, 3> choices{};
    unsigned smallest = ~0U;
    for (int stack = Stack; stack < end; ++stack) {
      choices[stack] = choice_of(labels, digits_in(triple_at(columns, stack)), ties_.within(Stack));
      smallest = std::min(smallest, choices[stack].value);
    }
    for (int stack = Stack; stack < end; ++stack) {
      if (choices[stack].value != smallest) continue;
      // Stacks with the same digits stay tied, so one of them stands for all.
      const auto same = [&](const Choice& other) {
        return other.value == smallest && same_digits(other, choices[stack]);
      };
      if (std::any_of(&choices[Stack], &choices[stack], same)) continue;
      const Nibbles exchanged = with_triple(with_triple(columns, stack, triple_at(columns, Stack)),
                                            Stack, triple_at(columns, stack));
      lay_orders<Stack>(labels, exchanged, value, choices[stack]);
    }
  }

  static bool same_digits(const Choice& a, const Choice& b) {
    const unsigned digits = reordered(a.digits, std::countr_zero(a.orders));
    for (unsigned orders = b.orders; orders != 0; orders &= orders - 1) {
      if (reordered(b.digits, std::countr_zero(orders)) == digits) return true;
    }
    return false;
  }

  template <int Stack>
  void lay_orders(Labels labels, Nibbles columns, Nibbles value, Choice choice) {
    value = value << kTripleBits | choice.value;
    if (beaten<Stack>(value)) return;
    for (unsigned orders = choice.orders; orders != 0; orders &= orders - 1) {
      const int order = std::countr_zero(orders);
      lay<Stack + 1>(labels.with(reordered(choice.digits, order), choice.value),
                     with_triple(columns, Stack, reordered(triple_at(columns, Stack), order)),
                     value);
    }
  }

  Ties ties_;
  Nibbles best_;
  std::vector<Node>& found_;
  std::size_t first_;
  Nibbles line_ = 0;
  Path path_{};
};

}  // namespace kopi::minlex
