#pragma once

#include <cstddef>
#include <vector>

#include "core/puzzle/board.h"

// nauty, as an oracle and a peer for speed. It shares no code or idea of layout with kopi's form.
namespace kopi::test {

// A board as a coloured graph of its cells, lines, regions, digits and groups.
class NautyGraph {
 public:
  explicit NautyGraph(const Board& board);

  // The vertices in canonical order.
  std::vector<int> label();
  // Equal for two graphs exactly if they are isomorphic.
  std::vector<int> certificate();

 private:
  std::vector<int> colours_;
  std::vector<std::size_t> starts_;
  std::vector<int> degrees_;
  std::vector<int> edges_;
  std::vector<int> by_colour_;
  std::vector<int> colour_goes_on_;
};

// Equal for two boards exactly if they are equivalent.
std::vector<int> nauty_certificate(const Board& board);

}  // namespace kopi::test
