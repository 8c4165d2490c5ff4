#include "core/pages/engine/upright.h"

#include <algorithm>
#include <cstdint>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/pages/engine/markings.h"

namespace kopi::pages {
namespace {

constexpr int kWhole = 32;  // OpenCV's warps place a sample as finely.

struct Tap {
  int before = 0;
  int after = 0;
  int weight = 0;  // Of the latter.
};

std::vector<Tap> taps_of(float first, float last, int count, int size, int channels, int blending) {
  std::vector<Tap> taps;
  taps.reserve(std::size_t{1} * count * channels);
  for (int index = 0; index < count; ++index) {
    const float at = std::clamp(first + (last - first) * index / (count - 1), 0.0F, size - 1.0F);
    const int place = blending == cv::INTER_NEAREST ? kWhole * cvRound(at) : cvRound(kWhole * at);
    const int before = place / kWhole, after = (place + kWhole - 1) / kWhole;
    for (int channel = 0; channel < channels; ++channel)
      taps.push_back({before * channels + channel, after * channels + channel, place % kWhole});
  }
  return taps;
}

}  // namespace

Lattice squared(const Lattice& lattice) {
  const auto middle = [](const cv::Mat_<cv::Point2f>& line, float cv::Point2f::*axis) {
    std::vector<float> places;
    for (const cv::Point2f& node : line) places.push_back(node.*axis);
    return quantile(places, 0.5);
  };
  Lattice square{lattice.nodes.clone(), lattice.lines};
  for (int column = 0; column <= lattice.columns(); ++column)
    square.nodes.col(column) = cv::Point2f(middle(lattice.nodes.col(column), &cv::Point2f::x), 0);
  for (int row = 0; row <= lattice.rows(); ++row)
    square.nodes.row(row) += cv::Scalar(0, middle(lattice.nodes.row(row), &cv::Point2f::y));
  const double moved = cv::norm(square.nodes, lattice.nodes, cv::NORM_INF);
  return moved < 0.05 * cv::norm(lattice.rightward()) ? square : lattice;
}

cv::Mat sample_upright(const cv::Mat& pixels, cv::Point2f first, cv::Point2f last, int side,
                       int blending) {
  const std::vector<Tap> across =
      taps_of(first.x, last.x, side, pixels.cols, pixels.channels(), blending);
  const std::vector<Tap> down = taps_of(first.y, last.y, side, pixels.rows, 1, blending);
  const int left = std::min(across.front().before, across.end()[-pixels.channels()].before);
  const int right = std::max(across[pixels.channels() - 1].after, across.back().after);
  cv::Mat samples(side, side, pixels.type());
  std::vector<std::uint16_t> blended(right + 1 - left), before(blended.size());
  for (int row = 0; row < side; ++row) {
    const uchar *above = pixels.ptr(down[row].before) + left,
                *below = pixels.ptr(down[row].after) + left;
    const auto weight = static_cast<std::uint16_t>(down[row].weight);
    for (std::size_t x = 0; x < blended.size(); ++x)
      blended[x] = above[x] * (kWhole - weight) + below[x] * weight;
    uchar* out = samples.ptr(row);
    // Most rows of most cells are like the last.
    if (row > 0 && blended == before) {
      std::copy_n(samples.ptr(row - 1), across.size(), out);
      continue;
    }
    const std::uint16_t* line = blended.data();
    for (const Tap tap : across) {
      const int sum =
          line[tap.before - left] * (kWhole - tap.weight) + line[tap.after - left] * tap.weight;
      *out++ = (sum + kWhole * kWhole / 2) / unsigned{kWhole * kWhole};
    }
    blended.swap(before);
  }
  return samples;
}

}  // namespace kopi::pages
