#include "puzzle/nauty_graph.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

// Last, as its macros would upset the standard headers.
#include <nauty/nausparse.h>

namespace kopi::test {

NautyGraph::NautyGraph(const Board& board) {
  const int side = board.side;
  const int lines = side * side;
  const int regions = lines + 2 * side;
  const int digits = regions + side;
  colours_.resize(lines, 0);
  colours_.resize(regions, 1);
  colours_.resize(digits, 2);
  for (int digit = 1; digit <= side; ++digit) colours_.push_back(board.has_cages() ? 3 + digit : 3);
  std::vector<std::vector<int>> neighbours(colours_.size() + board.groups.size());
  const auto join = [&](int a, int b) {
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  };
  for (int cell = 0; cell < lines; ++cell) {
    join(cell, lines + cell / side);
    join(cell, lines + side + cell % side);
    join(cell, regions + board.regions[cell]);
    if (board.cells[cell] != 0) join(cell, digits + board.cells[cell] - 1);
  }
  for (const CellGroup& group : board.groups) {
    for (const int cell : group.cells) join(cell, static_cast<int>(colours_.size()));
    colours_.push_back(100 + group.sum);
  }
  for (const std::vector<int>& list : neighbours) {
    starts_.push_back(edges_.size());
    degrees_.push_back(static_cast<int>(list.size()));
    edges_.insert(edges_.end(), list.begin(), list.end());
  }
  by_colour_.resize(colours_.size());
  std::iota(by_colour_.begin(), by_colour_.end(), 0);
  std::ranges::stable_sort(by_colour_, {}, [&](int vertex) { return colours_[vertex]; });
  colour_goes_on_.resize(colours_.size());
  for (std::size_t i = 0; i + 1 < colours_.size(); ++i)
    colour_goes_on_[i] = colours_[by_colour_[i]] == colours_[by_colour_[i + 1]] ? 1 : 0;
}

std::vector<int> NautyGraph::label() {
  sparsegraph given{edges_.size(), starts_.data(), static_cast<int>(colours_.size()),
                    degrees_.data(), edges_.data()};
  static sparsegraph canonical{};  // nauty uses its room again.
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  statsblk stats;
  std::vector<int> order = by_colour_;
  std::vector<int> partition = colour_goes_on_;
  std::vector<int> orbits(order.size());
  sparsenauty(&given, order.data(), partition.data(), orbits.data(), &options, &stats, &canonical);
  return order;
}

std::vector<int> NautyGraph::certificate() {
  const std::vector<int> order = label();
  std::vector<int> places(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) places[order[i]] = static_cast<int>(i);
  std::vector<int> result;
  for (const int vertex : order) {
    result.push_back(-1 - colours_[vertex]);
    for (int i = 0; i < degrees_[vertex]; ++i)
      result.push_back(places[edges_[starts_[vertex] + i]]);
    std::sort(result.end() - degrees_[vertex], result.end());
  }
  return result;
}

std::vector<int> nauty_certificate(const Board& board) {
  if (!board.has_cages()) return NautyGraph(board).certificate();
  Board inverted = board;
  for (std::uint8_t& digit : inverted.cells) digit = digit == 0 ? 0 : board.side + 1 - digit;
  for (CellGroup& group : inverted.groups) {
    if (group.is_cage())
      group.sum = static_cast<int>(group.cells.size()) * (board.side + 1) - group.sum;
  }
  return std::min(NautyGraph(board).certificate(), NautyGraph(inverted).certificate());
}

}  // namespace kopi::test
