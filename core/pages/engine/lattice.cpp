#include "core/pages/engine/lattice.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <utility>

namespace kopi::pages {

Lattice Lattice::filling(int pixels, int side) {
  const float far = pixels - 0.5F;
  const Lattice outline{(cv::Mat_<cv::Point2f>(2, 2) << cv::Point2f(-0.5, -0.5),
                         cv::Point2f(far, -0.5), cv::Point2f(-0.5, far), cv::Point2f(far, far))};
  return outline.divided(side);
}

cv::Point2f Lattice::rightward() const {
  return (nodes(0, columns()) - nodes(0, 0) + nodes(rows(), columns()) - nodes(rows(), 0)) /
         (2 * columns());
}

cv::Point2f Lattice::downward() const {
  return (nodes(rows(), 0) - nodes(0, 0) + nodes(rows(), columns()) - nodes(0, columns())) /
         (2 * rows());
}

cv::Point2f Lattice::at(float row, float column) const {
  const int top = std::clamp(cvFloor(row), 0, rows() - 1);
  const int left = std::clamp(cvFloor(column), 0, columns() - 1);
  const float down = row - top, right = column - left;
  return (nodes(top, left) * (1 - right) + nodes(top, left + 1) * right) * (1 - down) +
         (nodes(top + 1, left) * (1 - right) + nodes(top + 1, left + 1) * right) * down;
}

std::vector<cv::Point2f> Lattice::corners() const {
  return {nodes(0, 0), nodes(0, columns()), nodes(rows(), columns()), nodes(rows(), 0)};
}

float Lattice::distance_to(cv::Point2f point) const {
  return -cv::pointPolygonTest(corners(), point, true);
}

bool Lattice::overlaps(const Lattice& other) const {
  const float bottom = other.rows() - 0.5F, right = other.columns() - 0.5F;
  return std::min({distance_to(other.at(0.5, 0.5)), distance_to(other.at(0.5, right)),
                   distance_to(other.at(bottom, 0.5)), distance_to(other.at(bottom, right))}) < 0;
}

Lattice Lattice::part(int row, int column, int rows, int columns) const {
  return {nodes(cv::Rect(column, row, columns + 1, rows + 1)), lines};
}

Lattice Lattice::outline() const {
  const std::vector<cv::Point2f> at = corners();
  return {(cv::Mat_<cv::Point2f>(2, 2) << at[0], at[1], at[3], at[2]), lines};
}

Lattice Lattice::turned() const {
  Lattice result{.lines = lines};
  cv::rotate(nodes, result.nodes, cv::ROTATE_90_CLOCKWISE);
  return result;
}

Lattice Lattice::mirrored() const {
  Lattice result{.lines = lines};
  cv::flip(nodes, result.nodes, 1);
  return result;
}

Lattice Lattice::turned_towards(cv::Point2f right) const {
  const auto alignment = [&](const Lattice& lattice) {
    return lattice.rightward().dot(right) / cv::norm(lattice.rightward());
  };
  const Lattice once = turned(), twice = once.turned();
  const std::array turns{*this, once, twice, twice.turned()};
  return *std::ranges::max_element(turns, {}, alignment);
}

Lattice Lattice::divided(int parts) const {
  Lattice result{cv::Mat_<cv::Point2f>(rows() * parts + 1, columns() * parts + 1), lines};
  const float step = 1.0F / parts;
  for (int row = 0; row <= result.rows(); ++row) {
    for (int column = 0; column <= result.columns(); ++column) {
      result.nodes(row, column) = at(row * step, column * step);
    }
  }
  return result;
}

// Fits a homography by least squares, again and again, with ever less weight on stray points.
Lattice Lattice::evened() const {
  const cv::Point2f origin = centre();
  const double unit = cv::norm(rightward());
  Lattice even{nodes.clone(), lines};
  double moved = 1;  // The furthest that a point has, in pixels.
  for (int round = 0; round < 8 && moved > 1e-3; ++round) {
    cv::Matx<double, 8, 8> normal;
    cv::Vec<double, 8> target;
    for (auto node = nodes.begin(); node != nodes.end(); ++node) {
      const cv::Point2d in = node.pos(), out = (*node - origin) / unit;
      const double miss = cv::norm(*node - even.nodes(node.pos())) / (0.06 * unit);
      const cv::Vec<double, 8> x(in.x, in.y, 1, 0, 0, 0, -in.x * out.x, -in.y * out.x);
      const cv::Vec<double, 8> y(0, 0, 0, in.x, in.y, 1, -in.x * out.y, -in.y * out.y);
      normal += (x * x.t() + y * y.t()) * (1 / (1 + miss * miss));
      target += (x * out.x + y * out.y) / (1 + miss * miss);
    }
    const cv::Vec<double, 8> h = normal.solve(target, cv::DECOMP_CHOLESKY);
    moved = 0;
    for (auto node = even.nodes.begin(); node != even.nodes.end(); ++node) {
      const cv::Point2d in = node.pos();
      const cv::Point2d out(h[0] * in.x + h[1] * in.y + h[2], h[3] * in.x + h[4] * in.y + h[5]);
      const cv::Point2f next =
          origin + cv::Point2f(out * (unit / std::max(0.1, h[6] * in.x + h[7] * in.y + 1)));
      moved = std::max(moved, cv::norm(next - std::exchange(*node, next)));
    }
  }
  return even;
}

}  // namespace kopi::pages
