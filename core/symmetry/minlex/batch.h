#pragma once

#include "core/symmetry/minlex/lines.h"
#include "core/symmetry/minlex/settled_rows.h"
#include "core/symmetry/minlex/shortlist.h"

// Part of the kernel: see kernel_body.h.
namespace kopi::minlex::KOPI_KERNEL {

// The search of frontier.h for the forms of many grids at once. One grid's search is a long chain
// of steps that wait for each other, with branches that cannot be predicted. Here the candidates of
// all grids stand in one list, and each step is a short loop over it that has neither:
//
//   candidates --try_lines--> trials --pick_winners--> winners --promote, learn--> candidates
//                                                         |
//                                                       settle: each grid's next row
//
// A trial is a candidate with one of its choices for the next row, and its number is
// choice * kCapacity + candidate. Lists are filtered by writing every item and counting some.
class Batch {
 public:
  Lines& lines(std::size_t grid) { return members_[grid].lines; }

  // Whether another grid may be opened. The candidates may multiply in the rows to come.
  bool has_room() const { return size_ < kCapacity * 3 / 8; }

  // A grid's openings come between begin_grid() and end_grid(), as they do to a Frontier.
  void begin_grid(std::size_t index, Grid& form) {
    newest_ = &members_[index];
    newest_->form = &form;
    newest_->winner = size_;
    newest_->winners = 0;
    store_low(&newest_->given, splat(0));
    newest_->set_blank_so_far(load(kAllPlaces));
  }

  void fix_columns() { newest_->set_blank_so_far(splat(0)); }

  void open(Path path, Lanes columns) {
    lists_[0].set(std::min(size_++, kCapacity), newest_, path, columns, load(kNoLabels));
  }
  void open_fixed(Path path, Lanes columns) { open(path, columns); }

  void end_grid() {
    if (size_ < kCapacity && size_ != newest_->winner) {
      going_[going_count_++] = newest_;
    } else {
      size_ = newest_->winner;
      leave_out(*newest_);
    }
  }

  // Writes the forms of the grids that are open, and makes room for more.
  template <int Row = 0>
  void complete() {
    if (size_ == 0) return;
    List& list = lists_[Row % 2];
    try_lines<Row>(list);
    pick_winners<Row>(list);
    settle<Row>(list);
    if constexpr (Row < kSide - 1) {
      List& next = lists_[(Row + 1) % 2];
      promote<Row>(list, next);
      learn(next);
      complete<Row + 1>();
    }
    size_ = 0;
    going_count_ = 0;
  }

  // A bit for each grid that had no openings, or too many candidates.
  std::uint32_t left_out() const { return left_out_; }

 private:
  static constexpr std::size_t kCapacity = 256;
  // Arrays that lie a multiple of 4 KiB apart would contend for the same lines of the cache.
  static constexpr std::size_t kStride = kCapacity + 28;
  static constexpr std::size_t kMostChoices = 6;
  template <int Row>
  static constexpr std::size_t kChoices = std::tuple_size_v<decltype(Path().choices<Row>())>;

  template <int Row>
  static constexpr bool kMayFinish = Row >= 3 && Row <= 5;

  // What the candidates of one grid share.
  struct Member {
    void set_blank_so_far(Lanes mask) {
      store_low(&blank_so_far, mask);
      store_low(&tags, sort_tags(mask));
    }

    Lines lines;
    Bytes row;  // The newest, as the form has it.
    Bytes blank_so_far;
    Bytes tags;
    Bytes given;
    Grid* form;
    std::uint64_t best;  // The smallest key of its trials.
    unsigned winner;     // One trial with that key.
    unsigned winners;
    Reorderings::Range orders;  // Of the newest row's tied digits.
    unsigned goes_on;           // 1, or 0 once it is finished.
  };

  // Candidates, field by field, so that one load puts two into the halves of a vector.
  struct alignas(BytePair) List {
    void set(std::size_t i, Member* member, Path path, Lanes new_columns, Lanes new_labels) {
      store_low(&columns[i], new_columns);
      store_low(&labels[i], new_labels);
      paths[i] = path;
      members[i] = member;
    }

    // Gives the last of an odd number a partner, whose results are ignored.
    void pad(std::size_t size) {
      paths[size] = paths[0];
      members[size] = members[0];
    }

    std::array<Bytes, kStride> columns;
    std::array<Bytes, kStride> labels;
    std::array<Path, kStride> paths;
    std::array<Member*, kStride> members;
  };

  using Numbers = std::array<std::uint16_t, kCapacity + 1>;

  void leave_out(const Member& member) { left_out_ |= 1U << (&member - members_.data()); }

  // Whether a list of `size` has room for one more of a grid's candidates. If not, the grid is left
  // out: it still goes through the steps, but its rows mean nothing.
  bool admit(const Member& member, std::size_t size) {
    if (size < kCapacity) [[likely]]
      return true;
    leave_out(member);
    return false;
  }

