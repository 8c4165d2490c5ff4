#pragma once

#include <cstring>

#include "core/symmetry/minlex/lines.h"
#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/row.h"
#include "core/symmetry/transform.h"

// Part of the kernel: see kernel_body.h.
namespace kopi::minlex::KOPI_KERNEL {

// A way to reach the form's rows so far. Its newest row is sorted but not labelled.
struct Candidate {
  Bytes columns;
  Bytes labels;
  Path path;
};

// A solution has up to 648 symmetries, and a step writes up to six candidates before it checks.
inline constexpr std::size_t kMostCandidates = 648;
using Candidates = std::array<Candidate, kMostCandidates + 8>;

// Keeps those of the candidates offered whose row is the smallest, in order.
class Shortlist {
 public:
  explicit Shortlist(Candidate* kept) : kept_(kept) {}

  std::size_t size() const { return size_; }

  void offer_low(const SortedRow& row, Lanes labels, Path path) {
    const std::uint64_t key = low_word(row.key);
    if (key <= best_) store_low(&keep(key, labels, path).columns, row.columns);
  }

  void offer_high(const SortedRow& row, Lanes labels, Path path) {
    const std::uint64_t key = high_word(row.key);
    if (key <= best_) store_high(&keep(key, labels, path).columns, row.columns);
  }

 private:
  Candidate& keep(std::uint64_t key, Lanes labels, Path path) {
    size_ = key < best_ ? 0 : size_;
    best_ = key;
    Candidate& candidate = kept_[size_++];
    store_low(&candidate.labels, labels);
    candidate.path = path;
    return candidate;
  }

  Candidate* kept_;
  std::size_t size_ = 0;
  std::uint64_t best_ = ~std::uint64_t{0};
};

// The breadth-first search: all candidates advance a row at a time. As they agree on every row so
// far, they share which places are tied and how many labels are given.
class Frontier {
 public:
  // `storage` is two lists, which take turns.
  Frontier(const Lines& lines, Candidates* storage, Grid& form)
      : lines_(lines),
        storage_(storage),
        form_(form),
        blank_so_far_(load(kAllPlaces)),
        given_(splat(0)) {}

  // Adds a first row, which must be as small as any; the columns of each stack may still move.
  void open(Path path, Lanes columns) {
    open_fixed(
        path,
        sort_row(lines_.one(path.line(0)), columns, load(kNoLabels), load(kPlaceInStack)).columns);
  }

  void open_fixed(Path path, Lanes columns) {
    Candidate& candidate = storage_[0][size_++];
    store_low(&candidate.columns, columns);
    store_low(&candidate.labels, load(kNoLabels));
    candidate.path = path;
  }

  void fix_columns() { blank_so_far_ = splat(0); }

  // Writes the form, unless there are too many candidates.
  template <int Row = 0>
  bool complete() {
    const Step step = settle<Row>();
    if constexpr (Row < kSide - 1) {
      if constexpr (Row >= 3 && Row <= 5) {
        if (only_rows_are_left(step)) return sort_remaining_rows<Row>(step);
      }
      return advance<Row>(step) && complete<Row + 1>();
    } else {
      last_ = step;
      return true;
    }
  }

  // After complete(): the transforms that reach the form. For a solution these are all there are.
  std::size_t size() const { return size_; }

  void write_transform(std::size_t index, Transform& transform) const {
    const Candidate& candidate = storage_[0][index];
    candidate.path.write_to(transform);
    std::memcpy(transform.columns.data(), &candidate.columns, transform.columns.size());
    const Lanes labels = learn(candidate, kSide - 1, load_twice(&candidate.columns), last_.row);
    // Digits that the grid lacks take the labels that are left.
    Lanes given = given_;
    Bytes digits;
    store_low(&digits, label_fresh(labels, given));
    std::memcpy(transform.digits.data(), &digits, transform.digits.size());
  }

 private:
  struct Step {
    Lanes row;      // As the form has it.
    unsigned ties;  // The places whose fresh digits may change places with their right neighbours.
  };

  template <int Row>
  void write_row(Lanes row) {
    std::uint8_t* cells = &form_.cells[Row * kSide];
    if constexpr (Row < kSide - 1) {
      store_low(cells, row);
    } else {
      Bytes last;
      store_low(&last, row);
      std::memcpy(cells, &last, kSide);
    }
  }

  // Does for the newest row what is the same for all candidates.
  template <int Row>
  Step settle() {
    const Candidate& first = storage_[Row % 2][0];
    const Lanes digits = look_up(lines_.one(first.path.line(Row)), load_twice(&first.columns));
    const Lanes sorted = look_up(load_twice(&first.labels), digits);
    const unsigned loose = bits_of(equal(sorted, splat(kFresh)) & blank_so_far_);
    blank_so_far_ = blank_so_far_ & equal(digits, splat(0));
    const Lanes row = label_fresh(sorted, given_);
    write_row<Row>(row);
    return {row, loose & loose >> 1 & kLeftOfNeighbour};
  }

  Lanes learn(const Candidate& candidate, int row, Lanes columns, Lanes labelled) const {
    const Lanes digits = look_up(lines_.one(candidate.path.line(row)), columns);
    return scatter(load_twice(&candidate.labels), digits, labelled);
  }

