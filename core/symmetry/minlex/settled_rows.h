#pragma once

#include "core/symmetry/minlex/lines.h"
#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/row.h"

// Part of the kernel: see kernel_body.h.
namespace kopi::minlex::KOPI_KERNEL {

// Whether there is one candidate, no column is tied and no label is in doubt.
inline bool only_rows_are_left(Lanes blank_so_far, Lanes given, unsigned ties,
                               unsigned candidates) {
  const unsigned tied = bits_of(blank_so_far) & 0b010'010'010;
  const unsigned unsure = (low_word(given) & 0xFF) < kSide - 1 ? 1 : 0;
  return (tied | unsure | ties | (candidates - 1)) == 0;
}

// Once the columns and labels are settled, rows no longer affect each other and need only sorting.
class SettledRows {
 public:
  SettledRows(const Lines& lines, Lanes columns, Lanes labels)
      : lines_(lines), columns_(columns), labels_(labels) {}

  Lanes labelled(unsigned line) const {
    return look_up(labels_, look_up(lines_.one(line), columns_));
  }

  // `path` ends at `Row`, in the middle band.
  template <int Row>
  Path complete(Path path) const {
    if constexpr (Row == 3) {
      const auto& mates = kRelatives[path.line(3)].mates;
      auto [a, b] = rank(mates[0], mates[1]);
      put_in_order(a, b);
      path = path.with(4, a.line).with(5, b.line);
    } else if constexpr (Row == 4) {
      path = path.with(5, path.last_of_band(5));
    }
    const unsigned band = path.last_band();
    auto [a, b] = rank(band, band + 1);
    Ranked c = rank(band + 2, band + 2)[0];
    put_in_order(a, b);
    put_in_order(b, c);
    put_in_order(a, b);
    return path.with(6, a.line).with(7, b.line).with(8, c.line);
  }

 private:
  struct Ranked {
    std::uint64_t key;
    unsigned line;
  };

  std::array<Ranked, 2> rank(unsigned a, unsigned b) const {
    const Lanes key = key_of_row(look_up(labels_ << 2, look_up(lines_.two(a, b), columns_)));
    return {{{low_word(key), a}, {high_word(key), b}}};
  }

  // Without a branch, which would be a coin toss.
  static void put_in_order(Ranked& a, Ranked& b) {
    const std::uint64_t swap = -std::uint64_t{b.key < a.key};
    const std::uint64_t keys = (a.key ^ b.key) & swap;
    const unsigned lines = (a.line ^ b.line) & swap;
    a = {a.key ^ keys, a.line ^ lines};
    b = {b.key ^ keys, b.line ^ lines};
  }

  const Lines& lines_;
  Lanes columns_;
  Lanes labels_;
};

}  // namespace kopi::minlex::KOPI_KERNEL