  // The steps are quicker as functions of their own, where each has the registers to itself.
  template <int Row>
  [[gnu::noinline, gnu::flatten]] void try_lines(List& list) {
    const std::size_t size = size_;
    list.pad(size);
    for (std::size_t i = 0; i < size; i += 2) {
      const Member& a = *list.members[i];
      const Member& b = *list.members[i + 1];
      const auto lines_a = list.paths[i].choices<Row>();
      const auto lines_b = list.paths[i + 1].choices<Row>();
      const Lanes columns = load_two(&list.columns[i]);
      const Lanes labels = load_two(&list.labels[i]) << 2;
      const Lanes tags = load(a.tags, b.tags);
#pragma GCC unroll 6
      for (std::size_t choice = 0; choice < kChoices<Row>; ++choice) {
        const Lanes lines = load(a.lines[lines_a[choice]], b.lines[lines_b[choice]]);
        const Lanes sorted = sort_stacks(look_up(labels, look_up(lines, columns)) | tags);
        store(&sorted_[choice][i], sorted);
        if (Row > 0) store(&keys_[choice][i], key_of_row(sorted & splat(0x3C)));
      }
    }
  }

  std::uint64_t key(std::size_t choice, std::size_t candidate) const {
    std::uint64_t word;
    std::memcpy(&word, &keys_[choice][candidate], sizeof word);
    return word;
  }

  // Keeps the trials that make their grid's smallest row. Afterwards size_ counts those.
  template <int Row>
  [[gnu::noinline, gnu::flatten]] void pick_winners(const List& list) {
    if constexpr (Row == 0) {
      for (std::size_t i = 0; i < size_; ++i) winners_[i] = i;
    } else {
      Numbers some;
      std::uint16_t* const leaders = kChoices<Row> == 1 ? winners_.data() : some.data();
      std::size_t count = find_leaders<Row>(list, leaders);
      if constexpr (kChoices<Row> != 1) {
        for (const std::size_t i : std::span(leaders, std::exchange(count, 0))) {
          for (std::size_t choice = 0; choice < kChoices<Row>; ++choice) {
            winners_[count] = choice * kCapacity + i;
            count += key(choice, i) == list.members[i]->best ? 1 : 0;
          }
        }
      }
      for (const unsigned trial : std::span(winners_.data(), count)) {
        Member& member = *list.members[trial % kCapacity];
        member.winner = trial;
        if constexpr (kMayFinish<Row>) ++member.winners;
      }
      size_ = count;
    }
  }

  // Lists the candidates that have a winning trial, and returns how many there are.
  template <int Row>
  std::size_t find_leaders(const List& list, std::uint16_t* leaders) const {
    const std::size_t size = size_;
    std::array<std::uint64_t, kCapacity> bests;
    for (std::size_t i = 0; i < size; ++i) {
      std::uint64_t best = key(0, i);
      for (std::size_t choice = 1; choice < kChoices<Row>; ++choice)
        best = std::min(best, key(choice, i));
      bests[i] = best;
      list.members[i]->best = std::min(list.members[i]->best, best);
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      leaders[count] = i;
      count += bests[i] == list.members[i]->best ? 1 : 0;
    }
    return count;
  }

  template <int Row>
  static std::size_t choice_of(unsigned trial) {
    return kChoices<Row> == 1 ? 0 : trial / kCapacity;
  }

  template <int Row>
  Lanes sorted_row(unsigned trial) const {
    return load_twice(&sorted_[choice_of<Row>(trial)][trial % kCapacity]);
  }

  // Writes each grid's newest row, and decides which grids go on.
  template <int Row>
  [[gnu::noinline, gnu::flatten]] void settle(const List& list) {
    std::array<Member*, kFormsAtOnce> finished;
    std::size_t finished_count = 0;
    std::size_t going_count = 0;
    for (Member* const member : std::span(going_.data(), going_count_)) {
      const Lanes sorted = sorted_row<Row>(member->winner) >> 2 & splat(15);
      const Lanes blank_before = load_twice(&member->blank_so_far);
      const Lanes blank = blank_before & equal(sorted, splat(0));
      const unsigned ties = ties_in(sorted, blank_before);
      Lanes given = load_twice(&member->given);
      const Lanes row = label_fresh(sorted, given);
      write_row(*member->form, Row, row);
      if constexpr (Row == kSide - 1) continue;
      store_low(&member->row, row);
      store_low(&member->given, given);
      member->set_blank_so_far(blank);
      member->best = ~std::uint64_t{0};
      member->orders = kReorderings.ranges[ties];
      if constexpr (kMayFinish<Row>) {
        const unsigned winners = std::exchange(member->winners, 0);
        member->goes_on = only_rows_are_left(blank, given, ties, winners) ? 0 : 1;
        finished[finished_count] = going_[going_count] = member;
        finished_count += 1 - member->goes_on;
        going_count += member->goes_on;
      }
    }
    if constexpr (kMayFinish<Row>) {
      going_count_ = going_count;
      finish<Row>(list, {finished.data(), finished_count});
    }
  }

