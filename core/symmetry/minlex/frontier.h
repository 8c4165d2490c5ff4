#pragma once

#include <cstring>

#include "core/symmetry/minlex/lines.h"
#include "core/symmetry/minlex/settled_rows.h"
#include "core/symmetry/minlex/shortlist.h"
#include "core/symmetry/transform.h"

// Part of the kernel: see kernel_body.h.
namespace kopi::minlex::KOPI_KERNEL {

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
        if (only_rows_are_left(blank_so_far_, given_, step.ties, size_)) {
          sort_remaining_rows<Row>(step);
          return true;
        }
      }
      return advance<Row>(step) && complete<Row + 1>();
    } else {
      last_row_ = step.row;
      return true;
    }
  }

  // After complete(): the transforms that reach the form. For a solution these are all there are.
  std::size_t size() const { return size_; }

  void write_transform(std::size_t index, Transform& transform) const {
    const Candidate& candidate = storage_[0][index];
    candidate.path.write_to(transform);
    std::memcpy(transform.columns.data(), &candidate.columns, transform.columns.size());
    const Lanes labels = learn(candidate, kSide - 1, load_twice(&candidate.columns), last_row_);
    // Digits that the grid lacks take the labels that are left.
    Lanes given = given_;
    Bytes digits;
    store_low(&digits, label_fresh(labels, given));
    std::memcpy(transform.digits.data(), &digits, transform.digits.size());
  }

 private:
  struct Step {
    Lanes row;      // As the form has it.
    unsigned ties;  // See ties_in().
  };

  // Does for the newest row what is the same for all candidates.
  template <int Row>
  Step settle() {
    const Candidate& first = storage_[Row % 2][0];
    const Lanes digits = look_up(lines_.one(first.path.line(Row)), load_twice(&first.columns));
    const Lanes sorted = look_up(load_twice(&first.labels), digits);
    const unsigned ties = ties_in(sorted, blank_so_far_);
    blank_so_far_ = blank_so_far_ & equal(digits, splat(0));
    const Lanes row = label_fresh(sorted, given_);
    write_row(form_, Row, row);
    return {row, ties};
  }

  // Its labels, with those of the digits in `row` when the columns stand in this order.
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

  // A candidate with its newest row labelled.
  struct View {
    Lanes columns;
    Lanes labels;
    Lanes tags;
  };

  template <int Row>
  void try_lines(Path path, const View& view, Shortlist& next) const {
    const auto lines = path.choices<Row>();
    for (std::size_t i = 1; i < lines.size(); i += 2)
      try_two(Row, lines[i - 1], lines[i], path, view, next);
    if (lines.size() % 2 == 1) try_one(Row, lines.back(), path, view, next);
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

  template <int Row>
  void sort_remaining_rows(const Step& step) {
    const Candidate& only = storage_[Row % 2][0];
    const Lanes columns = load_twice(&only.columns);
    const Lanes labels = learn(only, Row, columns, step.row);
    const SettledRows rows(lines_, columns, labels);
    const Path path = rows.complete<Row>(only.path);
    for (int row = Row + 1; row < kSide; ++row)
      write_row(form_, row, rows.labelled(path.line(row)));
    last_row_ = rows.labelled(path.line(kSide - 1));
    Candidate& result = storage_[0][0];
    store_low(&result.columns, columns);
    store_low(&result.labels, labels);
    result.path = path;
  }

  const Lines& lines_;
  Candidates* storage_;
  Grid& form_;
  std::size_t size_ = 0;
  Lanes blank_so_far_;  // A mask of places.
  Lanes given_;         // How many labels, in every lane. It may run past 9.
  Lanes last_row_{};
};

}  // namespace kopi::minlex::KOPI_KERNEL
