#include "core/match/board_strength.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "core/match/board_keys.h"
#include "core/match/chance.h"
#include "core/match/strength.h"
#include "core/puzzle/board_solver.h"
#include "core/symmetry/general/board_form.h"

namespace kopi {
namespace {

// Books reuse their layouts of regions, so one layout is taken to be no rarer than this.
constexpr double kSameLayout = 1e-3;
constexpr double kSameCage = 0.125;
// A 6x6 solution with so many symmetries is a pattern that generators start from.
constexpr double kPatternSymmetries = 24;
// Few symmetric 6x6 puzzles have no clue to spare, and generators that thin them out end at those.
constexpr double kRarestSymmetric = 4e-6;

double log_factorial(int n) {
  double sum = 0;
  for (int factor = 2; factor <= n; ++factor) sum += std::log(factor);
  return sum;
}

// The known count for a 6x6, and for the others the lower bound on Latin squares, which is near.
double log_solutions_of(int side) {
  return side == 6 ? std::log(28'200'960)
                   : 2 * side * log_factorial(side) - side * side * std::log(side);
}

// Of the orders of lines that keep the regions. Irregular ones have at most a square's symmetries.
double log_line_orders(const Board& board) {
  const std::optional<Boxes> boxes = board.boxes();
  if (!boxes) return std::log(8);
  const auto [height, width] = *boxes;
  return (height + 1) * log_factorial(width) + (width + 1) * log_factorial(height) +
         (height == width ? std::log(2) : 0);
}

// How two puzzles of one size lie on each other.
struct Coincidence {
  int side = 0;
  int shared = 0;
  int clues_a = 0;
  int clues_b = 0;

  // That the shared clues stand in the same cells.
  double cells_agree() const {
    return std::exp(log_choices(clues_a, shared) + log_choices(clues_b, shared) -
                    log_choices(side * side, shared));
  }

  // The same if both patterns are symmetric, so that their clues come in pairs.
  double pairs_agree() const {
    const int clues = std::max(clues_a, clues_b);
    return std::exp(-log_choices((side * side + 1) / 2, (clues + 1) / 2)) *
           (shared < clues ? clues : 1);
  }

  // That their digits then agree under some labels, as log_fillings() in strength.cpp has it.
  double digits_agree() const {
    const int cells = side * side;
    const double all = log_solutions_of(side);
    const double for_a_pair = (cells * std::log(side) - all) / (cells * (cells - 1));
    const double fillings = std::min(all, shared * (std::log(side) - for_a_pair * (shared - 1)));
    return std::min(1.0, std::exp(log_factorial(side) - fillings));
  }

