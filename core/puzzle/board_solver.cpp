#include "core/puzzle/board_solver.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/support/stop_point.h"

namespace kopi {
namespace {

// Narrows each cell's candidates by the groups that it is in, lines and regions included, and
// guesses where contradictions have been most frequent.
class GroupSolver {
 public:
  GroupSolver(const Board& board, std::int64_t budget)
      : board_(board),
        all_((2U << board.side) - 2),
        groups_(3 * board.side),
        groups_of_(board.cells.size()),
        blame_(board.cells.size(), 1),
        budget_(budget) {
    const int side = board.side;
    for (int cell = 0; cell < side * side; ++cell) {
      for (const int group : {cell / side, side + cell % side, 2 * side + board.regions[cell]})
        groups_[group].cells.push_back(cell);
    }
    groups_.insert(groups_.end(), board.groups.begin(), board.groups.end());
    if (board.has_cages()) add_remainders();
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      for (const int cell : groups_[group].cells) groups_of_[cell].push_back(group);
    }
    waiting_.resize(groups_.size());
    std::iota(waiting_.begin(), waiting_.end(), 0);
    is_waiting_.assign(groups_.size(), 1);
  }

  SolvedBoard run() && {
    for (const int digit : board_.cells) candidates_.push_back(digit == 0 ? all_ : 1U << digit);
    search();
    if (found_ > 1) return {Solutions::kMany};
    if (budget_ < 0) return {Solutions::kUnknown};
    return {found_ == 1 ? Solutions::kOne : Solutions::kNone, std::move(solution_)};
  }

 private:
  using Digits = std::uint32_t;  // Digit d is bit d.

  // The sets of digits that could fill the open cells of a cage.
  struct Fillings {
    std::vector<Digits> open;  // Each cell's candidates.
    Digits in_any = 0;
    Digits in_all = 0;
    int tries = 0;
  };
  // A large cage has too many to list until some of its digits are known.
  static constexpr int kMostTries = 1000;

  static bool is_settled(Digits digits) { return (digits & (digits - 1)) == 0; }

  // A group with every digit has a known sum. So what its cages leave of it is a cage too.
  void add_remainders() {
    for (std::size_t i = 0, count = groups_.size(); i < count; ++i) {
      if (std::ssize(groups_[i].cells) != board_.side) continue;
      CellGroup rest{groups_[i].cells, board_.side * (board_.side + 1) / 2};
      for (const CellGroup& cage : board_.groups) {
        if (!cage.is_cage() || !std::ranges::includes(rest.cells, cage.cells)) continue;
        std::erase_if(rest.cells, [&](int cell) { return std::ranges::count(cage.cells, cell); });
        rest.sum -= cage.sum;
      }
      if (rest.is_cage() && std::ssize(rest.cells) < board_.side) groups_.push_back(rest);
    }
  }

  bool narrow(int cell, Digits allowed) {
    if ((candidates_[cell] & ~allowed) == 0) return true;
    trail_.emplace_back(cell, candidates_[cell]);
    candidates_[cell] &= allowed;
    for (const int group : groups_of_[cell]) {
      if (std::exchange(is_waiting_[group], 1) == 0) waiting_.push_back(group);
    }
    return candidates_[cell] != 0;
  }

  // Adds `count` digits of `from`, which make `sum`, to those `taken`.
  static void fill(Fillings& fillings, Digits taken, Digits from, int count, int sum) {
    if (count == 0) {
      const auto fits = [taken](Digits digits) { return (digits & taken) != 0; };
      if (sum != 0 || !std::ranges::all_of(fillings.open, fits)) return;
      fillings.in_any |= taken;
      fillings.in_all &= taken;
      return;
    }
    const int rise = count * (count - 1) / 2;
    while (from != 0 && ++fillings.tries <= kMostTries) {
      const int highest = 31 - std::countl_zero(from);
      if (highest * count - rise < sum || std::countr_zero(from) * count + rise > sum) return;
      from ^= 1U << highest;
      fill(fillings, taken | 1U << highest, from, count - 1, sum - highest);
    }
  }

