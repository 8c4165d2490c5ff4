#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

namespace kopi::pages {

// The value that `share` of `values` are below, or 0 if there are none.
float quantile(std::vector<float> values, float share);

// Measures what is drawn in a square lattice besides its digits. All amounts are of ink, in grey
// levels. drawn_rules.h says what they mean.
class Markings {
 public:
  // The line between two cells. Each pair is for the side of the one cell and of the other.
  struct Edge {
    std::array<int, 2> cells{};
    float weight = 0;              // Of the line itself.
    float relief = 0;              // How much of that is more than its line has where it is thin.
    float step = 0;                // From the shade of one cell to that of the other.
    std::array<float, 2> inset{};  // A second line beside it, perhaps dashed, as of a cage.
    std::array<float, 2> bump{};   // Something at its middle, such as a dot or a crossing line.
    float stray = 0;               // Something that crosses it elsewhere, as a watermark does.
  };

  Markings(const Picture& picture, const Lattice& lattice);

  int side() const { return side_; }
  const std::vector<Edge>& edges() const { return edges_; }
  // The least that is not noise, for a mark and for a shade.
  float faintest_mark() const { return 22 + 5 * noise_; }
  float faintest_shade() const { return 8 + noise_; }
  // As a rendering or a screenshot is, and a photo is not.
  bool is_clean() const { return noise_ == 0; }

  // Whether a cell has any mark away from its lines, and whether that is the same upside down.
  bool is_inked(int cell, float margin = 0.21) const;
  bool is_symmetric(int cell) const;

  // How clearly a slanted line runs through the crossing at the top left of a cell.
  float slant(int row, int column, bool rising) const;

  // A copy of the grid, with a lattice for it, without the thin lines along its long diagonals.
  std::pair<Picture, Lattice> without_diagonals() const;

 private:
  cv::Mat1b inside(int cell, float margin) const;
  Edge measure(int first, int second) const;

  int side_;
  cv::Mat1b ink_;  // The cells as equal squares.
  std::vector<float> shades_;
  float noise_ = 0;
  std::vector<Edge> edges_;
};

}  // namespace kopi::pages
