#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace kopi::pages {

enum class Lines : signed char { kDark = 1, kLight = -1 };

// A ruled table of any size, as the points where its lines cross. Each crossing is placed on its
// own, so the lines may converge or bend. Copies share their points.
struct Lattice {
  cv::Mat_<cv::Point2f> nodes;
  Lines lines = Lines::kDark;

  // The even one that fills a square picture.
  static Lattice filling(int pixels, int side);

  // In cells.
  int rows() const { return nodes.rows - 1; }
  int columns() const { return nodes.cols - 1; }

  // The mean step from a cell to the next in its row, and to the one below.
  cv::Point2f rightward() const;
  cv::Point2f downward() const;

  // A place given in cells from the top left corner. It may lie outside.
  cv::Point2f at(float row, float column) const;
  // Clockwise from the top left.
  std::vector<cv::Point2f> corners() const;
  cv::Point2f centre() const { return at(rows() / 2.0F, columns() / 2.0F); }
  // From the outline; negative inside.
  float distance_to(cv::Point2f point) const;
  // Whether it has a corner cell of `other` within it.
  bool overlaps(const Lattice& other) const;

  Lattice part(int row, int column, int rows, int columns) const;
  Lattice outline() const;  // As one cell.
  // The same points, with the left side taken for the top.
  Lattice turned() const;
  // The same points, with the left side taken for the right.
  Lattice mirrored() const;
  // Of its four turns, the one whose rows run most nearly along `right`.
  Lattice turned_towards(cv::Point2f right) const;
  // Each cell divided into `parts` by `parts`.
  Lattice divided(int parts) const;
  // The even lattice, seen in perspective, that lies closest to most of the points.
  Lattice evened() const;
};

}  // namespace kopi::pages
