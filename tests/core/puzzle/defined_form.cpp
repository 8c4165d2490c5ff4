#include "puzzle/defined_form.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/symmetry/general/board_transform.h"

namespace kopi::test {
namespace {

using Colour = std::uint64_t;

Colour mixed(Colour x) {
  const Colour y = (x ^ (x >> 32)) * 0x9e3779b97f4a7c15;
  return y ^ (y >> 29);
}

Board with_digits_in_order(Board board) {
  if (board.has_cages()) return board;
  std::vector<std::uint8_t> numbers(board.side + 1);
  int count = 0;
  for (std::uint8_t& digit : board.cells) {
    if (digit != 0 && numbers[digit] == 0) numbers[digit] = ++count;
    digit = numbers[digit];
  }
  return board;
}

class ChoiceTree {
 public:
  explicit ChoiceTree(const Board& board)
      : board_(board), n_(board.side), met_(2 * n_), things_of_(n_ * n_) {
    for (int cell = 0; cell < n_ * n_; ++cell) {
      things_of_[cell] = {cell / n_, n_ + cell % n_, 2 * n_ + board.regions[cell],
                          3 * n_ + board.cells[cell]};
      for (const int line : {cell / n_, n_ + cell % n_}) met_[line].insert(board.regions[cell]);
    }
    std::vector<Colour> colours;
    colours.reserve(4 * n_ + 1 + board.groups.size());
    for (const std::set<int>& regions : met_) colours.push_back(100 + regions.size());
    colours.resize(3 * n_, 200);
    colours.push_back(300);
    for (int digit = 1; digit <= n_; ++digit)
      colours.push_back(board.has_cages() ? 400 + digit : 400);
    for (const CellGroup& group : board.groups) {
      for (const int cell : group.cells)
        things_of_[cell].push_back(static_cast<int>(colours.size()));
      colours.push_back(500 + group.sum);
    }
    for (Colour& colour : colours) colour = mixed(colour);
    walk(colours, {}, {});
  }

  Board form() const { return best_->second; }

 private:
  using Marks = std::vector<std::pair<std::size_t, Colour>>;
  using Classes = std::map<Colour, std::vector<int>>;

  Classes refine(std::vector<Colour>& colours, const std::vector<int>& chosen) const {
    for (std::size_t before = 0;;) {
      std::vector<Colour> sums = colours;
      for (const std::vector<int>& things : things_of_) {
        Colour cell = 0;
        for (const int thing : things) cell += colours[thing];
        for (const int thing : things) sums[thing] += mixed(cell);
      }
      std::ranges::transform(sums, colours.begin(), mixed);
      Classes free;
      std::set<Colour> all(colours.begin() + 2 * n_, colours.end());
      for (int line = 0; line < 2 * n_; ++line) {
        if (std::ranges::count(chosen, line) > 0) continue;
        free[colours[line]].push_back(line);
        all.insert(colours[line]);
      }
      if (free.size() + chosen.size() == met_.size() || all.size() <= before) return free;
      before = all.size();
    }
  }

  // The labels along a line: its cells' regions, digits or groups.
  std::vector<std::vector<int>> labels(int line, int kind) const {
    std::vector<std::vector<int>> along;
    for (const std::vector<int>& things : things_of_) {
      if (things[0] == line || things[1] == line)
        along.emplace_back(things.begin() + kind,
                           kind == 4 ? things.end() : things.begin() + kind + 1);
    }
    return along;
  }

  void add_cycles(int chosen, std::vector<Colour>& colours) const {
    const int first = chosen / n_ * n_;
    for (const int kind : {2, 3, 4}) {
      const auto own = labels(chosen, kind);
      if (std::set(own.begin(), own.end()).size() < own.size()) continue;
      for (int line = first; line < first + n_; ++line) {
        const auto other = labels(line, kind);
        if (!std::ranges::is_permutation(own, other)) continue;
        const auto next = [&](int i) { return std::ranges::find(own, other[i]) - own.begin(); };
        for (int start = 0; start < n_; ++start) {
          int length = 1;
          for (int i = next(start); i != start; i = next(i)) ++length;
          colours[line] += mixed(450 + length);
          colours[n_ - first + start] += mixed(450 + length);
        }
      }
    }
  }

  void walk(std::vector<Colour> colours, std::vector<int> chosen, Marks marks) {
    const Classes free = refine(colours, chosen);
    const std::size_t ties = met_.size() - chosen.size() - free.size();
    marks.emplace_back(ties, std::accumulate(colours.begin(), colours.begin() + 2 * n_, Colour{0}));
    if (ties == 0) {
      for (const auto& [colour, lines] : free) chosen.push_back(lines[0]);
      std::pair end{marks, laid_out(chosen)};
      if (!best_ || end < *best_) best_ = std::move(end);
      return;
    }
    const auto size = [](const auto& tie) { return tie.second.size(); };
    for (const int line : std::ranges::max_element(free, {}, size)->second) {
      std::vector<Colour> next = colours;
      next[line] = mixed(next[line] + 1);
      add_cycles(line, next);
      chosen.push_back(line);
      walk(next, chosen, marks);
      chosen.pop_back();
    }
  }

  Board laid_out(const std::vector<int>& order) const {
    int lead = 0;
    for (int i = 0; i < n_; ++i) lead += static_cast<int>(met_[i].size() - met_[n_ + i].size());
    BoardTransform transform{lead != 0 ? lead > 0 : order[0] >= n_};
    for (const bool columns : {false, true}) {
      std::vector<int> lines;
      for (const int first : order) {
        for (const int line : order) {
          if ((first >= n_) == columns && (line >= n_) == columns && met_[line] == met_[first] &&
              std::ranges::count(lines, line % n_) == 0)
            lines.push_back(line % n_);
        }
      }
      std::ranges::copy(
          lines, (columns == transform.transpose ? transform.rows : transform.columns).begin());
    }
    return with_digits_in_order(transform.apply(board_));
  }

  const Board& board_;
  int n_;
  std::vector<std::set<int>> met_;
  std::vector<std::vector<int>> things_of_;
  std::optional<std::pair<Marks, Board>> best_;
};

template <typename Form>
auto smaller_with_inversion(const Board& board, Form form) {
  if (!board.has_cages()) return form(board);
  return std::min(form(board), form(BoardTransform::inversion(board.side).apply(board)));
}

}  // namespace

Board defined_form(const Board& board) {
  return smaller_with_inversion(board,
                                [](const Board& one) {
                                  int squares = 0;
                                  for (const CellGroup& group : one.groups)
                                    squares += group.sum * group.sum;
                                  return std::pair{squares, ChoiceTree(one).form()};
                                })
      .second;
}

Board smallest_disguise(const Board& board) {
  return smaller_with_inversion(board, [](const Board& one) {
    Board smallest = with_digits_in_order(one);
    for (const bool transpose : {false, true}) {
      BoardTransform way{transpose};
      do {
        do {
          smallest = std::min(smallest, with_digits_in_order(way.apply(one)));
        } while (std::next_permutation(way.rows.begin(), way.rows.begin() + one.side));
      } while (std::next_permutation(way.columns.begin(), way.columns.begin() + one.side));
    }
    return smallest;
  });
}

}  // namespace kopi::test
