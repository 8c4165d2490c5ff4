#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace kopi::pages {

// A grey page or photo, with copies of a half, a quarter... of its size. Points are always in the
// pixels of the full size.
class Picture {
 public:
  struct Level {
    cv::Mat1b pixels;
    float scale = 1;  // Its pixels for each one of the full size.
  };

  explicit Picture(const cv::Mat& pixels);

  // As it was given: grey, or red, green and blue.
  const cv::Mat& original() const { return original_; }
  const std::vector<Level>& levels() const { return levels_; }
  // The smallest level at which `length` still spans `pixels`, else the largest.
  const Level& level_for(float length, float pixels) const;

  bool contains(cv::Point2f point) const;

  // The part within four corners, clockwise from the top left, as a square.
  cv::Mat1b square(const std::vector<cv::Point2f>& corners, int side) const;

 private:
  cv::Mat original_;
  std::vector<Level> levels_;
};

}  // namespace kopi::pages
