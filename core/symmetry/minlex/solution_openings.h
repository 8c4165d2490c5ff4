#pragma once

#include "core/symmetry/minlex/lines.h"
#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/row.h"

// Part of the kernel: see kernel_body.h. In a solution every line makes the first row 123456789, in
// all 1,296 orders of the columns, so the second row has to choose. Follow each of its digits up to
// the column where the first row has it. In each stack either all three columns lead to one other
// stack, or two do and the third is the odd one. The column put first then decides the rest:
//
//   first row        1 2 3   4 5 6   7 8 9
//   with an odd one  4 5 7   . . .   . . .     the odd column is third; at best 457 189 236
//   without          4 5 6   7 8 9   . . .     the second and third columns may still be exchanged
namespace kopi::minlex::KOPI_KERNEL {

class SolutionOpenings {
 public:
  // Every line must hold all nine digits.
  explicit SolutionOpenings(const Lines& lines) {
    for (int band = 0; band < kSide; band += 3) {
      std::array<Lanes, 3> digits;
      std::array<Lanes, 3> places;
      for (int i = 0; i < 3; ++i) {
        digits[i] = lines.two(band + i, kFirstColumn + band + i);
        places[i] = places_of_digits(digits[i]);
      }
      for (int i = 0; i < 3; ++i) {
        for (int mate = 0; mate < 2; ++mate) {
          judge(2 * (band + i) + mate, look_up(places[i], digits[turned(i, mate + 1)]));
        }
      }
    }
  }

  bool boxes_obey_the_rules() const { return (bits_of(clashes_) & kLineLanes) == 0; }

  // `search` is a Frontier or a Batch.
  template <typename Search>
  void open(Search& search) const {
    search.fix_columns();
    const std::uint8_t best = smallest(best_ | without(splat(0xFF), load(kAllPlaces)));
    std::array<std::uint32_t, kPairs> starts;
    std::uint32_t pairs = 0;
    for (int pair = 0; pair < kPairs; ++pair) {
      starts[pair] = bits_of(equal(load(ranks_[pair]), splat(best))) & kLineLanes;
      pairs |= (starts[pair] != 0 ? 1 : 0) << pair;
    }
    while (pairs != 0) {
      const int pair = std::countr_zero(pairs);
      open_at(pair, std::countr_zero(starts[pair]), best < kWithOddColumn, search);
      starts[pair] &= starts[pair] - 1;
      pairs &= pairs - (starts[pair] == 0 ? 1 : 0);
    }
  }

 private:
  // Each line of a half, with each of its two mates under it.
  static constexpr int kPairs = 2 * kSide;
  // Ranks from here on belong to second rows that begin 457.
  static constexpr std::uint8_t kWithOddColumn = 2;
  static constexpr std::uint8_t kWorstRank = 15;

  // For each digit, where the line has it.
  static Lanes places_of_digits(Lanes line) {
    return scatter_each(load(kNowhere), line, load(kPlaces));
  }

  // 0, 1 or 2, as `column` is the second, the third or a later one.
  static Lanes lateness(Lanes column, Lanes second, Lanes third) {
    const Lanes is_second = equal(column, second);
    return splat(2) + is_second + is_second + equal(column, third);
  }

  // Ranks each column, in its lane, by the second row that follows from putting it first.
  void judge(int pair, Lanes up) {
    const Lanes target = look_up(load(kStackOf), up);
    clashes_ = clashes_ | equal(target, load(kStackOf));
    const Lanes like_next = equal(target, look_up(target, load(kTurns[0])));
    const Lanes like_last = equal(target, look_up(target, load(kTurns[1])));
    const Lanes second = choose(like_next, load(kTurns[0]), load(kTurns[1]));
    const Lanes third = second ^ load(kTurns[0]) ^ load(kTurns[1]);
    const Lanes twice = look_up(up, up);
    const Lanes thrice = look_up(up, twice);

    const Lanes seventh = lateness(look_up(twice, third), second, third);
    const Lanes eighth = lateness(look_up(thrice, second), second, third);
    const Lanes begins_4571 = equal(twice, load(kPlaces));
    const Lanes with_odd =
        choose(begins_4571, (seventh << 2 | eighth) + splat(kWithOddColumn), splat(kWorstRank));
    const Lanes without_odd = splat(1) + equal(thrice, load(kPlaces));
    const Lanes rank = choose(like_next & like_last, without_odd, with_odd) |
                       equal(like_next | like_last, splat(0));
    best_ = min(best_, rank);
    store(&ranks_[pair], rank);
    store(&ups_[pair], up);
    store(&seconds_[pair], second);
  }

  static const Bytes& half_of(const BytePair& pair, int lane) {
    return lane < kLanes ? pair.low : pair.high;
  }

  template <typename Search>
  void open_at(int pair, int lane, bool without_odd, Search& search) const {
    const Path path = Path::top_band((lane & kFirstColumn) + pair / 2, pair % 2);
    const Bytes& up = half_of(ups_[pair], lane);
    const unsigned first = lane % kLanes;
    const unsigned second = half_of(seconds_[pair], lane)[first];
    const unsigned third = kRelatives[first].mates_sum - second;
    if (without_odd) {
      search.open_fixed(path, lanes_of({first, second, third, up[first], up[second], up[third],
                                        up[up[first]], up[up[second]], up[up[third]]}));
      search.open_fixed(path, lanes_of({first, third, second, up[first], up[third], up[second],
                                        up[up[first]], up[up[third]], up[up[second]]}));
      return;
    }
    const unsigned fourth = up[first];
    const unsigned fifth = up[second];
    const unsigned seventh = up[third];
    const bool leads_back = kRelatives[up[fourth]].band == kRelatives[first].band;
    const unsigned eighth = up[leads_back ? fifth : fourth];
    search.open_fixed(
        path, lanes_of({first, second, third, fourth, fifth, kRelatives[fourth].mates_sum - fifth,
                        seventh, eighth, kRelatives[seventh].mates_sum - eighth}));
  }

  static Lanes lanes_of(const std::array<unsigned, kSide>& columns) {
    std::uint64_t first_eight = 0;
    for (int place = 0; place < 8; ++place)
      first_eight |= std::uint64_t{columns[place]} << 8 * place;
    return from_words(first_eight, 0x8080808080808000 | columns[8]);
  }

  std::array<BytePair, kPairs> ups_;      // For each column, where the first row has its digit.
  std::array<BytePair, kPairs> seconds_;  // For each column, one that leads to the same stack.
  std::array<BytePair, kPairs> ranks_;
  Lanes best_ = splat(0xFF);
  Lanes clashes_ = splat(0);
};

}  // namespace kopi::minlex::KOPI_KERNEL
