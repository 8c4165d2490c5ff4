#pragma once

#include <cmath>
#include <opencv2/core.hpp>

#include "core/pages/engine/lattice.h"

// On a typeset page, a cell's sides are parallel to the picture's. Its rows and its columns can
// then be sampled apart, several times as quickly as by a warp.
namespace kopi::pages {

// In pixels. No lattice is fitted as closely.
inline constexpr float kUprightWithin = 0.1;

inline bool is_level(cv::Point2f from, cv::Point2f to) {
  return std::abs(from.y - to.y) < kUprightWithin;
}
inline bool is_plumb(cv::Point2f from, cv::Point2f to) {
  return std::abs(from.x - to.x) < kUprightWithin;
}

// With straight and upright lines, if no crossing has to move much for that. Else it is unchanged.
Lattice squared(const Lattice& lattice);

// A square of samples, whose opposite corners lie at `first` and `last`. Pixels have eight bits for
// each colour, and the outermost go on for ever. `blending` is cv::INTER_LINEAR or INTER_NEAREST.
cv::Mat sample_upright(const cv::Mat& pixels, cv::Point2f first, cv::Point2f last, int side,
                       int blending);

}  // namespace kopi::pages