  // A trial as a candidate whose newest row, `digits`, is not labelled yet.
  struct Winner {
    Path path;
    Lanes columns;
    Lanes labels;
    Lanes digits;
  };

  template <int Row>
  Winner winner(const List& list, unsigned trial) const {
    const std::size_t i = trial % kCapacity;
    Path path = list.paths[i];
    if constexpr (Row >= 3) path = path.with(Row, path.choices<Row>()[choice_of<Row>(trial)]);
    const Lanes columns = sorted_columns(load_twice(&list.columns[i]), sorted_row<Row>(trial));
    return {path, columns, load_twice(&list.labels[i]),
            look_up(list.members[i]->lines.one(path.line(Row)), columns)};
  }

  // Sorts the remaining rows of grids that have nothing else left to decide.
  template <int Row>
  void finish(const List& list, std::span<Member* const> members) const {
    std::array<Candidate, kFormsAtOnce> only;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Winner won = winner<Row>(list, members[i]->winner);
      store_low(&only[i].columns, won.columns);
      store_low(&only[i].labels, scatter(won.labels, won.digits, load_twice(&members[i]->row)));
      only[i].path = won.path;
    }
    const auto rows_of = [&](std::size_t i) {
      return SettledRows(members[i]->lines, load_twice(&only[i].columns),
                         load_twice(&only[i].labels));
    };
    for (std::size_t i = 0; i < members.size(); ++i)
      only[i].path = rows_of(i).template complete<Row>(only[i].path);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const SettledRows rows = rows_of(i);
      const Path path = only[i].path;
      Grid& form = *members[i]->form;
      for (int row = Row + 1; row < kSide; ++row)
        write_row(form, row, rows.labelled(path.line(row)));
    }
  }

  // Makes the winners candidates, one for each order of their tied digits.
  template <int Row>
  [[gnu::noinline, gnu::flatten]] void promote(const List& list, List& next) {
    Numbers tied;
    std::size_t tied_count = 0;
    std::size_t size = 0;
    for (const unsigned trial : std::span(winners_.data(), size_)) {
      Member* const member = list.members[trial % kCapacity];
      if (kChoices < Row >> 1 && !admit(*member, size)) continue;
      const Winner won = winner<Row>(list, trial);
      next.set(size, member, won.path, won.columns, won.labels);
      store_low(&digits_[size], won.digits);
      tied[tied_count] = size;
      tied_count += member->orders.count > 1 ? 1 : 0;
      size += kMayFinish<Row> ? member->goes_on : 1;
    }
    for (unsigned order = 1; tied_count != 0; ++order) {
      for (const std::size_t i : std::span(tied.data(), std::exchange(tied_count, 0))) {
        if (!admit(*next.members[i], size)) continue;
        const Reorderings::Range orders = next.members[i]->orders;
        const Lanes reordering = load_twice(&kReorderings.look_ups[orders.first + order]);
        next.set(size, next.members[i], next.paths[i],
                 look_up(load_twice(&next.columns[i]), reordering), load_twice(&next.labels[i]));
        store_low(&digits_[size++], look_up(load_twice(&digits_[i]), reordering));
        tied[tied_count] = i;
        tied_count += order + 1 < orders.count ? 1 : 0;
      }
    }
    size_ = size;
  }

  // Adds the labels of each candidate's newest row to its table.
  [[gnu::noinline, gnu::flatten]] void learn(List& list) const {
    const std::size_t size = size_;
    if (size != 0) list.pad(size);
    for (std::size_t i = 0; i < size; i += 2) {
      const Lanes rows = load(list.members[i]->row, list.members[i + 1]->row);
      store(&list.labels[i], scatter_each(load_two(&list.labels[i]), load_two(&digits_[i]), rows));
    }
  }

  std::array<Member, kFormsAtOnce> members_;
  std::array<List, 2> lists_;  // They take turns.
  alignas(BytePair) std::array<Bytes, kStride> digits_;
  alignas(BytePair) std::array<std::array<Bytes, kStride>, kMostChoices> sorted_;
  alignas(BytePair) std::array<std::array<Bytes, kStride>, kMostChoices> keys_;
  std::array<std::uint16_t, kMostChoices * kCapacity> winners_;
  std::array<Member*, kFormsAtOnce> going_;
  std::size_t going_count_ = 0;
  std::size_t size_ = 0;
  Member* newest_ = nullptr;
  std::uint32_t left_out_ = 0;
};

}  // namespace kopi::minlex::KOPI_KERNEL
