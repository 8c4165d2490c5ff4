#include "core/symmetry/general/colouring.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

namespace kopi::general {
namespace {

enum Seed : std::uint16_t {
  kLine = 100,
  kRegion = 200,
  kBlank = 300,
  kDigit = 400,
  kCycle = 450,
  kGroup = 500
};

std::uint64_t mix(std::uint64_t x) {
  x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
  return x ^ x >> 29;
}

// Numbers the digits as they first appear in the layout, and then those that the board lacks.
void number_digits(const Board& board, BoardTransform& layout) {
  const int side = board.side;
  std::uint32_t numbered = 1;
  int count = 0;
  const auto meet = [&](int digit) {
    if ((numbered >> digit & 1) == 0) layout.digits[digit] = ++count;
    numbered |= 1U << digit;
  };
  for (int i = 0; i < side && count < side; ++i) {
    for (int j = 0; j < side; ++j) {
      const int row = layout.rows[i];
      const int column = layout.columns[j];
      meet(board.cells[layout.transpose ? column * side + row : row * side + column]);
    }
  }
  for (int digit = 1; digit <= side; ++digit) meet(digit);
}

// The cells by digit, by region, and by the groups that they are in.
std::vector<Labelling> labellings_of(const Board& board) {
  std::vector<Labelling> labellings{{board.cells.begin(), board.cells.end()},
                                    {board.regions.begin(), board.regions.end()}};
  if (board.groups.empty()) return labellings;
  Labelling& labels = labellings.emplace_back(board.cells.size());
  std::map<std::pair<const CellGroup*, int>, int> numbers;
  for (const CellGroup& group : board.groups) {
    for (const int cell : group.cells)
      labels[cell] = numbers.try_emplace({&group, labels[cell]}, numbers.size() + 1).first->second;
  }
  return labellings;
}

// Two parallel lines with the same different labels make a permutation of the lines that cross
// them. Its cycles tell apart the lines of a Latin square, which no number of rounds does.
void add_cycle_lengths(const Labelling& labels, int side, int chosen,
                       std::vector<std::uint64_t>& colours) {
  const int first = chosen < side ? 0 : side;
  const auto label = [&](int line, int crossing) {
    return labels[first == 0 ? line * side + crossing : crossing * side + line];
  };
  std::vector<std::uint8_t> places(std::ranges::max(labels) + 1, side);
  for (int i = 0; i < side; ++i) {
    if (std::exchange(places[label(chosen - first, i)], i) != side) return;
  }
  const std::uint32_t all = (1U << side) - 1;
  for (int line = 0; line < side; ++line) {
    std::uint32_t left = 0;
    for (int i = 0; i < side; ++i) left |= 1U << places[label(line, i)];
    if (left != all) continue;
    while (left != 0) {
      std::uint32_t cycle = 0;
      for (int i = std::countr_zero(left); (cycle >> i & 1) == 0; i = places[label(line, i)])
        cycle |= 1U << i;
      left &= ~cycle;
      for (const std::uint64_t term = mix(kCycle + std::popcount(cycle)); cycle != 0;
           cycle &= cycle - 1) {
        colours[first + line] += term;
        colours[side - first + std::countr_zero(cycle)] += term;
      }
    }
  }
}

}  // namespace

Colouring::Colouring(const Board& board)
    : board_(board),
      side_(board.side),
      sums_(4 * side_ + 1 + board.groups.size()),
      cell_colours_(board.groups.empty() ? 0 : board.cells.size()),
      seen_(std::bit_ceil(8 * sums_.size())) {
  const std::uint8_t* region = board.regions.data();
  for (int row = 0; row < board.side; ++row) {
    std::uint32_t met = 0;
    for (int column = 0; column < board.side; ++column, ++region) {
      met |= 1U << *region;
      regions_met_[board.side + column] |= 1U << *region;
    }
    regions_met_[row] = met;
  }
}

State Colouring::start() {
  State state{std::vector<std::uint64_t>(sums_.size())};
  auto colour = state.colours.begin();
  for (int line = 0; line < 2 * side_; ++line)
    *colour++ = mix(kLine + std::popcount(regions_met_[line]));
  colour = std::fill_n(colour, side_, mix(kRegion));
  *colour++ = mix(kBlank);
  const bool values_count = board_.has_cages();
  for (int digit = 1; digit <= side_; ++digit) *colour++ = mix(kDigit + (values_count ? digit : 0));
  for (const CellGroup& group : board_.groups) *colour++ = mix(kGroup + group.sum);
  refine(state);
  return state;
}

void Colouring::choose(int line, State& state) {
  state.chosen |= only(line);
  state.colours[line] = mix(state.colours[line] + 1);
  if (labellings_.empty()) labellings_ = labellings_of(board_);
  for (const Labelling& labels : labellings_) add_cycle_lengths(labels, side_, line, state.colours);
  refine(state);
}

// One round: each cell is coloured by all that it belongs to, and each of those by its cells.
void Colouring::recolour(std::vector<std::uint64_t>& colours) {
  const int side = side_;
  const std::uint64_t* old = colours.data();
  std::uint64_t* sums = sums_.data();
  std::ranges::copy(colours, sums);
  const auto colour_cells = [&](auto colour_of) {
    for (int row = 0, cell = 0; row < side; ++row) {
      std::uint64_t row_sum = 0;
      for (int column = side; column < 2 * side; ++column, ++cell) {
        const int region = 2 * side + board_.regions[cell];
        const int digit = 3 * side + board_.cells[cell];
        const std::uint64_t colour =
            colour_of(cell, old[row] + old[column] + old[region] + old[digit]);
        row_sum += colour;
        sums[column] += colour;
        sums[region] += colour;
        sums[digit] += colour;
      }
      sums[row] += row_sum;
    }
  };
  if (board_.groups.empty()) {
    colour_cells([](int /*cell*/, std::uint64_t sum) { return mix(sum); });
  } else {
    const std::size_t first_group = 4 * side + 1;
    std::ranges::fill(cell_colours_, 0);
    for (std::size_t i = 0; i < board_.groups.size(); ++i) {
      for (const int cell : board_.groups[i].cells) cell_colours_[cell] += old[first_group + i];
    }
    colour_cells([&](int cell, std::uint64_t sum) {
      return cell_colours_[cell] = mix(cell_colours_[cell] + sum);
    });
    for (std::size_t i = 0; i < board_.groups.size(); ++i) {
      for (const int cell : board_.groups[i].cells) sums[first_group + i] += cell_colours_[cell];
    }
  }
  std::ranges::transform(sums_, colours.begin(), mix);
}

void Colouring::refine(State& state) {
  const std::vector<std::uint64_t>& colours = state.colours;
  const auto is_repeat = [&](std::size_t position) {
    for (std::size_t slot = colours[position];; ++slot) {
      std::uint16_t& seen = seen_[slot & (seen_.size() - 1)];
      if (seen == 0) {
        seen = position + 1;
        return false;
      }
      if (colours[seen - 1] == colours[position]) return true;
    }
  };
  for (std::size_t before = 0;;) {
    recolour(state.colours);
    std::ranges::fill(seen_, 0);
    state.mark = {};
    for (int line = 0; line < 2 * side_; ++line) {
      state.mark.sum += colours[line];
      if ((state.chosen & only(line)) == 0 && is_repeat(line)) ++state.mark.ties;
    }
    if (state.mark.ties == 0) return;
    std::size_t different = 2 * side_ - std::popcount(state.chosen) - state.mark.ties;
    for (std::size_t i = 2 * side_; i < colours.size(); ++i) different += is_repeat(i) ? 0 : 1;
    if (different <= before) return;
    before = different;
  }
}

LineSet Colouring::largest_tie(const State& state) const {
  LineSet largest = 0;
  std::pair<int, std::uint64_t> best{};
  for (LineSet left = (only(2 * side_) - 1) & ~state.chosen; left != 0;) {
    const std::uint64_t colour = state.colours[std::countr_zero(left)];
    LineSet tie = 0;
    for (int line = 0; line < 2 * side_; ++line)
      tie |= static_cast<LineSet>(state.colours[line] == colour) << line;
    tie &= left;
    left &= ~tie;
    if (const std::pair rank{-std::popcount(tie), colour}; rank < best) {
      best = rank;
      largest = tie;
    }
  }
  return largest;
}

// Moves up each line to follow the earlier ones that meet the same regions.
void Colouring::gather(BoardTransform::Order& order, int first_line) const {
  const std::uint32_t* met = &regions_met_[first_line];
  const BoardTransform::Order given = order;
  std::uint32_t left = (1U << side_) - 1;
  for (int count = 0; left != 0;) {
    const std::uint32_t wanted = met[given[std::countr_zero(left)]];
    std::uint32_t alike = 0;
    for (int i = 0; i < side_; ++i)
      alike |= static_cast<std::uint32_t>(met[given[i]] == wanted) << i;
    left &= ~alike;
    for (; alike != 0; alike &= alike - 1) order[count++] = given[std::countr_zero(alike)];
  }
}

BoardTransform Colouring::gathering() const {
  BoardTransform transform;
  gather(transform.rows, 0);
  gather(transform.columns, side_);
  return transform;
}

BoardTransform Colouring::layout(const State& state, std::span<const std::uint8_t> path) const {
  const int side = side_;
  std::array orders{BoardTransform::kInOrder, BoardTransform::kInOrder};
  std::array<int, 2> met{};
  for (const int way : {0, 1}) {
    int chosen = 0;
    for (const int line : path) {
      if (line / side == way) orders[way][chosen++] = line % side;
    }
    std::array<std::uint64_t, kMaxSide> colours;
    std::array<std::uint8_t, kMaxSide> lines;
    int count = 0;
    for (int i = 0; i < side; ++i) {
      met[way] += std::popcount(regions_met_[way * side + i]);
      colours[count] = state.colours[way * side + i];
      lines[count] = i;
      if ((state.chosen & only(way * side + i)) == 0) ++count;
    }
    // Counting has no branch to mispredict, so it beats sorting.
    for (int i = 0; i < count; ++i) {
      int place = chosen;
      for (int j = 0; j < count; ++j) place += colours[j] < colours[i] ? 1 : 0;
      orders[way][place] = lines[i];
    }
    gather(orders[way], way * side);
  }
  const bool column_leads = path.empty()
                                ? state.colours[side + orders[1][0]] < state.colours[orders[0][0]]
                                : path[0] >= side;
  const bool transpose = met[0] != met[1] ? met[1] < met[0] : column_leads;
  BoardTransform transform{transpose, orders[transpose ? 1 : 0], orders[transpose ? 0 : 1]};
  if (!board_.has_cages()) number_digits(board_, transform);
  return transform;
}

std::uint64_t Colouring::fingerprint(State state) {
  recolour(state.colours);
  return std::reduce(state.colours.begin(), state.colours.end());
}

}  // namespace kopi::general
