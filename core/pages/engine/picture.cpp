#include "core/pages/engine/picture.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/pages/engine/upright.h"

namespace kopi::pages {

Picture::Picture(const cv::Mat& pixels) : original_(pixels), levels_(1) {
  if (pixels.channels() == 1) {
    levels_[0].pixels = pixels;
  } else {
    cv::cvtColor(pixels, levels_[0].pixels, cv::COLOR_RGB2GRAY);
  }
  while (std::min(levels_.back().pixels.rows, levels_.back().pixels.cols) >= 240) {
    Level half{.scale = levels_.back().scale / 2};
    cv::pyrDown(levels_.back().pixels, half.pixels);
    levels_.push_back(half);
  }
}

const Picture::Level& Picture::level_for(float length, float pixels) const {
  std::size_t index = levels_.size() - 1;
  while (index > 0 && length * levels_[index].scale < pixels) --index;
  return levels_[index];
}

bool Picture::contains(cv::Point2f point) const {
  return cv::Rect2f({}, cv::Size2f(levels_[0].pixels.size())).contains(point);
}

cv::Mat1b Picture::square(const std::vector<cv::Point2f>& corners, int side) const {
  const double length =
      std::min(cv::norm(corners[1] - corners[0]), cv::norm(corners[3] - corners[0]));
  const Level& level = level_for(length, 0.9F * side);
  std::vector<cv::Point2f> from = corners;
  for (cv::Point2f& corner : from) corner *= level.scale;
  if (is_level(from[0], from[1]) && is_level(from[2], from[3]) && is_plumb(from[0], from[3]) &&
      is_plumb(from[1], from[2])) {
    const cv::Point2f first((from[0].x + from[3].x) / 2, (from[0].y + from[1].y) / 2);
    const cv::Point2f last((from[1].x + from[2].x) / 2, (from[2].y + from[3].y) / 2);
    const cv::Point2f half = (last - first) / (2 * side);
    return sample_upright(level.pixels, first + half, last - half, side, cv::INTER_LINEAR);
  }
  // OpenCV cannot warp from a picture that is 32,767 pixels long.
  const cv::Rect whole({}, level.pixels.size());
  cv::Rect part = (cv::boundingRect(from) + cv::Size(8, 8) - cv::Point(4, 4)) & whole;
  if (part.empty()) part = {0, 0, 1, 1};
  for (cv::Point2f& corner : from) corner -= cv::Point2f(part.tl());
  const float near = -0.5, far = side - 0.5F;
  const std::vector<cv::Point2f> to{{near, near}, {far, near}, {far, far}, {near, far}};
  cv::Mat1b result;
  cv::warpPerspective(level.pixels(part), result, cv::getPerspectiveTransform(to, from),
                      {side, side}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace kopi::pages
