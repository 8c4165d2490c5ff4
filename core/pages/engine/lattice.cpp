#include "core/pages/engine/lattice.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace kopi::pages {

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

Lattice Lattice::part(int row, int column, int rows, int columns) const {
  return {nodes(cv::Rect(column, row, columns + 1, rows + 1)), lines};
}

Lattice Lattice::turned() const {
  Lattice result{.lines = lines};
  cv::rotate(nodes, result.nodes, cv::ROTATE_90_CLOCKWISE);
  return result;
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

}  // namespace kopi::pages
