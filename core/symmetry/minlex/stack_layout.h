#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/symmetry/minlex/tables.h"

// The smallest step of general_search(): ordering and labelling the three digits of one stack.
namespace kopi::minlex {

// Nine numbers of four bits. A row's first place is the highest, so that rows compare as numbers.
using Nibbles = std::uint64_t;
inline constexpr Nibbles kEveryNibble = 0x111111111;

// The three nibbles of one stack are a triple.
inline constexpr int kTripleBits = 12;

constexpr unsigned triple_at(Nibbles row, int stack) {
  return (row << kTripleBits * stack) >> 2 * kTripleBits & 0xFFF;
}

constexpr Nibbles with_triple(Nibbles row, int stack, Nibbles triple) {
  return row ^ (triple ^ triple_at(row, stack)) << kTripleBits * (2 - stack);
}

constexpr unsigned nibble_at(unsigned triple, int place) {
  return triple << 4 * place >> 8 & 15;
}

// `order` is an index of kOrders.
constexpr unsigned reordered(unsigned triple, int order) {
  const auto& from = kOrders[order];
  return nibble_at(triple, from[0]) << 8 | nibble_at(triple, from[1]) << 4 |
         nibble_at(triple, from[2]);
}

// The labels given so far.
class Labels {
 public:
  // Higher than any label: the digit has none.
  static constexpr unsigned kNone = 15;

  // A blank is 0.
  constexpr unsigned of(unsigned digit) const { return nibbles_ >> 4 * digit & 15; }

  // Gives the next label to a digit that has none.
  constexpr unsigned label(unsigned digit) {
    const unsigned held = of(digit);
    given_ += held == kNone ? 1 : 0;
    const unsigned label = std::min(held, given_);
    nibbles_ ^= Nibbles{held ^ label} << 4 * digit;
    return label;
  }

  constexpr unsigned label_triple(unsigned digits) {
    unsigned labels = 0;
    for (int place = 0; place < 3; ++place) labels = labels << 4 | label(nibble_at(digits, place));
    return labels;
  }

  // The lowest label that one of three digits has, or would be given.
  constexpr unsigned lowest(unsigned digits) const {
    return std::min(
        {of(nibble_at(digits, 0)), of(nibble_at(digits, 1)), of(nibble_at(digits, 2)), given_ + 1});
  }

  // As label_triple(), for when its result is known.
  constexpr Labels with(unsigned digits, unsigned labels) const {
    Labels next = *this;
    for (int place = 0; place < 3; ++place) {
      next.nibbles_ &= ~(Nibbles{nibble_at(labels, place) ^ kNone} << 4 * nibble_at(digits, place));
      next.given_ = std::max(next.given_, nibble_at(labels, place));
    }
    return next;
  }

 private:
  Nibbles nibbles_ = 0xFFFFFFFFF0;  // Digit 0 is the lowest.
  unsigned given_ = 0;
};

// All that decides the best orders of three digits: for each two, whether the first has the lower
// label, the higher, or is the same digit, or whether they differ and neither has a label.
constexpr unsigned likeness(unsigned digits, Labels labels) {
  unsigned code = 0;
  for (int place = 0; place < 3; ++place) {
    const unsigned a = nibble_at(digits, place);
    const unsigned b = nibble_at(digits, (place + 1) % 3);
    const unsigned same = a == b ? 3 : 0;
    code = code << 2 | same | (labels.of(a) < labels.of(b) ? 1 : 0) |
           (labels.of(b) < labels.of(a) ? 2 : 0);
  }
  return code;
}

// Tries every order that `ties` allows. Orders that give the same digits count once, as they
// differ only in columns that stay tied.
constexpr std::uint8_t find_best_orders(unsigned digits, Labels labels, unsigned ties) {
  std::uint8_t orders = 0;
  unsigned best = ~0U;
  for (int order = 0; order < 6; ++order) {
    if ((kOrdersWithin[ties] >> order & 1) == 0) continue;
    const unsigned value = Labels(labels).label_triple(reordered(digits, order));
    if (value < best) orders = 0;
    best = std::min(best, value);
    bool wanted = value == best;
    for (int earlier = 0; earlier < order; ++earlier) {
      if ((orders >> earlier & 1) != 0 && reordered(digits, earlier) == reordered(digits, order))
        wanted = false;
    }
    if (wanted) orders |= 1 << order;
  }
  return orders;
}

// [likeness][ties], from samples: three digits with labels and three without show every likeness.
inline constexpr auto kBestOrders = [] {
  std::array<std::array<std::uint8_t, kOrdersWithin.size()>, 64> table{};
  Labels labels;
  labels.label_triple(0x123);
  for (unsigned sample = 0; sample < 6 * 6 * 6; ++sample) {
    const unsigned digits = 0x111 + (sample / 36 << 8 | sample / 6 % 6 << 4 | sample % 6);
    auto& orders = table[likeness(digits, labels)];
    if (orders[0] != 0) continue;
    for (unsigned ties = 0; ties < orders.size(); ++ties)
      orders[ties] = find_best_orders(digits, labels, ties);
  }
  return table;
}();

// Those of kOrders that give three digits their smallest labels, a bit for each.
inline unsigned best_orders(unsigned digits, Labels labels, unsigned ties) {
  return kBestOrders[likeness(digits, labels)][ties];
}

}  // namespace kopi::minlex
