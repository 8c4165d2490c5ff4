#include "core/match/analyzed_grid.h"

#include <array>
#include <numeric>

#include "core/grid/solver.h"

namespace kopi {
namespace {

// A clue belongs to groups that transforms carry into groups of the same sort: its row and column,
// its box, its digit, its digit within its band and stack, and so on. A fingerprint sums a number
// for the sort and size of every group, so dropping a clue changes only that clue's terms.
struct ClueGroup {
  int sort;
  int index;
};

constexpr int kGroupSorts = 6;
constexpr int kGroupsOfOneSort = 54;

std::array<ClueGroup, 10> groups_of(int cell, int digit) {
  const int row = cell / kSide;
  const int column = cell % kSide;
  const int band = row / 3;
  const int stack = column / 3;
  return {{{0, row},
           {0, kSide + column},
           {1, band},
           {1, 3 + stack},
           {2, 3 * row + stack},
           {2, 27 + 3 * column + band},
           {3, 6 * (digit - 1) + band},
           {3, 6 * (digit - 1) + 3 + stack},
           {4, 3 * band + stack},
           {5, digit}}};
}

// What a group's term gains as it grows to `size` clues. Any well-mixed numbers will do.
std::uint64_t growth_term(int sort, int size) {
  const std::uint64_t mixed = (size * kGroupSorts + sort) * 0x9e3779b97f4a7c15;
  return (mixed ^ mixed >> 29) * mixed;
}

// Colour refinement. In each round a cell is coloured by its row, column, box and digit, and each
// of those by the sum of its cells. At first only the blank has a colour of its own.
std::uint32_t refined_colour(const Grid& grid) {
  struct Colours {
    std::array<std::uint32_t, kSide> rows, columns, boxes;
    std::array<std::uint32_t, kSide + 1> digits;
  };
  Colours known{.digits = {1}};
  for (int round = 0; round < 3; ++round) {
    Colours next{};
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        const int box = row / 3 * 3 + column / 3;
        const int digit = grid.at(row, column);
        // Rows and columns weigh alike, as a transposition exchanges them.
        const std::uint32_t sum = 0x9e3779b9 * (1 + known.rows[row] + known.columns[column] +
                                                3 * known.boxes[box] + 7 * known.digits[digit]);
        const std::uint32_t colour = (sum ^ sum >> 15) * sum;
        next.rows[row] += colour;
        next.columns[column] += colour;
        next.boxes[box] += colour;
        next.digits[digit] += colour;
      }
    }
    known = next;
  }
  return std::reduce(known.rows.begin(), known.rows.end());
}

}  // namespace

std::span<AnalyzedGrid::Core> AnalyzedGrid::cores_with(int clues) {
  if (lesser_.empty()) take_fingerprints();
  return clues == clues_ ? std::span(&whole_, 1) : std::span(lesser_);
}

void AnalyzedGrid::take_fingerprints() {
  std::array<std::array<std::uint8_t, kGroupsOfOneSort>, kGroupSorts> sizes{};
  lesser_.reserve(clues_);
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid_.cells[cell] == 0) continue;
    lesser_.push_back({cell});
    for (const auto [sort, index] : groups_of(cell, grid_.cells[cell])) {
      whole_.fingerprint += growth_term(sort, ++sizes[sort][index]);
    }
  }
  for (Core& core : lesser_) {
    core.fingerprint = whole_.fingerprint;
    for (const auto [sort, index] : groups_of(core.dropped, grid_.cells[core.dropped])) {
      core.fingerprint -= growth_term(sort, sizes[sort][index]);
    }
  }
}

Grid AnalyzedGrid::grid_of(const Core& core) const {
  Grid grid = grid_;
  if (core.dropped != Core::kWhole) grid.cells[core.dropped] = 0;
  return grid;
}

std::uint32_t AnalyzedGrid::colouring_of(Core& core) const {
  if (!core.colouring) core.colouring = refined_colour(grid_of(core));
  return *core.colouring;
}

const Canonical& AnalyzedGrid::canonical_of(Core& core) const {
  if (!core.canonical) core.canonical = canonicalize(grid_of(core));
  return *core.canonical;
}

const CanonicalSolution* AnalyzedGrid::solution() {
  if (!solved_) {
    const Solved solved = solve(canonical().form);
    if (solved.solutions == Solutions::kOne) {
      solution_ = canonicalize_solution(solved.solution);
      for (Transform& step : solution_->transforms) step = canonical().transform.then(step);
    }
    solved_ = true;
  }
  return solution_ ? &*solution_ : nullptr;
}

}  // namespace kopi
