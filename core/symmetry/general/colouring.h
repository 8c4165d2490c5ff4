#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/puzzle/board.h"
#include "core/symmetry/general/board_transform.h"

// The colours that tell a board's lines apart, and the layout that they lead to. Everything here is
// part of the form's definition in docs/other-sizes.md, down to the constants, so it never changes.
namespace kopi::general {

// The rows are lines 0 to side - 1, and the columns follow. Line i is bit i.
using LineSet = std::uint64_t;

inline LineSet only(int line) {
  return LineSet{1} << line;
}

// What a state is ranked by. The smaller is the better.
struct Mark {
  int ties = 0;           // The lines not yet chosen, less the number of their colours.
  std::uint64_t sum = 0;  // Of the colours of all lines.

  friend auto operator<=>(const Mark&, const Mark&) = default;
};

struct State {
  // Of the lines, the regions, the blank, the digits and the groups, in that order.
  std::vector<std::uint64_t> colours;
  LineSet chosen = 0;
  Mark mark;
};

// A number for each cell, of which only equality counts.
using Labelling = std::vector<std::uint16_t>;

// For one thread at a time. The board must outlive it.
class Colouring {
 public:
  explicit Colouring(const Board& board);

  State start();
  // Sets `line` apart from the others of its colour.
  void choose(int line, State& state);
  // The lines to choose from next.
  LineSet largest_tie(const State& state) const;
  // For a state with no ties, which choosing the lines of `path` has led to.
  BoardTransform layout(const State& state, std::span<const std::uint8_t> path) const;
  // Equal for two such states if a symmetry leads from one to the other, and else almost never.
  std::uint64_t fingerprint(State state);

  // If the regions are boxes whose lines were shuffled, this puts them together again.
  BoardTransform gathering() const;

 private:
  void refine(State& state);
  void recolour(std::vector<std::uint64_t>& colours);
  void gather(BoardTransform::Order& order, int first_line) const;

  const Board& board_;
  int side_;
  std::array<std::uint32_t, 2 * kMaxSide> regions_met_{};  // By each line, as bits.
  std::vector<Labelling> labellings_;                      // From the first choice on.
  std::vector<std::uint64_t> sums_;
  std::vector<std::uint64_t> cell_colours_;  // Only for a board with groups.
  std::vector<std::uint16_t> seen_;          // A hash table of positions in `colours`, from 1.
};

}  // namespace kopi::general