  // Either way, under any of so many orders of the lines. About their root keep a symmetry.
  double anyhow(double log_orders, bool in_pairs) const {
    const double paired = in_pairs ? 2 * std::exp(log_orders / 2) * pairs_agree() : 0;
    return std::max(std::exp(log_orders) * cells_agree(), paired) * digits_agree();
  }
};

bool has_paired_clues(const Board& board) {
  Board pattern{board.side, board.cells, board.regions};
  for (std::uint8_t& cell : pattern.cells) cell = cell == 0 ? 0 : 1;
  const int cells = board.side * board.side;
  return std::ranges::any_of(canonicalize(pattern).symmetries, [&](const BoardTransform& symmetry) {
    int moved = 0;
    for (int cell = 0; cell < cells; ++cell)
      moved += symmetry.source_of(cell, board.side) != cell ? 1 : 0;
    return 3 * moved > 2 * cells;
  });
}

// A 6x6 in boxes has so few solutions that the two are also supposed to have the same one.
double chance_on_few_solutions(const Coincidence& pair, const Board& a, const Board& b) {
  SolvedBoard solved = solve(a);
  if (solved.solutions != Solutions::kOne) solved = solve(b);
  solved.solution.groups.clear();
  const double symmetries = solved.solutions == Solutions::kOne
                                ? static_cast<double>(count_symmetries(solved.solution))
                                : kPatternSymmetries;
  const bool in_pairs = has_paired_clues(a) && (&a == &b || has_paired_clues(b));
  const bool is_confined =
      symmetries >= kPatternSymmetries || !(a.groups.empty() || b.groups.empty());
  return std::max({pair.anyhow(log_line_orders(a), in_pairs), symmetries * pair.cells_agree(),
                   !in_pairs     ? 0
                   : is_confined ? pair.pairs_agree()
                                 : kRarestSymmetric});
}

// Those of one size and sum, unless the two differ in more than an edit would change.
int cages_in_common(const Board& a, const Board& b) {
  const auto cages_of = [](const Board& board) {
    std::vector<std::pair<std::size_t, int>> cages;
    for (const CellGroup& group : board.groups) {
      if (group.is_cage())
        cages.emplace_back(group.cells.size(), std::min(group.sum, group.inverted_sum(board.side)));
    }
    std::ranges::sort(cages);
    return cages;
  };
  const auto first = cages_of(a);
  const auto second = cages_of(b);
  std::vector<std::pair<std::size_t, int>> common;
  std::ranges::set_intersection(first, second, std::back_inserter(common));
  return std::max(first.size(), second.size()) > common.size() + 2 ? 0 : std::ssize(common);
}

Board layout_of(const Board& board) {
  return canonicalize({board.side, std::vector<std::uint8_t>(board.cells.size()), board.regions})
      .form;
}

double chance_of_likeness(const Board& a, const Board& b, int shared) {
  // There are two solutions of 4x4, and thirteen of its smallest puzzles.
  if (a.side == kMinSide) return 1;
  const Coincidence pair{a.side, shared, a.clues(), b.clues()};
  const int cages = cages_in_common(a, b);
  double chance = 0;
  if (a.boxes() && b.boxes()) {
    chance = a.side < kLeastSideForSameSolution ? chance_on_few_solutions(pair, a, b)
                                                : pair.anyhow(log_line_orders(a), true);
  } else if (&a == &b || layout_of(a) == layout_of(b)) {
    chance = pair.anyhow(log_line_orders(a), true) * (shared + 1 < a.side ? 1 : kSameLayout);
  } else {
    chance = pair.anyhow(2 * log_factorial(a.side) + std::log(2), true);
  }
  return std::min(1.0, chance) * std::pow(kSameCage, cages);
}

}  // namespace

double chance_of_copy(const AnyGrid& form) {
  const int clues = form.clues();
  return form.classic() != nullptr ? chance_of_copy(clues, clues, clues)
                                   : chance_of_likeness(*form.other(), *form.other(), clues);
}

double chance_of_identical(const AnyGrid& form) {
  const bool shows_labels = form.side() > kMinSide && form.clues() >= form.side();
  return chance_of_copy(form) * (shows_labels ? std::exp(-log_factorial(form.side())) : 1);
}

double chance_of_edit(const AnyGrid& a, const AnyGrid& b) {
  const int shared = std::max({a.clues(), b.clues(), 1}) - 1;
  return a.classic() != nullptr && b.classic() != nullptr
             ? chance_of_copy(shared, a.clues(), b.clues())
             : chance_of_likeness(a.board(), b.board(), shared);
}

double solution_classes(const Board& form) {
  double log_classes = log_solutions_of(form.side) - log_factorial(form.side);
  double log_orders = log_line_orders(form);
  for (const CellGroup& group : form.groups) {
    if (group.is_cage()) continue;
    // The share of fillings in which the set has no digit twice. Few orders of lines keep it.
    for (std::size_t taken = 1; taken < group.cells.size(); ++taken)
      log_classes += std::log(1 - static_cast<double>(taken) / form.side);
    log_orders = std::min(log_orders, std::log(100));
  }
  return std::clamp(std::exp(log_classes - log_orders), 1.0, kSolutionClasses);
}

double chance_on_one_solution(const Board& form, int shared, int clues_a, int clues_b,
                              int symmetries) {
  // A sample does not show whether the clues come in pairs, so they are taken to.
  const int cells = std::min(kCells, form.side * form.side);
  return std::min(1.0,
                  symmetries * chance_on_folded_patterns(shared, clues_a, clues_b, 1, 2, cells));
}

}  // namespace kopi
