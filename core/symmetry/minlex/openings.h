#pragma once

#include "core/symmetry/minlex/census.h"
#include "core/symmetry/minlex/path.h"

// Part of the kernel: see kernel_body.h. Picks the lines that can be the form's first two rows from
// where their clues lie. A lane stands for a line, as in census.h.
namespace kopi::minlex::KOPI_KERNEL {

inline std::array<Lanes, 3> sorted_three(Lanes a, Lanes b, Lanes c) {
  const Lanes low = min(a, b);
  const Lanes high = max(a, b);
  return {min(low, c), max(low, min(high, c)), max(high, c)};
}

// The lines that make the smallest first row: the fewest clues in one stack, then in another.
inline Lanes best_first_rows(const Census& census) {
  const auto counts = sorted_three(census.counts[0], census.counts[1], census.counts[2]);
  const Lanes key =
      counts[0] << 4 | counts[1] << 2 | counts[2] | without(splat(0xFF), load(kAllPlaces));
  return equal(key, splat(smallest(key)));
}

// One of its two mates as the second row under each line.
struct SecondRows {
  // Where the clues of its first eight places lie at best, the first place in the highest bit.
  Lanes pattern;
  // Unless the two rows share a digit, the pattern says all about the second.
  Lanes all_fresh;
  // The orders of the stacks that may give the best row: a bit for each of kOrders.
  Lanes stack_orders;
};

inline Lanes at_most(Lanes a, Lanes b) {
  return equal(min(a, b), a);
}

// A bit for each of kOrders in which `ranks` do not fall.
inline Lanes rising_orders(const std::array<Lanes, 3>& ranks) {
  Lanes falling = splat(0);
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    const Lanes lower = min(ranks[a], ranks[b]);
    falling = falling | without(splat(orders_with(a, b)), equal(lower, ranks[a])) |
              without(splat(orders_with(b, a)), equal(lower, ranks[b]));
  }
  return falling ^ splat(kEveryOrder);
}

// `stacks` is as in second_rows(). A shared digit may outweigh all that follows the second row's
// first clue, and its label depends on the order of the stacks. So then only the place of a stack's
// first clue ranks it, and only until a stack with a clue has been placed.
inline Lanes likely_stack_orders(const std::array<Lanes, 3>& stacks, Lanes lowest,
                                 Lanes all_fresh) {
  const Lanes led_by_blank = equal(lowest & splat(7), splat(0));
  const Lanes ignored = without(splat(7), led_by_blank | all_fresh);
  std::array<Lanes, 3> ranks;
  for (int i = 0; i < 3; ++i) {
    ranks[i] = stacks[i] | without(look_up(load(kFilledRight), stacks[i] & splat(7)), all_fresh);
  }
  const Lanes first = min(min(ranks[0], ranks[1]), ranks[2]);
  Lanes may_lead = splat(0);
  for (int i = 0; i < 3; ++i) {
    may_lead = may_lead | (equal(ranks[i], first) & splat(orders_led_by(i)));
    ranks[i] = ranks[i] | ignored;
  }
  return rising_orders(ranks) & may_lead;
}

inline SecondRows second_rows(const Census& census, Lanes mate) {
  // For each stack, the first row's count of clues, then three bits for the second row's clues.
  std::array<Lanes, 3> stacks;
#pragma GCC unroll 3
  for (int stack = 0; stack < 3; ++stack) {
    const Lanes above = census.clues[stack];
    const Lanes below = look_up(above, mate);
    const Lanes count = census.counts[stack];
    stacks[stack] = count << 3 |
                    look_up(load(kOnes), count << 2 | count_bits(without(below, above))) |
                    look_up(load(kOnes), count_bits(below & above));
  }
  const auto best = sorted_three(stacks[0], stacks[1], stacks[2]);
  const Lanes shared = (census.low_digits & look_up(census.low_digits, mate)) |
                       (census.has_nine & look_up(census.has_nine, mate));
  const Lanes all_fresh = equal(shared, splat(0));
  return {(best[0] & splat(7)) << 5 | (best[1] & splat(7)) << 2 | (best[2] & splat(6)) >> 1,
          all_fresh, likely_stack_orders(stacks, best[0], all_fresh)};
}

// Every top band and order of stacks that may begin the form.
class PuzzleOpenings {
 public:
  PuzzleOpenings() = default;

  explicit PuzzleOpenings(const Census& census) : pairs_(0) {
    const Lanes first_rows = best_first_rows(census);
    const std::array<SecondRows, 2> seconds{second_rows(census, load(kTurns[0])),
                                            second_rows(census, load(kTurns[1]))};
    const unsigned best =
        smallest(min(seconds[0].pattern, seconds[1].pattern) | without(splat(0xFF), first_rows));
    // With a shared digit, a row stays in the race if its first clue is as late as the best one's.
    const Lanes loosely_best = splat((1U << std::bit_width(best)) - 1);
    for (int mate = 0; mate < 2; ++mate) {
      const Lanes limit = choose(seconds[mate].all_fresh, splat(best), loosely_best);
      pairs_ |= std::uint64_t{bits_of(first_rows & at_most(seconds[mate].pattern, limit))}
                << mate * kLineCount;
      store(&stack_orders_[mate * kLineCount], seconds[mate].stack_orders);
    }
  }

  // `search` is a Frontier or a Batch.
  template <typename Search>
  void open(Search& search) const {
    std::uint64_t pairs = pairs_;
    // One loop for pairs and orders costs one mispredicted exit instead of several.
    for (unsigned done = 0; pairs != 0;) {
      const unsigned pair = std::countr_zero(pairs);
      const unsigned orders = stack_orders_[pair] & ~done;
      search.open(Path::top_band(pair % kLineCount, pair / kLineCount),
                  load_twice(&kStackOrders[std::countr_zero(orders)]));
      const unsigned last = (orders & (orders - 1)) == 0 ? 1 : 0;
      pairs &= pairs - last;
      done = (orders ^ (orders - 1)) & (last - 1);
    }
  }

 private:
  std::uint64_t pairs_;  // A bit for each line with its first mate, then with its second.
  std::array<std::uint8_t, 2 * kLineCount> stack_orders_;
};

}  // namespace kopi::minlex::KOPI_KERNEL
