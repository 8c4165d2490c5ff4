#pragma once

#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "core/pages/engine/cell_classifier.h"
#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

// Measures how the digits of a grid are drawn, and groups those that are drawn alike.
namespace kopi::pages {

struct CellLook {
  int digit = 0;
  cv::Vec3f paper;
  cv::Vec3f ink;
  float weight = 0;          // The logarithm of the width of its strokes,
  float height = 0;          // and of its height.
  float slant = 0;           // To the right, beyond that of an upright digit.
  cv::Mat1f shape;           // Its ink about its centre. Its product with a twin's is 1.
  bool is_crossed = false;   // By a line, a sign or a watermark, which spoils these measures.
  bool is_half_lit = false;  // What crosses it is as wide as the edge of a shadow.

  float lightness() const { return static_cast<float>(cv::sum(paper)[0] / 3); }
  // Negative for light ink on dark.
  float contrast() const { return static_cast<float>(cv::sum(paper - ink)[0] / 3); }
  // 0 for a grey.
  cv::Vec2f tint() const { return {ink[0] - ink[1], ink[2] - ink[1]}; }
};

struct GridLook {
  std::vector<CellLook> cells;
  bool is_flat = false;  // As on a screen. Otherwise the colours are corrected for the light.
  // Strokes are so few pixels wide that how they fall on them changes their shade and weight.
  bool is_coarse = false;
};

// A cell has a digit if that is likelier than not, or it may as well be a letter. Of a sure blank,
// only the paper is measured.
GridLook look_at(const Picture& picture, const Lattice& lattice, const GridChances& chances);

// How far each cell is from the style of `sample`, in units of the scatter within that.
std::vector<float> distances_from(const GridLook& look, const std::vector<int>& sample);

using CellGroups = std::vector<std::vector<int>>;

// Styles are parted by a gap in colour, weight or height.
CellGroups by_style(const GridLook& look, const std::vector<int>& cells);
CellGroups by_paper(const GridLook& look);

// For styles that no gap parts. For each end of each trait, it gives the twins of the digits that
// are furthest that way, and how far the others are behind them.
std::vector<std::pair<float, std::vector<int>>> faint_styles(const GridLook& look,
                                                             const std::vector<int>& cells);

}  // namespace kopi::pages
