#pragma once

#include "core/symmetry/minlex/lanes.h"
#include "core/symmetry/minlex/tables.h"

// Part of the kernel: see kernel_body.h. What can be done to a row that lies in half a vector:
//
//   lane      0   1   2 | 3   4   5 | 6   7   8 | 9 ... 15
//   columns   the grid's column that stands at each place | kZero
//   digits    look_up(line, columns)                      | 0
//   row       look_up(labels, digits)                     | 0
//
// `labels` has a lane for each digit: 0 for the blank, then a label or kFresh.
//
// Trying a line as the next row, with the labels 7 -> 1, 4 -> 2 and 9 -> 3, and * for kFresh:
//
//   form so far      .   .   .  |  .   .   1  |  .   2   3
//   tied columns     ---------     -----
//   digits           5   .   4  |  8   6   .  |  .   .   7     look_up(line, columns)
//   row              *   .   2  |  *   *   .  |  .   .   1     look_up(labels, digits)
//   tagged          0*0 0.1 022 | 0*0 0*1 2.2 | 0.0 1.1 212    group, label, place: sort_tags
//   sorted          0.1 022 0*0 | 0*0 0*1 2.2 | 0.0 1.1 212    sort_stacks
//   key              .   2   *  |  *   *   .  |  .   .   1     compared with other lines' keys
//   the form's row   .   2   4  |  5   6   .  |  .   .   1     label_fresh
//                                  -----                       8, 6 or 6, 8: two candidates now
namespace kopi::minlex::KOPI_KERNEL {

// Sorts the three lanes of each stack: orders the first two, then inserts the third.
inline Lanes sort_stacks(Lanes a) {
  static constexpr BytePair kSecond = in_each_stack(1, 1, 2);
  static constexpr BytePair kFirst = in_each_stack(kZero, 0, kZero);
  static constexpr BytePair kThird = in_each_stack(2, 2, 2);
  static constexpr BytePair kLeft = in_each_stack(kZero, 0, 1);
  a = max(min(a, look_up(a, load(kSecond))), look_up(a, load(kFirst)));
  return max(min(a, look_up(a, load(kThird))), look_up(a, load(kLeft)));
}

// A row is sorted as bytes of three fields, so that only tied columns move and each tells where it
// came from:
//
//   bit   7   6 | 5   4   3   2 | 1   0
//         group |     label     | place in the stack
//
// Columns that have been blank so far are tied: they stand first in their stack, in group 0. Any
// other column's group is its place. This gives the outer two fields.
inline Lanes sort_tags(Lanes blank_so_far) {
  return without(load(kPlaceInStack) << 6, blank_so_far) | load(kPlaceInStack);
}

// A row at its smallest.
struct SortedRow {
  Lanes columns;
  Lanes key;  // In the first word of each half: a number that compares as the row does.
};

// `cells` holds four times each label.
inline Lanes key_of_row(Lanes cells) {
  return cells << 58 | look_up(cells, load(kLastEightReversed)) >> 2;
}

// The columns in the order that sort_stacks() gave their cells.
inline Lanes sorted_columns(Lanes columns, Lanes sorted) {
  return look_up(columns, (sorted & splat(3)) + load(kStackStart));
}

inline SortedRow sort_row(Lanes line, Lanes columns, Lanes labels, Lanes tags) {
  const Lanes sorted = sort_stacks(look_up(labels << 2, look_up(line, columns)) | tags);
  return {sorted_columns(columns, sorted), key_of_row(sorted & splat(0x3C))};
}

// The places whose fresh digits may change places with their right neighbours.
inline unsigned ties_in(Lanes row, Lanes blank_so_far) {
  const unsigned loose = bits_of(equal(row, splat(kFresh)) & blank_so_far);
  return loose & loose >> 1 & kLeftOfNeighbour;
}

// In each lane, how many lanes of `mask` are set up to and including it.
inline Lanes running_count(Lanes mask) {
  Lanes count = mask & splat(1);
  count = count + (count << 8);
  count = count + (count << 16);
  count = count + (count << 32);
  return count + look_up(count, load(kCarry));
}

// Replaces each kFresh with the next label after the `given` ones, and counts it in `given`.
inline Lanes label_fresh(Lanes row, Lanes& given) {
  const Lanes count = given + running_count(equal(row, splat(kFresh)));
  given = look_up(count, load(kLastPlace));
  return min(row, count);
}

// Lowers table[digits[i]] to values[i] at each place i; all are below 16. Vectors cannot scatter,
// so each place is offered to every lane, and is below 16 only in the lane of its digit. The two
// halves share the work, and so must be the same.
inline Lanes scatter(Lanes table, Lanes digits, Lanes values) {
  const Lanes packed = digits << 4 | values;
  const Lanes lane = load(kDigitsTimes16);
  const Lanes a =
      min(look_up(packed, load(kSpreads[0])) ^ lane, look_up(packed, load(kSpreads[1])) ^ lane);
  const Lanes b =
      min(look_up(packed, load(kSpreads[2])) ^ lane, look_up(packed, load(kSpreads[3])) ^ lane);
  const Lanes half = min(a, b);
  return min(min(half, swap_halves(half)), min(table, look_up(packed, load(kLastPlace)) ^ lane));
}

// The same for two halves that differ.
inline Lanes scatter_each(Lanes table, Lanes digits, Lanes values) {
  const Lanes packed = digits << 4 | values;
  for (int place = 0; place < kSide; ++place)
    table = min(table, look_up(packed, splat(place)) ^ load(kDigitsTimes16));
  return table;
}

// What spills into the next row is overwritten in its turn.
inline void write_row(Grid& form, int index, Lanes row) {
  std::uint8_t* cells = &form.cells[index * kSide];
  if (index < kSide - 1) {
    store_low(cells, row);
  } else {
    Bytes last;
    store_low(&last, row);
    std::memcpy(cells, &last, kSide);
  }
}

}  // namespace kopi::minlex::KOPI_KERNEL