  // False for a contradiction.
  bool revise(const CellGroup& group) {
    budget_ -= std::ssize(group.cells);
    Digits settled = 0;
    Digits once = 0;
    Digits twice = 0;
    for (const int cell : group.cells) {
      const Digits digits = candidates_[cell];
      const Digits single = is_settled(digits) ? digits : 0;
      if ((settled & single) != 0) return false;
      settled |= single;
      twice |= once & digits;
      once |= digits;
    }
    Digits allowed = once & ~settled;
    Digits needed = std::ssize(group.cells) == board_.side ? all_ & ~settled : 0;
    if (group.is_cage()) narrow_by_sum(group, allowed, needed);
    if ((needed & ~allowed) != 0) return false;
    for (const int cell : group.cells) {
      if (is_settled(candidates_[cell])) continue;
      const Digits only_here = candidates_[cell] & needed & ~twice;
      if (!is_settled(only_here) || !narrow(cell, only_here != 0 ? only_here : allowed))
        return false;
    }
    return true;
  }

  // If nothing fills the cage, every digit is needed and none allowed.
  void narrow_by_sum(const CellGroup& cage, Digits& allowed, Digits& needed) {
    fillings_ = {std::move(fillings_.open), 0, all_};
    fillings_.open.clear();
    int sum = cage.sum;
    for (const int cell : cage.cells) {
      if (is_settled(candidates_[cell])) {
        sum -= std::countr_zero(candidates_[cell]);
      } else {
        fillings_.open.push_back(candidates_[cell]);
      }
    }
    fill(fillings_, 0, allowed, static_cast<int>(fillings_.open.size()), sum);
    budget_ -= fillings_.tries;
    if (fillings_.tries > kMostTries) return;
    allowed = fillings_.in_any;
    needed = fillings_.in_all;
  }

  bool propagate() {
    bool holds = true;
    // revise() adds to the list.
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      const CellGroup& group = groups_[waiting_[i]];
      is_waiting_[waiting_[i]] = 0;
      if (!holds || revise(group)) continue;
      holds = false;
      for (const int cell : group.cells) ++blame_[cell];
    }
    waiting_.clear();
    return holds;
  }

  std::optional<int> cell_to_guess() {
    budget_ -= std::ssize(candidates_);
    std::optional<int> best;
    std::int64_t best_count = 1;
    std::int64_t best_blame = 0;
    for (int cell = 0; cell < std::ssize(candidates_); ++cell) {
      if (is_settled(candidates_[cell])) continue;
      const int count = std::popcount(candidates_[cell]);
      if (count * best_blame >= best_count * blame_[cell]) continue;
      best = cell;
      best_count = count;
      best_blame = blame_[cell];
    }
    return best;
  }

  void search() {
    while (found_ < 2 && budget_ >= 0 && propagate()) {
      ticker_.tick();
      const std::optional<int> cell = cell_to_guess();
      if (!cell) {
        ++found_;
        solution_ = board_;
        std::ranges::transform(candidates_, solution_.cells.begin(), std::countr_zero<Digits>);
        return;
      }
      const Digits guess = std::bit_floor(candidates_[*cell]);
      const std::size_t before = trail_.size();
      narrow(*cell, guess);
      search();
      for (; trail_.size() > before; trail_.pop_back())
        candidates_[trail_.back().first] = trail_.back().second;
      narrow(*cell, ~guess);
    }
  }

  const Board& board_;
  Digits all_;
  std::vector<CellGroup> groups_;
  std::vector<std::vector<int>> groups_of_;  // Each cell.
  std::vector<Digits> candidates_;
  std::vector<std::pair<int, Digits>> trail_;  // Cells and their earlier candidates.
  std::vector<int> waiting_;                   // Groups whose cells have changed.
  std::vector<std::uint8_t> is_waiting_;
  std::vector<std::int64_t> blame_;  // How often each cell was in a contradiction.
  Fillings fillings_;
  std::int64_t budget_;
  int found_ = 0;
  Board solution_;
  StopTicker ticker_;
};

}  // namespace

SolvedBoard solve(const Board& board) {
  const std::optional<Grid> grid = board.classic();
  if (!grid) return solve_within(board, kBoardSolverBudget);
  const Solved solved = solve(*grid);
  return {solved.solutions,
          solved.solutions == Solutions::kOne ? Board::of(solved.solution) : Board()};
}

SolvedBoard solve_within(const Board& board, std::int64_t budget) {
  return GroupSolver(board, budget).run();
}

}  // namespace kopi
