#include "core/pages/engine/grid_choice.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "core/puzzle/board_solver.h"

namespace kopi::pages {
namespace {

constexpr float kSure = 0.95;
constexpr float kPossible = 0.002;  // The rules may not choose a reading that is less likely.
constexpr std::size_t kMostAlternatives = 10;
constexpr int kMostChanges = 3;

bool has_one_solution(const Board& grid) {
  return solve(grid).solutions == Solutions::kOne;
}

// The highest digit that the network can read in it.
int last_digit(const Board& grid) {
  return std::min(grid.side, kOtherMarks - 1);
}

Board likeliest(const GridChances& chances, Board grid) {
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    const float* first = chances[cell].data();
    grid.cells[cell] = std::max_element(first, first + last_digit(grid) + 1) - first;
  }
  return grid;
}

std::optional<Board> likeliest_with_one_solution(const GridChances& chances, const Board& first) {
  if (has_one_solution(first)) return first;
  struct Alternative {
    float odds;
    int cell;
    int digit;
  };
  std::vector<Alternative> alternatives;
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    for (int digit = 0; digit <= last_digit(first); ++digit) {
      if (digit == first.cells[cell] || chances[cell][digit] < kPossible) continue;
      alternatives.push_back(
          {chances[cell][digit] / chances[cell][first.cells[cell]], cell, digit});
    }
  }
  std::ranges::stable_sort(alternatives, std::greater(), &Alternative::odds);
  alternatives.resize(std::min(alternatives.size(), kMostAlternatives));

  std::optional<Board> best;
  float best_odds = 0;
  for (unsigned chosen = 1; chosen < 1U << alternatives.size(); ++chosen) {
    if (std::popcount(chosen) > kMostChanges) continue;
    Board grid = first;
    float odds = 1;
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
      if ((chosen >> index & 1) == 0) continue;
      grid.cells[alternatives[index].cell] = alternatives[index].digit;
      odds *= alternatives[index].odds;
    }
    if (odds <= best_odds || !has_one_solution(grid)) continue;
    best = grid;
    best_odds = odds;
  }
  return best;
}

bool is_repeated(const Board& grid, int cell) {
  const int side = grid.side;
  for (int other = 0; other < side * side; ++other) {
    if (other == cell || grid.cells[other] == 0 || grid.cells[other] != grid.cells[cell]) continue;
    const bool same_region = grid.regions[other] == grid.regions[cell];
    if (same_region || other / side == cell / side || other % side == cell % side) return true;
  }
  return false;
}

}  // namespace

PageGrid choose_from_pixels(const GridChances& chances, const Board& rules) {
  const Board first = likeliest(chances, rules);
  const std::optional<Board> proper = likeliest_with_one_solution(chances, first);
  const Board grid = proper.value_or(first);
  std::vector<std::uint8_t> doubtful, cells(chances.size());
  std::iota(cells.begin(), cells.end(), 0);
  const auto sureness = [&](int cell) { return chances[cell][grid.cells[cell]]; };
  for (const std::uint8_t cell : cells) {
    if (sureness(cell) < kSure || is_repeated(grid, cell)) doubtful.push_back(cell);
  }
  if (!proper && doubtful.empty()) doubtful.push_back(std::ranges::min(cells, {}, sureness));
  return {.grid = grid, .doubtful = doubtful};
}

PageGrid choose_with_text(GridChances chances, const AnyGrid& written) {
  Board text = written.board();
  int agreeing_digits = 0;
  float weakest = 1;
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    if (chances[cell][0] > 1 - kPossible) text.cells[cell] = 0;  // Hidden text is not a clue.
    const float support = chances[cell][text.cells[cell]];
    agreeing_digits += text.cells[cell] != 0 && support > 0.5;
    weakest = std::min(weakest, support);
  }
  if (agreeing_digits <= 0.7 * text.clues()) return choose_from_pixels(chances, text);
  // A scan's text layer is another program's guess, so weak support needs the rules behind it.
  if (weakest > 0.5 || (weakest > 1 - kSure && has_one_solution(text))) return {.grid = text};
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    for (float& chance : chances[cell]) chance *= 0.55F;
    chances[cell][text.cells[cell]] += 0.45F;
  }
  return choose_from_pixels(chances, text);
}

}  // namespace kopi::pages