  // Labels each candidate's newest row in every order of its tied digits, and tries each next row.
  template <int Row>
  bool advance(const Step& step) {
    const Lanes tags = sort_tags(blank_so_far_);
    const Reorderings::Range range = kReorderings.ranges[step.ties];
    Shortlist next(storage_[(Row + 1) % 2].data());
    const Candidate* candidate = storage_[Row % 2].data();
    const Candidate* const end = candidate + size_;
    unsigned order = 0;
    // The first is always the identity, so the first round need not wait for the ties.
    Lanes reordering = load_twice(kReorderings.look_ups.data());
    do {
      const Lanes columns = look_up(load_twice(&candidate->columns), reordering);
      try_lines<Row + 1>(candidate->path,
                         {columns, learn(*candidate, Row, columns, step.row), tags}, next);
      if (next.size() > kMostCandidates) return false;
      // One loop for candidates and orders costs one mispredicted exit instead of several.
      const unsigned last = ++order == range.count ? 1 : 0;
      candidate += last;
      order &= last - 1;
      reordering = load_twice(&kReorderings.look_ups[range.first + order]);
    } while (candidate != end);
    size_ = next.size();
    return true;
  }

  struct View {
    Lanes columns;
    Lanes labels;
    Lanes tags;
  };

  template <int Row>
  void try_lines(Path path, const View& view, Shortlist& next) const {
    const auto sorted = [&](Lanes line) {
      return sort_row(line, view.columns, view.labels, view.tags);
    };
    if constexpr (Row < 3) {
      next.offer_low(sorted(lines_.one(path.line(Row))), view.labels, path);
    } else if constexpr (Row == 3) {
      const auto& bands = kRelatives[path.line(0)].other_bands;
      for (int i = 0; i < 3; ++i) try_two(Row, bands[0] + i, bands[1] + i, path, view, next);
    } else if constexpr (Row == 6) {
      const unsigned band = path.last_band();
      try_two(Row, band, band + 1, path, view, next);
      try_one(Row, band + 2, path, view, next);
    } else if constexpr (Row % 3 == 1) {
      const auto& mates = kRelatives[path.line(Row - 1)].mates;
      try_two(Row, mates[0], mates[1], path, view, next);
    } else {
      try_one(Row, path.last_of_band(Row), path, view, next);
    }
  }

  void try_one(int row, unsigned line, Path path, const View& view, Shortlist& next) const {
    next.offer_low(sort_row(lines_.one(line), view.columns, view.labels, view.tags), view.labels,
                   path.with(row, line));
  }

  void try_two(int row, unsigned a, unsigned b, Path path, const View& view,
               Shortlist& next) const {
    const SortedRow sorted = sort_row(lines_.two(a, b), view.columns, view.labels, view.tags);
    next.offer_low(sorted, view.labels, path.with(row, a));
    next.offer_high(sorted, view.labels, path.with(row, b));
  }

  // Whether there is one candidate, no column is tied and no label is in doubt.
  bool only_rows_are_left(const Step& step) const {
    const unsigned tied =
        bits_of(blank_so_far_) & ~(kLeftOfNeighbour & ~(kLeftOfNeighbour << 1)) & 0x1FF;
    const unsigned unsure = (low_word(given_) & 0xFF) < kSide - 1 ? 1 : 0;
    return (tied | unsure | step.ties | (size_ - 1)) == 0;
  }

  struct Ranked {
    std::uint64_t key;
    unsigned line;
  };

  static void put_in_order(Ranked& a, Ranked& b) {
    const std::uint64_t swap = -std::uint64_t{b.key < a.key};
    const std::uint64_t keys = (a.key ^ b.key) & swap;
    const unsigned lines = (a.line ^ b.line) & swap;
    a = {a.key ^ keys, a.line ^ lines};
    b = {b.key ^ keys, b.line ^ lines};
  }

  template <int Row>
  bool sort_remaining_rows(const Step& step) {
    const Candidate& only = storage_[Row % 2][0];
    const Lanes columns = load_twice(&only.columns);
    const Lanes labels = learn(only, Row, columns, step.row);
    const auto rank = [&](unsigned a, unsigned b) {
      const Lanes key = key_of_row(look_up(labels << 2, look_up(lines_.two(a, b), columns)));
      return std::array<Ranked, 2>{{{low_word(key), a}, {high_word(key), b}}};
    };
    Path path = only.path;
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
    path = path.with(6, a.line).with(7, b.line).with(8, c.line);
    const auto labelled = [&](int row) {
      return look_up(labels, look_up(lines_.one(path.line(row)), columns));
    };
    for (int row = Row + 1; row < kSide - 1; ++row)
      store_low(&form_.cells[row * kSide], labelled(row));
    last_.row = labelled(kSide - 1);
    write_row<kSide - 1>(last_.row);
    Candidate& result = storage_[0][0];
    store_low(&result.columns, columns);
    store_low(&result.labels, labels);
    result.path = path;
    return true;
  }

  const Lines& lines_;
  Candidates* storage_;
  Grid& form_;
  std::size_t size_ = 0;
  Lanes blank_so_far_;  // A mask of places.
  Lanes given_;         // How many labels, in every lane. It may run past 9.
  Step last_{};
};

}  // namespace kopi::minlex::KOPI_KERNEL
